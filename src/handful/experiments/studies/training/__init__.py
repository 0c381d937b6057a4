"""Which few real images train a network best from scratch."""
