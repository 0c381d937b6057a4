"""One module a study: what its section of the report shows."""
