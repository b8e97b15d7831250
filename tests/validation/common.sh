# Sourced by each check. It measures a throw-away copy of the scripts, which it may edit, and keeps
# its result sets under results/.
set -euo pipefail
export LC_NUMERIC=C
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
out="$root/results/$(basename "$0")-$(date +%Y%m%d-%H%M%S)"
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -r "$root/workloads" "$root/lib" "$copy"
# The output of a check starts with its command, as the arguments change what it shows.
echo "$(basename "$0")${1:+ $*}"

measure() {
  HANDOFF_HOME=$copy "$root/jbang" --quiet "$root/run.java" "$@" >/dev/null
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

# The middle one of the numbers on standard input.
median() {
  sort -g | LC_ALL=C awk '
    { value[NR] = $1 }
    END { printf "%.3f", (value[int((NR + 1) / 2)] + value[int(NR / 2) + 1]) / 2 }'
}

# Usage: seconds RESULT_FOLDER...   How long their processes ran in all.
seconds() {
  local folder
  for folder; do
    grep -o '"took_ms":[0-9]*' "$folder/raw.jsonl"
  done | LC_ALL=C awk -F: '{ ms += $2 } END { printf "%.0f", ms / 1000 }'
}

# Usage: conclude AWK_CONDITION SENTENCE   Ends a check with what it measured.
conclude() {
  if LC_ALL=C awk "BEGIN { exit !($1) }"; then
    echo "Met: $2"
  else
    echo "Missed: $2"
    exit 1
  fi
}

# Usage: conclude_gaps WHAT RATIO...   The median must be within 5% of 1, and all within 15%.
conclude_gaps() {
  local what=$1 gaps middle farthest
  shift
  gaps=$(printf '%s\n' "$@" | LC_ALL=C awk '{ print 100 * sqrt(($1 - 1) ^ 2) }' | sort -g)
  middle=$(median <<<"$gaps")
  farthest=$(tail -1 <<<"$gaps")
  conclude "$middle <= 5 && $farthest <= 15" \
    "$(printf 'the median of %d %s is %.1f%% away, and the farthest %.1f%%' $# "$what" "$middle" "$farthest")"
}
