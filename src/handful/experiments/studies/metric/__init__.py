"""The metric study: what a learned distance gains."""
