"""The classifiers that evaluate a selection."""
