# The part of ./dev that stands in for what macOS lacks: it has bash 3.2, and none of GNU's options.

# Before 4.4, bash takes an empty array for an unset variable.
((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)) || set +u

# Prints a path from the root, with the links among its folders followed. It need not exist.
absolute_path() {
  local folder
  if [[ -d $1 ]]; then
    (CDPATH='' cd -P -- "$1" && pwd)
  else
    folder=$(absolute_path "$(dirname -- "$1")") || return
    echo "${folder%/}/$(basename -- "$1")"
  fi
}

# read_lines ARRAY: fills the array with the lines of standard input that are not empty.
read_lines() { IFS=$'\n' read -r -d '' -a "$1" || true; }
