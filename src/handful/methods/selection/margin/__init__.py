"""Margin selection: picks that keep the classes apart."""
