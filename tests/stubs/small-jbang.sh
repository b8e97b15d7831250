#!/usr/bin/env bash
# Stands in for ./jbang under the commands of the docs, and runs each at a small size. CHECKOUT
# names the real launcher's folder, and SCRIPT.command has what starts that script, a word a line.
set -e
script=$1
shift
case $script in
  tests/all.java) exit ;; # It is what is running.
  run.java | report.java | flamegraph.java) mapfile -t command <"$script.command" ;;
  *) command=("$CHECKOUT/jbang" --quiet "$CHECKOUT/$script") ;;
esac
as_written=("$@")

flags=()
while (($#)); do
  case $1 in
    --profile | --budget | --reps | --size | --threads) shift ;;
    # Which side is faster is up to the machine. A cell that fails or is not judged still stops the gate.
    --fail-on-regression) flags+=("$1" 900) && shift ;;
    hazards) flags+=(monitor) ;;
    rate=auto) flags+=(rate=100) ;;
    rate=* | *,*,*,*,*,*,*,*) flags+=("${1%%,*}") ;; # The first of a sweep or a long list.
    *) flags+=("$1") ;;
  esac
  shift
done

if [[ $script == workloads/* ]]; then
  exec "${command[@]}" "${flags[@]}" --size 100
fi
[[ ${flags[*]} == *--workloads* || $script == report.java ]] || flags+=(--workloads spsc)
[[ ${flags[*]} == *--impls* || $script == report.java ]] || flags+=(--impls virtual)
if [[ $script == run.java ]]; then
  # What is not run is at least planned.
  "${command[@]}" "${as_written[@]}" --dry-run >/dev/null
  flags+=(--size 100 --profile smoke)
  # A gate judges no cold JVM.
  [[ ${flags[*]} != *--fail-on-* ]] || flags+=(--warmup 1)
elif [[ $script == flamegraph.java && ${flags[*]} =~ --workloads\ ([^ ,]+)(,[^ ]+) ]]; then
  # A graph takes seconds, so only the first case is drawn. run.java plans them all.
  mapfile -t runner <run.java.command
  "${runner[@]}" "${flags[@]}" --dry-run >/dev/null
  flags=("${flags[@]/"${BASH_REMATCH[2]}"/}")
fi
exec "${command[@]}" "${flags[@]}"
