"""Detectors of samples that should not stand for others."""
