"""The screen: finds the samples that should never stand for others."""
