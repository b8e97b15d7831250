#!/usr/bin/env bash
# Measures one plan as a Slurm array, with a whole node for each shard. Submit it from a checkout
# that all nodes see, with the number of shards, the result folder, and the flags of run.java:
#
#   sbatch --array=1-8 examples/shards/handoff.sbatch 8 results/cluster --profile all
#   ./jbang report.java results/cluster
#
#SBATCH --job-name=handoff
#SBATCH --nodes=1
#SBATCH --exclusive
#SBATCH --mem=0
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

if (($# < 2)) || [[ -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
  echo "usage: sbatch --array=1-N handoff.sbatch N FOLDER [FLAGS OF run.java]" >&2
  exit 2
fi
readonly shards=$1 results=$2 handoff=${HANDOFF_HOME:-.}
readonly shard="$results/shard-$SLURM_ARRAY_TASK_ID"
shift 2

if grep --quiet --no-messages '"complete" *: *true' "$shard/meta.json"; then
  echo "$shard is finished already"
  exit 0
fi

if [[ -e $shard ]]; then
  status=0
  "$handoff/jbang" "$handoff/run.java" --resume "$shard" || status=$?
  ((status == 2)) || exit "$status"
  # A run cannot go on on another node. Its files are kept where the report does not look.
  mkdir -p "$results/abandoned"
  mv "$shard" "$(mktemp -d "$results/abandoned/job-${SLURM_JOB_ID}.XXXX")"
fi

exec "$handoff/jbang" "$handoff/run.java" --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$shard" "$@"
