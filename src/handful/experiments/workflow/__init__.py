"""Configuration, planning and the jobs that Snakemake runs."""
