"""The classifiers that judge a selection."""
