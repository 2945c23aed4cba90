# The part of ./dev that makes the .deb and the .tar.gz, and tries them. The trials happen in the folder `home`.

# make_packages FOLDER: packs the program that has been built.
make_packages() {
  local output
  require cpack
  output=$(cpack --config "$build/CPackConfig.cmake" -B "$1" 2>&1) || fail "$output"
  grep -A 3 Warning <<<"$output" >&2 || true
  rm -rf "$1/_CPack_Packages"
  sed -n 's/^CPack: - package: \(.*\) generated\.$/\1/p' <<<"$output"
}

build_for_packages() {
  build_program
  compile "$build" --target jostle_c
}

command_package() {
  case ${1:-} in
    windows | web | wheel)
      "package_$1" "$(absolute_path "${2:-$root/dist}")"
      return
      ;;
  esac
  build_for_packages
  make_packages "$(absolute_path "${1:-$root/dist}")"
}

# Writes the files that the examples of --help name.
write_example_files() {
  printf 'x,y,r\n0,0,1\n1.5,0,1\n' >circles.csv
  printf 'name,longitude,latitude\nA,4.9,52.37\nB,4.91,52.38\n' >towns.csv
  printf 'id,time,x,y\nA,0,0,0\nB,0,1,0\nA,60,0,0\nB,60,1,0\n' >tracks.csv
  printf '1 1 0 0\n2 1 0.3 0\n' >tracks.txt
  printf 'left,top,width,height\n0,0,2,2\n1,1,2,2\n' >labels.csv
  cp "$root/examples/platformer.tmx" level.tmx
  local layer='"type": "tilelayer", "width": 1, "height": 1, "data": [1]'
  echo '{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
    "tilesets": [{"firstgid": 1, "name": "tiles", "tilewidth": 8, "tileheight": 8, "tilecount": 1}],
    "layers": [{"name": "Ground", '"$layer"'},
      {"name": "Level", "type": "group", "layers": [{"name": "Platforms", '"$layer"'}]}]}' >level.tmj
  awk 'BEGIN { print "type octile\nheight 1024\nwidth 1024\nmap"
    for (y = 0; y < 1024; y++) for (x = 0; x < 1024; x++)
      printf "%s%s", (x % 32 < 8 || y % 32 < 8 ? "." : "@"), (x == 1023 ? "\n" : "") }' >Berlin_0_1024.map
}

# run_help_examples [COMMAND]: runs what the help of the `jostle` on the PATH suggests.
run_help_examples() {
  local examples example
  mkdir "$home/help-$*"
  cd "$home/help-$*" || exit
  write_example_files
  mapfile -t examples < <(jostle "$@" --help | sed -n '/^Examples:/,$ s/^  jostle/jostle/p' | sed 's/  .*//')
  ((${#examples[@]} > 0)) || fail "jostle $* --help has no examples"
  for example in "${examples[@]}"; do
    if [[ $example == "jostle play"* || ($example == "jostle demo"* && $example != *--gif*) ]]; then
      # A window stays open until it is stopped, for which timeout's status is 124.
      quietly xvfb-run -a sh -c "timeout 2 $example; [ \$? = 124 ]" || fail "'$example' did not keep playing"
    else
      quietly sh -c "$example" || fail "'$example' failed"
    fi
  done
}

test_archive() (
  say "Running the examples of --help from the archive"
  mkdir "$home/archive"
  tar -xf "$home"/dist/*.tar.gz -C "$home/archive" --strip-components 1
  local name commands
  if ldd "$home/archive/bin/jostle" | grep -F '=>' |
    grep -vE "=> $home/|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so" >&2; then
    fail "the archive does not carry those libraries"
  fi
  for name in "$home"/archive/lib*/jostle/* cli11 fast-float imgui nlohmann-json tomlplusplus; do
    [[ -s $home/archive/share/doc/jostle/licenses/${name##*/}.txt ]] || fail "the archive lacks the licence of $name"
  done
  unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
  PATH=$home/archive/bin:$PATH
  run_help_examples
  commands=$(jostle --help | sed -n '/^Subcommands:/I,/^Examples:/ s/^  \([a-z]\+\) .*/\1/p')
  [[ $commands ]] || fail "jostle --help lists no commands"
  for name in $commands; do run_help_examples "$name"; done
)

# in_root FOLDER SCRIPT: $ORIGIN needs /proc, which is mounted for this command alone.
in_root() {
  unshare --fork --pid --mount-proc --root "$1" env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin \
    DEBIAN_FRONTEND=noninteractive sh -ec "$2"
}

# try_program FOLDER PREFIX: runs each scenario in that root, by name and as a file.
try_program() {
  local name wanted short="--headless --steps 20 --json"
  for name in "$root"/scenarios/*.toml; do
    name=$(basename "$name" .toml)
    # shellcheck disable=SC2086 # `short` is several words.
    wanted=$("$build/jostle" zombies "$name" $short)
    says "$wanted" in_root "$1" "cd /tmp; jostle zombies $name $short --out $name; test -s $name/report.html"
    says "$wanted" in_root "$1" "jostle zombies $2/share/jostle/scenarios/$name.toml $short"
  done
  says libsdl2-2.0-0 in_root "$1" "DISPLAY=:0 jostle zombies --steps 1"
}

test_in_bare_roots() {
  if ((EUID != 0)) || ! command -v apt-get >/dev/null || ! unshare --fork --pid --mount-proc true; then
    say "Skipping the trials in a bare system, which need Debian or Ubuntu, root and namespaces"
    return
  fi
  require debootstrap
  say "Trying the archive and the .deb in bare systems"
  quietly debootstrap --variant=minbase "$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" "$home/deb-root"
  cp -a "$home/deb-root" "$home/archive-root"

  cp -a "$home/archive" "$home/archive-root/opt/jostle"
  ln -s /opt/jostle/bin/jostle "$home/archive-root/usr/bin/jostle"
  try_program "$home/archive-root" /opt/jostle

  # It takes the proxy of this system. Ubuntu's debootstrap would leave out universe.
  apt-config dump Acquire >"$home/deb-root/etc/apt/apt.conf.d/host"
  sed -i '/ubuntu/ s/ main$/ main universe/' "$home/deb-root/etc/apt/sources.list"
  cp "$home"/dist/*.deb "$home/deb-root/tmp/jostle.deb"
  quietly in_root "$home/deb-root" "apt-get update; apt-get install -y --no-install-recommends /tmp/jostle.deb
    test -s /usr/share/doc/jostle/copyright; test -s /usr/share/doc/jostle/licenses/imgui.txt"
  try_program "$home/deb-root" /usr
}

test_program_packages() {
  require xvfb
  make_packages "$home/dist" >/dev/null
  test_archive
  test_in_bare_roots
}
