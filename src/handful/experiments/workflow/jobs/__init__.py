"""One function per rule: load the inputs, call the library, write the output."""
