"""The selection study: which few samples classify best."""
