"""Kernels, classifiers and their tuning."""
