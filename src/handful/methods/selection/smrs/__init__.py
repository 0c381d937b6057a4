"""Sparse modelling representative selection: the convex problem and its selectors."""
