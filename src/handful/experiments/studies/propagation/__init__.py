"""The propagation study: a few labels, spread over many samples."""
