"""The models that a user may train on a selection, and how any of them is fitted."""
