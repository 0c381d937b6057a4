"""The prototype study: learned prototypes, and how many."""
