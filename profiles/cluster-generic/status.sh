#!/bin/sh
# Prints running, success or failed for a job's id.
case $(squeue --noheader --states=all --jobs="$1" --format=%T) in
  COMPLETED) echo success ;;
  PENDING | CONFIGURING | RUNNING | COMPLETING | SUSPENDED) echo running ;;
  *) echo failed ;;
esac
