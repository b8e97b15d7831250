# Sourced by the checks of --jmh, after common.sh.
java=$("$root/jbang" --quiet info tools --select availableJdkPath "$root/run.java")/bin/java

# Usage: libraries COORDINATE
libraries() {
  printf '//DEPS %s\n' "$1" >"$copy/Empty.java"
  "$root/jbang" --quiet info classpath --deps-only "$copy/Empty.java"
}

# Usage: built NAME MAPS   The class path of Planted.java, with that many maps to fill.
built() {
  local needs
  needs=$("$root/jbang" --quiet info classpath --deps-only "$root/tests/validation/jmh/Planted.java")
  mkdir "$copy/$1"
  sed "s/MAPS = 10/MAPS = $2/" "$root/tests/validation/jmh/Planted.java" >"$copy/Planted.java"
  "${java}c" -proc:full -cp "$needs" -d "$copy/$1" "$copy/Planted.java"
  echo "$copy/$1:$needs"
}
