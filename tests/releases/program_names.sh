#!/usr/bin/env bash
# Usage: program_names.sh PROGRAM [LIST]
# Prints the program's commands, flags, settings, result files, columns and JSON keys, one a line. Given an older
# such list, it prints instead the lines of that which are gone, and fails if there are any.
set -euo pipefail

jostle=$(realpath "$1")
level=$(realpath "$(dirname "$0")/0.1/programs/level.tmx")
study=$(realpath "$(dirname "$0")/0.2/stored/study.toml")
town=$(realpath "$(dirname "$0")/0.2/programs/town.geojson")

# Each of these reads standard input, and prints names after the words that it is given.
label() { sed "s|^|$* |"; }
columns() { sed -n 1p | tr ',' '\n' | label "$@" column; }
keys() { grep -oE '"[a-z_]+" *:' | tr -d '": ' | sort -u | label "$@" key; }
# A line of the help that defines flags starts with them. Wrapped descriptions are indented much further.
flags() { grep -oE '^ {1,12}(--?[a-z][a-z-]*(, *)?)+' | grep -oE -- '--?[a-z][a-z-]*' | label "$@" flag; }
settings() { awk '/^\[/ { table = substr($1, 2, length($1) - 2) "." } /^[a-z_]+ *=/ { print "setting " table $1 }'; }

results() {
  local file
  for file in "$1"/*; do
    echo "$1 file ${file##*/}"
    if [[ $file == *.csv ]]; then columns "$1" "${file##*/}" <"$file"; fi
  done
}

names() {
  local command small=(--size 9x9 --humans 9 --zombies 2 --steps 3)
  "$jostle" --help | flags jostle
  for command in $("$jostle" --help | sed -n '/^subcommands:/I,/^$/p' | grep -oE '^  [a-z]+'); do
    "$jostle" "$command" --help | flags "$command"
  done
  printf 'x,y,r\n0,0,1\n1,0,1\n' | "$jostle" pairs | columns pairs
  "$jostle" map "$level" --json | keys map
  "$jostle" zombies --print-scenario | settings
  "$jostle" zombies "${small[@]}" --headless --json --out zombies | keys zombies
  "$jostle" sweep "${small[@]}" --seeds 2 --vary humans=8,9 --vary zombies=2 --vary steps=3 --out sweep >&2
  results zombies
  results sweep
  printf 'id,time,x,y\nA,0,0,0\nB,0,1,0\n' | "$jostle" contacts --within 1 | columns contacts
  "$jostle" map "$town" --json | keys town
  "$jostle" zombies "$study" --steps 3 --headless --json --out study | keys study
  results study
}

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
(cd "$folder" && names >names.txt)
if (($# == 1)); then
  cat "$folder/names.txt"
else
  gone=$(comm -23 <(sort "$2") <(sort "$folder/names.txt"))
  [[ -s $2 && -z $gone ]] || { printf 'These are gone:\n%s\n' "$gone" && exit 1; }
fi
