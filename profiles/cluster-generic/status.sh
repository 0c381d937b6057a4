#!/bin/sh
# Prints running, success or failed for a job's id.
if ! state=$(squeue --noheader --states=all --jobs="$1" --format=%T 2>&1); then
  case $state in
    *"Invalid job id"*) state= ;;
    *) state=UNKNOWN ;; # The controller is busy, which says nothing about the job.
  esac
fi
# squeue forgets a job five minutes after its end.
if [ -z "$state" ]; then
  state=$(sacct --noheader --allocations --parsable2 --jobs="$1" --format=State 2>/dev/null)
fi
case $state in
  # If nobody remembers it, it has ended, and Snakemake goes by whether its output is there.
  *COMPLETED | "") echo success ;;
  *FAIL* | *CANCELLED* | *DEADLINE | *OUT_OF_MEMORY | *PREEMPTED | *TIMEOUT) echo failed ;;
  *) echo running ;;
esac
