"""What researchers run: the studies, their reports and the Snakemake workflow."""
