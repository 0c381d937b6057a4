"""Reading, splitting, contaminating and describing data."""
