# The part of ./dev that calls CMake. Progress goes to standard error, so that results can be piped.

say() { echo "dev: $*" >&2; }

fail() {
  say "$@"
  exit 1
}

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return
  echo "$output" >&2
  return 1
}

# says WORDS COMMAND...: the command must succeed, and print the words, on one line or several.
says() {
  local output
  output=$("${@:2}" 2>&1) || fail "${*:2} failed: $output"
  [[ $(tr -s ' \n' ' ' <<<"$output") == *"$1"* ]] || fail "${*:2} did not say '$1': $output"
}

fails() { ! "$@"; }

# configure DIRECTORY [ARGUMENT...]: sets up a build of the library, and of the parts that the arguments turn on.
configure() {
  local directory=$1 unity=${JOSTLE_UNITY:-OFF} first_time=() extra
  shift
  if [[ ! -e $directory/CMakeCache.txt ]]; then
    if command -v ninja >/dev/null; then first_time+=(-G Ninja); fi
    # A precompiled header would defeat the cache, and the cache seldom has a whole batch.
    if [[ $unity == OFF ]] && command -v ccache >/dev/null; then
      first_time+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
    else
      first_time+=(-DJOSTLE_PRECOMPILE=ON)
    fi
  fi
  read -ra extra <<<"${CMAKE_ARGS:-}"
  quietly cmake -S "$root" -B "$directory" "${first_time[@]}" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
    -DBUILD_TESTING=OFF -DJOSTLE_BUILD_APPS=OFF -DJOSTLE_BUILD_BENCH=OFF -DJOSTLE_BUILD_PYTHON=OFF \
    -DJOSTLE_UNITY_BUILD="$unity" "${extra[@]}" "$@"
}

# compile DIRECTORY [ARGUMENT...]
compile() { cmake --build "$@" --parallel "$jobs" >&2; }

build_program() {
  require library apps
  configure "$build" -DJOSTLE_BUILD_APPS=ON
  compile "$build" --target jostle_cli
}
