# The part of ./dev that runs the fuzzers.

# build_fuzzers TARGET...
build_fuzzers() {
  local flags="-O2 -gline-tables-only -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS -DJOSTLE_SANITIZED"
  flags+=" -fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow -fno-sanitize-recover=all"
  configure "$build-fuzz" -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="$flags" \
    -DJOSTLE_WITH_TBB=OFF -DJOSTLE_INSTALL=OFF -DJOSTLE_ASSERTIONS=ON -DJOSTLE_BUILD_FUZZERS=ON
  compile "$build-fuzz" --target make_seeds "${@/#/fuzz_}"
}

gather_seeds() {
  local seeds="$build-fuzz/seeds"
  rm -rf "$seeds"
  cp -r "$root/tests/fuzz/inputs" "$seeds"
  cp "$root"/apps/play/{level.tmx,tiles.png} "$root"/examples/*.tmx "$seeds/map"
  cp "$root"/scenarios/*.toml "$root"/tests/releases/*/stored/*.checkpoint "$seeds/scenario"
  cp "$root"/tests/releases/*/stored/*.snapshot "$seeds/snapshot"
  "$build-fuzz/tests/fuzz/make_seeds" "$seeds"
}

# The words that a reader looks for are those in quotes in its source.
words_in() { grep -rhoE '"[A-Za-z0-9_.#/]{2,20}"' "$@" | sort -u; }

dictionary_of() {
  local known="$root/tests/fuzz/dictionaries"
  case $1 in
    table) words_in "$root"/src/formats/*.cpp && cat "$known/text.dict" ;;
    map) words_in "$root/src/formats" && cat "$known/text.dict" ;;
    scenario) words_in "$root/src/outbreak" && cat "$known/text.dict" "$known/binary.dict" ;;
    starts) words_in "$root/src/outbreak/starts.cpp" && cat "$known/text.dict" ;;
    tracks) words_in "$root"/src/formats/time*.cpp "$root"/apps/{contacts,pairs} && cat "$known/text.dict" ;;
    snapshot | world | rigid | throng) cat "$known/binary.dict" ;;
  esac
}

# run_fuzzer TARGET SECONDS
run_fuzzer() {
  local home="$build-fuzz" longest=4096 hang_seconds=20
  case $1 in
    table | tracks) longest=512 ;;
    starts) longest=256 ;;
    world) longest=300 ;;
    rigid) longest=400 ;;
    # Its world has some twenty times the bodies. A sound input with a few long steps takes 35 s.
    throng) longest=80 hang_seconds=120 ;;
  esac
  mkdir -p "$home/corpus/$1" "$home/faults/$1"
  dictionary_of "$1" >"$home/$1.dict"
  say "Fuzzing $1 for $2 seconds; the log is $home/$1.log"
  # With this many edges, the entropic schedule takes more time than the inputs do.
  if UBSAN_OPTIONS=print_stacktrace=1 ASAN_OPTIONS=quarantine_size_mb=32:malloc_context_size=2 \
    "$home/tests/fuzz/fuzz_$1" -max_total_time="$2" -timeout="$hang_seconds" -max_len="$longest" \
    -len_control=0 -entropic=0 -print_funcs=0 -dict="$home/$1.dict" -artifact_prefix="$home/faults/$1/" \
    "$home/corpus/$1" "$home/seeds/$1" 2>"$home/$1.log"; then
    say "$1: $(grep -E '^#[0-9]+[[:space:]]+DONE' "$home/$1.log")"
  else
    grep -vE '^#[0-9]+[[:space:]]' "$home/$1.log" | tail -n 60 >&2
    return 1
  fi
}

command_fuzz() {
  local seconds=600 target targets=() failed=()
  while (($# > 0)); do
    case $1 in
      table | tracks | map | scenario | starts | snapshot | world | rigid | throng) targets+=("$1") ;;
      --seconds)
        [[ ${2:-} =~ ^[1-9][0-9]*$ ]] || fail "--seconds needs a whole number, 1 or more"
        seconds=$2
        shift
        ;;
      *) fail "there is no fuzz target '$1'; they are table, tracks, map, scenario, starts, snapshot, world, rigid and throng" ;;
    esac
    shift
  done
  ((${#targets[@]} > 0)) || targets=(table tracks map scenario starts snapshot world rigid throng)
  require library apps fuzz
  build_fuzzers "${targets[@]}"
  gather_seeds
  for target in "${targets[@]}"; do run_fuzzer "$target" "$seconds" || failed+=("$target"); done
  ((${#failed[@]} == 0)) || fail "faults in: ${failed[*]}. Their inputs are in $build-fuzz/faults"
  say "No faults were found"
}
