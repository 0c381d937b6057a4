"""Label propagation: PLCP and its baselines."""
