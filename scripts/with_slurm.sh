#!/usr/bin/env bash
# Runs a command beside a one-node SLURM that only it can reach:
#   scripts/with_slurm.sh snakemake --profile profiles/slurm --slurm-status-command squeue
# Needs root, and Debian's slurm-wlm, munge and iproute2. The daemons live in namespaces of their
# own, with loopback as the only network, and end with the command.
set -euo pipefail
if [ "${1:-}" != --inside ]; then
  exec unshare --net --mount --pid --fork --kill-child --mount-proc "$0" --inside "$@"
fi
shift

state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
chmod 755 "$state"
mkdir "$state"/{etc,state,spool,munge}
host=$(hostname -s)
cat >"$state/etc/slurm.conf" <<CONF
ClusterName=handful
SlurmctldHost=$host(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$state/munge/socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation=$state/state
SlurmdSpoolDir=$state/spool
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=127.0.0.1 CPUs=4 RealMemory=16000
PartitionName=main Nodes=ALL Default=YES State=UP
CONF

ip link set lo up
ip addr add 127.0.0.2/8 dev lo # Without a second address, names do not resolve.
mount --bind "$state/etc" /etc/slurm # Snakemake's plugin drops SLURM_CONF.
mungekey --create --keyfile "$state/munge/key"
munged --key-file "$state/munge/key" --socket "$state/munge/socket" \
  --pid-file "$state/munge/pid" --log-file "$state/munge/log" --seed-file "$state/munge/seed"
slurmctld -D >"$state/slurmctld.log" 2>&1 &
slurmd -D >"$state/slurmd.log" 2>&1 &
if ! timeout 60 sh -c 'until sinfo --noheader --format=%T | grep -qx idle; do sleep 1; done'; then
  cat "$state"/*.log >&2
  exit 1
fi
"$@"
