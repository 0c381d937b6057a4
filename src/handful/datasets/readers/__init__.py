"""One reader a file format, shared by the commands and the workflow."""
