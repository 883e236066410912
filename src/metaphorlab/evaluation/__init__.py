"""Folds, metrics, baselines and statistical tests."""
