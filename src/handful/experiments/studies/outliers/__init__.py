"""The outlier study: what contamination does to a selection."""
