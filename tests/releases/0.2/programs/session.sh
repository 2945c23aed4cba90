#!/usr/bin/env bash
# A shell script written against the program of 0.2. It checks only what later releases must keep.
#
# Usage: session.sh PROGRAM
set -Eeuo pipefail
trap 'echo "session.sh:$LINENO: this no longer holds: $BASH_COMMAND" >&2' ERR

program=$(realpath "$1")
here=$(dirname "$(realpath "$0")")
stored=$here/../stored
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

jostle() { env -u DISPLAY -u WAYLAND_DISPLAY "$program" "$@"; }

# is ACTUAL EXPECTED
is() { [[ $1 == "$2" ]] || { echo "session.sh:${BASH_LINENO[0]}: got '$1', and not '$2'" >&2 && return 1; }; }

# pick NAME,NAME...: those columns of the CSV on standard input, with a space between rows.
pick() {
  awk -F, -v names="$1" '
    NR == 1 { count = split(names, wanted, ","); for (i = 1; i <= NF; ++i) place[$i] = i; next }
    { printf "%s", (NR > 2 ? " " : "")
      for (i = 1; i <= count; ++i) printf "%s%s", (i > 1 ? "," : ""), (wanted[i] in place ? $place[wanted[i]] : "?") }'
}

# key NAME FILE: the first value of that key in a file of JSON.
key() { grep -oE "\"$1\" *: *[^,} ]+" "$2" | sed -n '1s/.*: *//p' | tr -d '"'; }

everyone() { echo $(($(key humans "$1") + $(key zombies "$1") + $(key destroyed "$1") + $(key escaped "$1"))); }
is_png() { is "$(head -c 4 "$1" | tail -c 3)" PNG; }
status() { "$@" >out.txt 2>error.txt && echo 0 || echo $?; }

# Contacts

printf 'id,time,x,y\nA,0,0,0\nB,0,1,0\nA,5,0,0\nB,5,0.5,0\nA,10,0,0\nB,10,9,0\nA,15,0,0\nB,15,1,0\n' >tracks.csv
is "$(jostle contacts tracks.csv --within 1 | pick src,dst,start,end,duration,least_gap)" 'A,B,0,5,5,0.5 A,B,15,15,0,1'
is "$(jostle contacts tracks.csv --within 1 --tolerance 10 | pick start,end)" 0,15
is "$(jostle contacts --within 1 --min-duration 5 --count <tracks.csv)" 1
gzip tracks.csv
jostle contacts tracks.csv.gz --within 1 -o met.tsv.gz --plot met.png
is "$(gzip -dc met.tsv.gz | tr '\t,' ',;' | pick duration)" '5 0'
is_png met.png
is "$(status jostle contacts tracks.csv.gz --within 1 -o met.parquet)" 2

# On the equator, a ten-thousandth of a degree is 11.1 m.
printf 'who,when,lon,lat\n1,01/02/2024 10:00,0,0\n2,01/02/2024 10:00,0.0001,0\n' >gps.csv
printf '1,02/02/2024 10:00,0,0\n2,02/02/2024 10:00,0.0001,0\n' >>gps.csv
places=(gps.csv --x lon --y lat --lon-lat --id who)
is "$(jostle contacts "${places[@]}" --time when --date-order dmy --within 12 | pick duration)" 86400
is "$(jostle pairs "${places[@]}" --by when --within 12 --count)" 2
is "$(jostle pairs "${places[@]}" --by when --within 11 --count)" 0

# Demos and towns

jostle demo --list >scenes.txt
grep -q pyramid scenes.txt
jostle demo pyramid --bodies 10 --steps 2 --gif pyramid.gif >out.txt
is "$(head -c 3 pyramid.gif)" GIF
jostle map "$here/town.geojson" --solid building --solid barrier --json >town.json
is "$(key features town.json) $(key solid town.json) $(key lines town.json)" '3 2 1'
[[ $(key solid_area town.json) == 159.* ]]
is "$(status jostle map "$here/town.geojson" --solid natural=water)" 2

# Files that 0.2 stored

jostle zombies "$stored/study.toml" --steps 20 --json --out study >study.json
is "$(key steps study.json) $(everyone study.json)" '20 8'
[[ $(pick step,humans,zombies,escaped <study/counts.csv) == '0,6,2,0 '* ]]
[[ $(pick lon,lat <study/agents.csv) == 9.999*,50.000* && -s study/trajectories.txt ]]
jostle zombies study/scenario.toml --headless --json >repeated.json
is "$(key hash repeated.json)" "$(key hash study.json)"
jostle sweep "$stored/study.toml" --steps 5 --vary immune_share=0,1 --seeds 1 --out sweep >out.txt
is "$(pick immune_share,runs <sweep/summary.csv)" '0,1 1,1'

mkdir old
cp "$stored/format-2.checkpoint" old/checkpoint.bin
jostle zombies --resume old --steps 60 --json >old.json
is "$(everyone old.json)" 8
[[ $(pick step,humans,zombies,immune,escaped <old/counts.csv) == *' 50,4,3,1,1 51,'* ]]
