"""Sheets of corpus sentences to label, and the random sample that they hold."""
