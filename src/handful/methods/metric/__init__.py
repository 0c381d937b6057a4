"""Metric learning: MGML and its baselines."""
