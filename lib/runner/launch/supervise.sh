# Runs a measured program in a process group of its own, and ends that group as soon as standard
# input closes. The runner holds the other end, so the group ends however the runner does.
#
# Arguments: a mark for the program's environment, then its command.
# Standard output: its exit status. Standard error: all that it prints.

mark=$1
shift
exec 3>&2 2>/dev/null

set -m
HANDOFF_RUN=$mark "$@" </dev/null >&3 2>&3 3>&- &
program=$!
exec 3>&-

# In a group of its own too, out of reach of a Ctrl-C.
{
  read -r _
  kill -KILL -- "-$program"
} >/dev/null &

wait "$program"
echo "$?"
wait
