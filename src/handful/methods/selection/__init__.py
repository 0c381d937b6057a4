"""Selectors: estimators that choose real samples to stand for the rest."""
