"""Feature steps: scikit-learn transformers that take images or rows."""
