#!/usr/bin/env bash
# Runs a command while a Slurm of one node is up. Its files go to ./slurm.
# Slurm listens on the address of the host's name, so call this under: unshare --uts
set -euo pipefail
hostname localhost
PATH=$PATH:/usr/sbin

readonly home=$PWD/slurm
mkdir "$home"
daemons=()
stop() {
  scancel --user="$(id -un)" 2>/dev/null || true
  kill "${daemons[@]}"
  wait
}
trap stop EXIT

free_port() {
  perl -MIO::Socket::INET -e 'print IO::Socket::INET->new(Listen => 1, LocalAddr => "127.0.0.1")->sockport'
}

head --bytes=128 /dev/urandom >"$home/key"
munged --foreground --force --key-file="$home/key" --socket="$home/munge" \
  --pid-file="$home/munged.pid" --seed-file="$home/seed" 2>"$home/munged.log" &
daemons+=($!)

export SLURM_CONF=$home/slurm.conf
echo CgroupPlugin=cgroup/v1 >"$home/cgroup.conf"
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$(free_port)
SlurmdPort=$(free_port)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$home/munge,cred_expire=5
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
ProctrackType=proctrack/linuxproc
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName=localhost NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=1000
PartitionName=all Nodes=ALL Default=YES
END
mkdir "$home/state" "$home/spool"
until [[ -S $home/munge ]]; do sleep 0.1; done
slurmctld -D >"$home/slurmctld.log" 2>&1 &
daemons+=($!)
slurmd -D >"$home/slurmd.log" 2>&1 &
daemons+=($!)

until [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; do
  ((SECONDS < 60)) || { tail "$home"/*.log >&2 && exit 1; }
  sleep 0.2
done
"$@"
