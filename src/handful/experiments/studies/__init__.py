"""One folder per study: its protocol, its tasks and its section of the report."""
