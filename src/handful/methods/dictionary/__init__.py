"""Supervised dictionary learning."""
