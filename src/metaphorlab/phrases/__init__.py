"""Labelled phrases, from tables and public data sets."""
