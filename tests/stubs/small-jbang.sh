#!/usr/bin/env bash
# Stands in for ./jbang under the commands of the docs, and runs each at a small size. Those that
# choose no case get one. CHECKOUT names the real launcher's folder.
script=$1
shift
flags=()
while (($#)); do
  case $1 in
    --profile | --reps | --size) shift ;;
    *) flags+=("$1") ;;
  esac
  shift
done
[[ " ${flags[*]} " == *" --workloads "* ]] || one_case=(--workloads spsc --impls virtual)

case $script in
  tests/all.java) exit ;; # It is what is running.
  run.java) flags+=(--size 100 "${one_case[@]}") ;;
  flamegraph.java) flags+=("${one_case[@]}") ;;
  workloads/*) flags+=(--size 100) ;;
esac
exec "$CHECKOUT/jbang" --quiet "$CHECKOUT/$script" "${flags[@]}"
