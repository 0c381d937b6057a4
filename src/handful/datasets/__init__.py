"""Reading, downloading and contaminating data, and computing its features."""
