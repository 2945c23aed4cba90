# The part of ./dev that checks and formats the code.

# Sets `files`, `scripts` and `web_files` to the named C++, Python and web files, or to all of them, as paths from
# the root, and goes there.
select_files() {
  local file
  files=() scripts=() web_files=()
  for file in "$@"; do
    [[ -e $file ]] || fail "there is no file '$file'"
    file=$(absolute_path "$file")/
    file=${file#"$(absolute_path "$root")"/}
    files+=("${file%/}")
  done
  cd "$root" || exit
  # The root itself has become an empty name.
  for file in "${files[@]:-}"; do [[ $file ]] || files=(*/); done
  local sources=("${files[@]}" \( -path 'build*' -o -path 'out/*' -o -path 'tests/releases/[0-9]*' \) -prune -o)
  read_lines scripts < <(find "${sources[@]}" \( -name '*.py' -o -name '*.pyi' \) -print | sort)
  read_lines web_files < <(find "${sources[@]}" -path 'web/*' -print | grep -E '\.(ts|json|html|css|svg)$')
  read_lines files < <(find "${sources[@]}" \( -name '*.[ch]pp' -o -name '*.[ch]' \) -print | sort)
}

clang_format() { "$venv/bin/clang-format" "$@"; }

clang_tidy_path() { realpath "$(command -v clang-tidy-22 || command -v clang-tidy)"; }

# tidy CHECKS ON|OFF FILE...: runs clang-tidy, with CHECKS added to those of .clang-tidy, in batches or not.
tidy() {
  local checks=$1 batched=$2 python=() linter compiler
  shift 2
  (($# > 0)) || return 0
  if [[ " $*" == *" python/"* ]]; then
    require_python native
    python=("${with_python[@]}")
  fi
  linter=$(clang_tidy_path)
  # clang-tidy reads precompiled headers only from the Clang of its own version. CMake would forget the other
  # arguments if the compiler changed.
  compiler=${linter%/*}/clang++
  grep -qs "^CMAKE_CXX_COMPILER:.*=$compiler\$" "$build-lint/CMakeCache.txt" || rm -rf "$build-lint"
  configure "$build-lint" -G Ninja -DBUILD_TESTING=ON -DJOSTLE_BUILD_APPS=ON -DJOSTLE_BUILD_BENCH=ON "${python[@]}" \
    -DCMAKE_CXX_COMPILER="$compiler" -DCMAKE_CXX_COMPILER_LAUNCHER= -DJOSTLE_PRECOMPILE=ON -DJOSTLE_ASSERTIONS=ON \
    -DJOSTLE_UNITY_BUILD="$batched" || return
  quietly precompile_headers "$build-lint" || return
  "$venv/bin/python" tools/tidy.py --clang-tidy "$linter" --build "$build-lint" --jobs "$jobs" --checks="$checks" "$@"
}

precompile_headers() {
  local headers
  read_lines headers < <(ninja -C "$1" -t targets all | grep -oE '^[^/:][^:]*\.pch')
  ((${#headers[@]} == 0)) || ninja -C "$1" -j "$jobs" "${headers[@]}"
}

# In a batch, the analyzer would skip a function that it had already entered from a caller in another file.
analyze() {
  say "Running the static analyzer"
  select_files "$root/src" "$root/apps"
  read_lines files < <(printf '%s\n' "${files[@]}" | grep '\.cpp$')
  local checks='-*,clang-analyzer-core.*,clang-analyzer-cplusplus.*,clang-analyzer-deadcode.*,clang-analyzer-unix.*'
  # This one takes a std::function inside CLI11 for a leak. The sanitized tests look for real ones.
  tidy "$checks,-clang-analyzer-cplusplus.NewDeleteLeaks" OFF "${files[@]}"
}

command_format() {
  require_python format
  select_files "$@"
  ((${#files[@]} == 0)) || clang_format -i "${files[@]}"
  ((${#scripts[@]} == 0)) || format_python "${scripts[@]}"
  ((${#web_files[@]} == 0)) || format_web
}

command_lint() {
  require library apps test lint bench
  select_files "$@"
  local failed=() count=$((${#files[@]} + ${#scripts[@]} + ${#web_files[@]}))
  ((count > 0)) || fail "none of those is a C++, Python or web file"
  if (($# == 0)); then
    shellcheck --external-sources --check-sourced dev .ci/run tests/{releases,windows}/*.sh || failed+=(shellcheck)
    lint_lua
  fi
  ((${#scripts[@]} == 0)) || lint_python "${scripts[@]}"
  ((${#web_files[@]} == 0)) || lint_web "$(dirname "$(clang_tidy_path)")/clang"
  ((${#files[@]} == 0)) || lint_cpp "$#"
  ((${#failed[@]} == 0)) || fail "lint failed:$(printf ' %s;' "${failed[@]}")"
  say "Lint passed on $count files"
}

# lint_cpp NAMED: checks `files`, and adds what fails to `failed`. NAMED is 0 if they are all that there are.
lint_cpp() {
  local units file
  require_python format
  awk -f tools/check-includes.awk "${files[@]}" || failed+=("include order")
  clang_format --dry-run --Werror "${files[@]}" || failed+=("format (./dev format mends it)")
  if (($1 == 0)); then
    # Headers are checked with the sources that include them.
    read_lines units < <(printf '%s\n' "${files[@]}" | grep '\.cpp$')
  else
    # Highway's -inl headers do not compile alone.
    read_lines units < <(printf '%s\n' "${files[@]}" | grep -vE -- '-inl\.hpp$|\.[ch]$')
  fi
  tidy '' ON "${units[@]}" || failed+=(clang-tidy)
  # The C files are plain C99, and need none of the build's flags. That in tests/windows needs Windows' headers.
  for file in "${files[@]}"; do
    [[ $file == *.c && $file != tests/windows/* ]] || continue
    "$(clang_tidy_path)" --quiet "$file" -- -std=c99 -I include || failed+=("clang-tidy on $file")
  done
  if (($1 == 0)); then
    "$venv/bin/python" tools/test_tidy.py "$(clang_tidy_path)" || failed+=("the test of tidy.py")
  fi
}
