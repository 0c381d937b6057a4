"""One function a rule: load the inputs, call the library, write the output."""
