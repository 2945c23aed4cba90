# The part of ./dev that checks and formats the code.

# Sets `files` to the named C++ files, or to all of them, as paths from the root, and goes there.
select_files() {
  local file
  files=()
  for file in "$@"; do
    [[ -e $file ]] || fail "there is no file '$file'"
    files+=("$(realpath --relative-to="$root" "$file")")
  done
  cd "$root" || exit
  (($# > 0)) || files=(*/)
  mapfile -t files < <(find "${files[@]}" \( -path 'build*' -o -path 'out/*' \) -prune -o \
    \( -name '*.cpp' -o -name '*.hpp' \) -print | sort)
}

clang_format() { "$(command -v clang-format-14 || echo clang-format)" "$@"; }

# tidy CHECKS FILE...: runs clang-tidy, with CHECKS added to those of .clang-tidy.
tidy() {
  local checks=$1
  shift
  (($# > 0)) || return 0
  configure "$build-lint" -DBUILD_TESTING=ON -DJOSTLE_BUILD_APPS=ON -DJOSTLE_BUILD_BENCH=ON \
    -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON || return
  printf '%s\0' "$@" | xargs -0 -n 1 -P "$jobs" tools/tidy-file "$build-lint" "$checks"
}

analyze() {
  say "Running the static analyzer"
  select_files "$root/src" "$root/apps"
  mapfile -t files < <(printf '%s\n' "${files[@]}" | grep '\.cpp$')
  tidy '-*,clang-analyzer-core.*,clang-analyzer-cplusplus.*,clang-analyzer-deadcode.*,clang-analyzer-unix.*' \
    "${files[@]}"
}

command_format() {
  require format
  select_files "$@"
  ((${#files[@]} == 0)) || clang_format -i "${files[@]}"
}

command_lint() {
  require library apps test lint bench
  select_files "$@"
  ((${#files[@]} > 0)) || fail "none of those is a C++ file"
  local failed=() units
  awk -f tools/check-includes.awk "${files[@]}" || failed+=("include order")
  clang_format --dry-run --Werror "${files[@]}" || failed+=("format (./dev format mends it)")
  if (($# == 0)); then
    shellcheck --external-sources --check-sourced dev .ci/run tools/tidy-file || failed+=(shellcheck)
    # Headers are checked with the sources that include them.
    mapfile -t units < <(printf '%s\n' "${files[@]}" | grep '\.cpp$')
  else
    # Highway's -inl headers do not compile alone.
    mapfile -t units < <(printf '%s\n' "${files[@]}" | grep -v -- '-inl\.hpp$')
  fi
  tidy '' "${units[@]}" || failed+=(clang-tidy)
  ((${#failed[@]} == 0)) || fail "lint failed:$(printf ' %s;' "${failed[@]}")"
  say "Lint passed on ${#files[@]} files"
}
