# snakemake --profile profiles/slurm [--default-resources slurm_partition=NAME]
# Threads, memory and time come from the rules, by the size of each job's input.
# `train` asks for a GPU. Add --set-resources train:slurm_partition=NAME, or train:gpu=0 for none.
executor: slurm
jobs: 100
retries: 2 # Each doubles the memory and the time.
latency-wait: 60
local-cores: 2
cores: 4 # The most that one submission asks for.

# A batch's scores follow its fits in one submission. A failure there loses nothing that is stored.
groups:
  fit: measure
  evaluate: measure
