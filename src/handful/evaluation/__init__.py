"""Splits, scores, intervals, significance, tuning, and the search for a budget."""
