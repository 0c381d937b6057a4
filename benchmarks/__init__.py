"""Handful's speed beside its peers. `make benchmarks` runs all of it."""
