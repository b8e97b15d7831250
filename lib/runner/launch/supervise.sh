# Runs a measured program in a process group of its own, and ends that group as soon as standard
# input closes. The runner holds the other end, so the group ends however the runner does.
#
# Arguments: a mark for the program's environment, then its command.
# Standard input: lines for the pipe "go", if HANDOFF_TURNS is set. Each continues the group.
# Standard output: "stopped" whenever it gives up its turn, and at last its exit status.
# Standard error: all that it prints.

mark=$1
shift
exec 3>&2 2>/dev/null
if [[ ${HANDOFF_TURNS-} ]]; then
  mkfifo "$HANDOFF_TURNS/go" "$HANDOFF_TURNS/done" 2>&3 || exit
  # Opened both ways, so that neither side's open waits for the other.
  exec 4<>"$HANDOFF_TURNS/go" 5<>"$HANDOFF_TURNS/done"
fi

set -m
HANDOFF_RUN=$mark "$@" </dev/null >&3 2>&3 3>&- 4>&- 5>&- &
program=$!
exec 3>&-

# These two are in groups of their own too, out of reach of a Ctrl-C.
groups=("-$program")
if [[ ${HANDOFF_TURNS-} ]]; then
  while read -r _; do
    kill -STOP -- "-$program"
    echo stopped
  done <&5 &
  groups+=("-$!")
fi
{
  while read -r line; do
    echo "$line" >&4
    kill -CONT -- "-$program"
  done
  kill -KILL -- "${groups[@]}"
} >/dev/null &

# With job control, wait would also return when the program stops.
set +m
wait "$program"
echo "$?"
wait
