# Sourced by each check. It measures a throw-away copy of the scripts, which it may edit, and keeps
# its result sets under results/.
set -euo pipefail
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
out="$root/results/$(basename "$0")-$(date +%Y%m%d-%H%M%S)"
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -r "$root/workloads" "$root/lib" "$copy"

measure() {
  HANDOFF_HOME=$copy "$root/jbang" --quiet "$root/run.java" --profile quick "$@" >/dev/null
}

# Usage: plant FILE TEXT REPLACEMENT
plant() {
  local source
  source=$(<"$copy/$1")
  if [[ $source != *"$2"* ]]; then
    echo "error: $1 no longer has '$2'" >&2
    exit 2
  fi
  printf '%s\n' "${source/"$2"/"$3"}" >"$copy/$1"
}

# Usage: rows AWK_PROGRAM CSV_FILE...   In the program, at["name"] is the number of a column.
rows() {
  local program=$1
  shift
  LC_ALL=C awk -F, 'FNR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }'"$program" "$@"
}
