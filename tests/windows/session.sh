#!/usr/bin/env bash
# Checks what the program does differently on Windows. `./dev test --platforms windows` runs it under Wine.
#
# Usage: session.sh PROGRAM JOSTLE.EXE, where PROGRAM is a script that starts the other under Wine.
set -Eeuo pipefail
trap 'echo "session.sh:$LINENO: this does not hold: $BASH_COMMAND" >&2' ERR

program=$(realpath "$1")
executable=$(realpath "$2")
folder=$(mktemp -d)
running=
trap '[[ -z $running ]] || kill -KILL "$running"; rm -rf "$folder"' EXIT
cd "$folder"
set -m # A background job would otherwise ignore Ctrl-C.

jostle() { "$program" "$@"; }

# is ACTUAL EXPECTED
is() { [[ $1 == "$2" ]] || { echo "session.sh:${BASH_LINENO[0]}: got '$1', and not '$2'" >&2 && return 1; }; }

# Prints the status of a command, and what it says on standard error.
refusal() { "$@" >out.txt 2>error.txt && echo 0 || echo "$? $(<error.txt)"; }

# wait_for PATTERN: until a file of that name appears, or for a minute.
wait_for() {
  for _ in {1..600}; do
    if compgen -G "$1" >/dev/null; then return; fi
    sleep 0.1
  done
  return 1
}

# stop SIGNAL: sends it to the job `running`, and sets `status`.
stop() {
  kill "-$1" "$running"
  wait "$running" 2>/dev/null && status=0 || status=$?
  running=
}

small=(--size 12x12 --humans 40 --zombies 4 --headless)

# Paths and arguments that no single code page holds

name='Zoë 東京 🧟'
mkdir "$name"
printf 'имя,x,y,r\nŁukasz,0,0,1\n花子,1,0,1\n' >"$name/円.csv"
jostle pairs "$name\\円.csv" --id имя -o "$name/пары.csv" --plot "$name/図.png"
is "$(tail -n 1 "$name/пары.csv" | cut -d , -f 1,2)" Łukasz,花子
[[ -s $name/図.png ]]
is "$(refusal jostle pairs ない.csv)" '2 jostle: ない.csv: cannot be read: No such file or directory'

printf 'type octile\nheight 1\nwidth 3\nmap\n..@\n' >"$name/町.map"
printf 'map = "町.map"\ncell_size = 9\nhumans = 9\nzombies = 1\n' >"$name/話.toml"
whole=$(jostle zombies "$name/話.toml" --headless --steps 4 --json)
jostle zombies "$name/話.toml" --headless --steps 2 --out "$name/結果" >out.txt
is "$(jostle zombies --resume "$name/結果" --headless --steps 4 --json)" "$whole"
for seeds in 1 2; do jostle sweep "$name/話.toml" --steps 2 --seeds "$seeds" --out "$name/掃引" >out.txt; done
is "$(wc -l <"$name/掃引/runs.csv")" 3

# The standard streams carry bytes. As text, they would gain carriage returns and end at the byte 0x1a.

printf 'id,x,y,r\na\x1ab,0,0,1\nc,1,0,1\n' >circles.csv
jostle pairs circles.csv --id id -o wanted.csv
is "$(wc -l <wanted.csv) $(tr -cd '\r' <wanted.csv)" '2 '
jostle pairs --id id <circles.csv | cmp - wanted.csv
gzip <circles.csv | jostle pairs --id id | cmp - wanted.csv

# A console shows UTF-8. `script` gives the program a terminal, whose escape sequences are then taken out.

on_console() { script -qc "$(printf '%q ' "$program" "$@")" /dev/null </dev/null | sed 's/\x1b\[[0-9;?]*[a-zA-Z]//g'; }
[[ $(on_console pairs "$name/円.csv" --id имя) == *Łukasz,花子* ]]
[[ $(on_console pairs ない.csv) == *ない.csv* ]]

# Devices, pipes and files that must not be replaced

jostle pairs circles.csv -o NUL
[[ ! -e NUL ]]
seq -f '%g,0,9' 20000 | sed '1i x,y,r' >many.csv
is "$(jostle pairs many.csv 2>error.txt | head -c 3; echo " ${PIPESTATUS[0]}$(<error.txt)")" 'src 0'
is "$(refusal jostle pairs circles.csv -o CIRCLES.csv)" '2 jostle: CIRCLES.csv: the pairs would replace the table'
# A file that this shell opened would have no name in Wine.
cp "$executable" jostle.exe
is "$(refusal wine cmd /c 'jostle pairs -o circles.csv <circles.csv')" \
  '2 jostle: circles.csv: the pairs would replace the table'

# A folder takes one run at a time. Ctrl-C saves the run, and a run that is killed leaves no lock.

endless=(zombies "${small[@]}" --set bite_rate=0 --set kill_rate=0 --steps 100000000 --checkpoint-every 100)
"$program" "${endless[@]}" --out 'my run' >first.txt 2>&1 &
running=$!
wait_for 'my run/checkpoint.bin'
is "$(refusal jostle zombies "${small[@]}" --out 'my run' --force)" '2 jostle: my run: is in use by another run'
stop INT
is "$status $(tail -n 1 first.txt)" '130 jostle: stopped early; to go on, run: jostle zombies --resume "my run"'
[[ -s 'my run/report.html' ]]
is "$(find 'my run' -name '.jostle*')" ''

"$program" "${endless[@]}" --out killed >out.txt &
running=$!
wait_for killed/checkpoint.bin
stop KILL
jostle zombies "${small[@]}" --steps 1 --out killed --force >out.txt
is "$(find killed -name '.jostle*')" ''

# Ctrl-C removes a file that is half written, although it is open.

seq -f '%g,0,1e6' 20000 | sed '1i x,y,r' >dense.csv
mkdir half
"$program" pairs dense.csv -o half/pairs.csv.gz &
running=$!
wait_for 'half/.jostle-*.part'
stop INT
is "$status $(ls -A half)" '130 '
