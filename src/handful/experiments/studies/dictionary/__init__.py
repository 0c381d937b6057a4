"""The dictionary study: atoms that are learned with and without the labels."""
