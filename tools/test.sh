# The part of ./dev that runs the tests.

# GoogleTest suites whose names start with Slow, with or without an instantiation's prefix.
slow_tests='^([^.]*/)?Slow'

run_ctest() { ctest --test-dir "$@" --parallel "$jobs" --output-on-failure --no-tests=error --progress --timeout 900; }

# test_variant NAME [CMAKE ARGUMENT...]: builds and tests another configuration, without the slow tests. These
# are seldom up to date, so they are built in batches.
test_variant() {
  local directory="$build-$1" JOSTLE_UNITY=${JOSTLE_UNITY:-ON}
  say "Testing the $1 build"
  shift
  configure "$directory" -DBUILD_TESTING=ON -DJOSTLE_TEST_FLAGS=-O0 "$@"
  compile "$directory"
  run_ctest "$directory" -E "$slow_tests"
}

test_release() {
  require_python native test
  configure "$build" -DBUILD_TESTING=ON -DJOSTLE_TEST_FLAGS=-O0 -DJOSTLE_BUILD_APPS=ON "${with_python[@]}"
  compile "$build"
  run_ctest "$build" "$@"
}

# Prints the flag that leaves out some vector kernels, which take half of a sanitized build's time. They are all
# the same code, so it keeps the scalar ones and the two widest kinds that this processor can run.
flag_for_fewer_kernels() {
  if grep -qsw avx512f /proc/cpuinfo; then
    echo -DHWY_DISABLED_TARGETS=HWY_SSSE3+HWY_SSE4
  elif grep -qsw avx2 /proc/cpuinfo; then
    echo -DHWY_DISABLED_TARGETS=HWY_SSSE3+HWY_AVX3
  fi
}

test_with_sanitizers() {
  local flags="-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
  flags+=" -DJOSTLE_SANITIZED $(flag_for_fewer_kernels)"
  UBSAN_OPTIONS=print_stacktrace=1 test_variant sanitize -DCMAKE_BUILD_TYPE=None -DJOSTLE_ASSERTIONS=ON \
    -DCMAKE_CXX_FLAGS="-O1 -g1 -fno-omit-frame-pointer $flags" "$@"
}

# Packaged builds of oneTBB are not instrumented, so ThreadSanitizer would take their locks for races.
test_with_thread_sanitizer() {
  TSAN_OPTIONS=halt_on_error=1 test_variant tsan -DCMAKE_BUILD_TYPE=None -DJOSTLE_WITH_TBB=OFF \
    -DJOSTLE_ASSERTIONS=ON -DCMAKE_CXX_FLAGS="-O1 -g1 -fsanitize=thread -DJOSTLE_SANITIZED"
}

# test_packages [PART...]: tries Jostle as its users get it. The folder stays if a trial fails.
test_packages() {
  local home part parts=("$@")
  (($# > 0)) || parts=(cmake program mingw c wheel)
  [[ ${parts[*]} == mingw ]] || build_for_packages
  home=$(realpath "$(mktemp -d)")
  if command -v ccache >/dev/null; then
    local -x CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$home CCACHE_NOHASHDIR=1
  fi
  for part in "${parts[@]}"; do
    case $part in
      cmake) test_cmake_users ;;
      program) test_program_packages ;;
      mingw) test_mingw ;;
      c) test_c_clients ;;
      wheel) test_wheel ;;
      *) fail "--packages takes cmake, program, mingw, c or wheel, not '$part'" ;;
    esac
  done
  rm -rf --one-file-system "$home"
  say "The trials of the packages passed"
}

test_everything() {
  require library apps test lint bench full
  export CMAKE_ARGS="-DJOSTLE_WARNINGS_AS_ERRORS=ON ${CMAKE_ARGS:-}"
  require_python full
  test_release
  test_packages
  test_python_package
  test_with_sanitizers -DJOSTLE_BUILD_APPS=ON -DJOSTLE_READER_FLAGS=
  test_variant clang -DCMAKE_CXX_COMPILER=clang++ -DJOSTLE_BUILD_APPS=ON
  test_variant debug -DCMAKE_BUILD_TYPE=Debug
  test_with_thread_sanitizer
  analyze
  build_site
  say "Every check passed"
}

command_test() {
  case ${1:-} in
    --full) test_everything ;;
    --packages) test_packages "${@:2}" ;;
    --platforms) test_platforms "${@:2}" ;;
    --web) test_web ;;
    --sanitize)
      require library apps test
      test_with_sanitizers -DJOSTLE_BUILD_OUTBREAK=ON -DJOSTLE_READER_FLAGS=-O0
      ;;
    *)
      require library apps test python
      test_release -E "$slow_tests" "$@"
      ;;
  esac
}
