#!/usr/bin/env bash
# A shell script written against the program of 0.1. It checks only what later releases must keep.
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

everyone() { echo $(($(key humans "$1") + $(key zombies "$1") + $(key destroyed "$1"))); }
is_png() { is "$(head -c 4 "$1" | tail -c 3)" PNG; }
status() { "$@" >out.txt 2>error.txt && echo 0 || echo $?; }

[[ $(jostle --version) =~ ^jostle\ [0-9]+\.[0-9]+\.[0-9]+ ]]

# Pairs

printf 'x,y,r\n0,0,1\n1.5,0,1\n9,9,1\n0,1.75,1\n' >circles.csv
is "$(jostle pairs <circles.csv | pick src,dst,normal_x,normal_y,depth,side)" '1,2,1,0,0.5,right 1,4,0,1,0.25,bottom'
is "$(jostle pairs - --y-up --index quadtree --threads 1 <circles.csv | pick side)" 'right top'
is "$(jostle pairs circles.csv --radius 9 --count)" 6
is "$(jostle pairs circles.csv --radius 0 --within 1.5 | pick src,dst,depth)" '1,2,-1.5'
jostle pairs circles.csv -o first.csv --plot first.png
jostle pairs circles.csv --out second.csv --png second.png
cmp first.csv second.csv
is "$(pick dst <first.csv)" '2 4'
is_png first.png
is_png second.png

printf 'who;frame;east;north;size\n007;1;0;0;0,5\n008;1;5;0;0,5\n007;2;0;0;0,5\n008;2;0,75;0;0,5\n009;2;;0;1\n' >tracks.txt
tracks=(tracks.txt --x east --y 4 --radius-column size --id who --by frame --delimiter ';' --decimal-mark comma)
is "$(jostle pairs "${tracks[@]}" --skip-empty 2>error.txt | pick frame,src,dst,depth)" '2,007,008,0.25'
is "$(status jostle pairs "${tracks[@]}")" 2
is "$(printf 'a b c d\n0 0 4 4\n3 1 4 2\n7 0 1 4\n' | jostle pairs --box a,b,c,d | pick src,dst,depth)" '1,2,1'
is "$(status jostle pairs missing.csv)" 2
[[ -s error.txt && ! -s out.txt ]]
is "$(status jostle pairs --no-such-flag)" 2

# Maps

jostle map "$here/level.tmx" --json --plot level.png >map.json
is "$(key orientation map.json) $(key columns map.json) $(key rows map.json)" 'orthogonal 6 4'
is "$(key tiles map.json) $(key objects map.json) $(key one_way map.json) $(key infinite map.json)" '7 3 1 false'
is_png level.png
is "$(status jostle map "$here/level.tmx" --solid Ground --solid Things)" 0
is "$(status jostle map "$here/level.tmx" --solid Nowhere)" 2
is "$(status jostle play missing.tmx --solid Ground)" 2

# Invasions

small=(--size 12x12 --humans 40 --zombies 4 --seed 3 --set kill_rate=0.1 --set bite_rate=0.5)
jostle zombies "${small[@]}" --steps 20 --headless --json >whole.json
is "$(key steps whole.json) $(everyone whole.json)" '20 44'
[[ $(key hash whole.json) =~ ^[0-9a-f]{16}$ ]]
jostle zombies "${small[@]}" --steps 10 --index quadtree --threads 2 --checkpoint-every 4 -o run >out.txt
is "$(status jostle zombies "${small[@]}" --steps 10 --out run)" 2
jostle zombies --resume run --steps 20 --json >resumed.json
is "$(key hash resumed.json)" "$(key hash whole.json)"
[[ $(pick step,time,humans,zombies,destroyed,bitten <run/counts.csv) == '0,0,40,4,0,0 1,0.05,'* ]]
is "$(pick id <run/agents.csv)" "$(seq -s ' ' 44)"
jostle zombies run/scenario.toml --headless --json >repeated.json
is "$(key hash repeated.json)" "$(key hash whole.json)"
jostle zombies --map "$here/town.png" --cell-size 3 --humans 5 --zombies 1 --steps 2 --out run --force >out.txt
is "$(tail -n 3 run/city.map | tr -d '\n' | tr OTW @)" '..@.....@...'
jostle zombies --map "$here/level.tmx" --solid Ground --humans 5 --zombies 1 --steps 1 --headless --json >tiled.json
is "$(everyone tiled.json)" 6
jostle zombies siege --set human.sight=10 --print-scenario >siege.toml
grep -qE '^sight *= *10' siege.toml
is "$(status jostle zombies --set kil_rate=1)" 2

# Sweeps

jostle sweep --size 9x9 --humans 9 --zombies 2 --steps 5 --vary kill_rate=0,2 --seeds 2 --threads 1 -o sweep >out.txt
is "$(pick kill_rate,seed <sweep/runs.csv)" '0,1 0,2 2,1 2,2'
is "$(pick kill_rate,runs <sweep/summary.csv)" '0,2 2,2'
is "$(status jostle sweep --size 9x9 --humans 8 --steps 5 --out sweep)" 2
is "$(status jostle sweep --size 9x9 --humans 8 --steps 5 --seeds 1 --out sweep --force)" 0

# Files that 0.1 stored

jostle zombies "$stored/every-setting.toml" --steps 10 --headless --json >every.json
is "$(key steps every.json) $(everyone every.json)" '10 74'
jostle zombies "$stored/own-map.toml" --headless --json >own.json
is "$(everyone own.json)" 7

mkdir old
cp "$stored/format-1.checkpoint" old/checkpoint.bin
jostle zombies --resume old --steps 60 --json >old.json
is "$(key steps old.json) $(everyone old.json)" '60 31'
[[ $(pick step,humans,zombies,destroyed,bitten <old/counts.csv) == *' 30,19,8,1,2 '* ]]

# The folder is of this command with two seeds. Its runs are kept, and a third is added to each combination.
cp -r "$stored/sweep" old-sweep
jostle sweep --size 9x9 --humans 20 --zombies 2 --steps 40 --vary kill_rate=0.5,3 --seeds 3 --out old-sweep >out.txt
is "$(pick kill_rate,runs <old-sweep/summary.csv)" '0.5,3 3,3'
for run in $(pick kill_rate,seed,steps,humans,zombies,destroyed <"$stored/sweep/runs.csv"); do
  [[ " $(pick kill_rate,seed,steps,humans,zombies,destroyed <old-sweep/runs.csv) " == *" $run "* ]]
done
