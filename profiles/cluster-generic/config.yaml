# For schedulers without a plugin. The commands here are SLURM's, as an example: replace them
# and status.sh. The first must print the job's id and nothing else.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  sbatch --parsable --cpus-per-task={threads} --mem={resources.mem_mb} --time={resources.runtime}
  --output=.snakemake/log/cluster-%j.log $(test {rule} != train || echo --gpus=1)
cluster-generic-status-cmd: status.sh
cluster-generic-cancel-cmd: scancel
jobs: 100
retries: 2 # Each doubles the memory and the time.
latency-wait: 60
local-cores: 2
cores: 4 # The most that one submission asks for.

# A batch's scores follow its fits in one submission. A failure there loses nothing that is stored.
groups:
  fit: measure
  evaluate: measure
