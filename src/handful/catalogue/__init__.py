"""Turns names into datasets, features and methods: ours, or a user's own."""
