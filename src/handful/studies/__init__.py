"""Protocols: an estimator and a trial in, measurements out."""
