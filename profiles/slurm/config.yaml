# snakemake --profile profiles/slurm [--default-resources slurm_partition=NAME]
# Threads, memory and time come from the rules, by the size of each job's input.
executor: slurm
jobs: 100
retries: 2 # Each doubles the memory and the time.
latency-wait: 60
local-cores: 2
cores: 4 # The most that one submission asks for.

# Most jobs take seconds, less than a scheduler needs to start one.
groups:
  split: data
  features: data
  fit: cells
  evaluate: cells
  table: sections
  table_with_details: sections
  section: sections
group-components:
  cells: 8
