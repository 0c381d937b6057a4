"""Learned prototypes: LGM-MCE and its baselines."""
