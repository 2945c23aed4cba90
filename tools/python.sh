# The part of ./dev that builds and checks the Python package.

venv="$build/venv"
with_python=(-DJOSTLE_BUILD_PYTHON=ON -DPython_EXECUTABLE="$venv/bin/python")

# require_python GROUP...: fills the virtual environment with those dependency groups of pyproject.toml.
require_python() {
  local group wanted stamp packages
  require python
  python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || fail "python3 must be 3.11 or later"
  "$venv/bin/python" -c '' 2>/dev/null || quietly python3 -m venv --clear "$venv"
  for group in base "$@"; do
    wanted=$("$venv/bin/python" -c 'import sys, tomllib
print(*tomllib.load(sys.stdin.buffer)["dependency-groups"][sys.argv[1]])' "$group" <"$root/pyproject.toml")
    stamp="$venv/$group.installed"
    [[ -e $stamp && $(<"$stamp") == "$wanted" ]] && continue
    say "Installing $wanted into $venv"
    read -ra packages <<<"$wanted"
    quietly "$venv/bin/python" -m pip install --no-compile "${packages[@]}"
    echo "$wanted" >"$stamp"
  done
}

ruff() { RUFF_CACHE_DIR="$build/ruff" "$venv/bin/ruff" "$@" --quiet; }

# lint_python [PATH...]: adds what fails to `failed`.
lint_python() {
  require_python lint
  ruff check "$@" || failed+=(ruff)
  ruff format --check "$@" || failed+=("Python format (./dev format mends it)")
  "$venv/bin/mypy" --no-error-summary --cache-dir "$build/mypy" || failed+=(mypy)
}

format_python() {
  require_python lint
  ruff check --select I --fix "$@"
  ruff format "$@"
}

# bench_python SCRIPT GROUP [ARGUMENT...]: runs a script of bench/ with the peers of a dependency group.
bench_python() {
  require library apps
  require_python native "$2"
  configure "$build" "${with_python[@]}"
  compile "$build" --target jostle_python
  PYTHONPATH="$build/python" exec "$venv/bin/python" "$root/bench/$1.py" "${@:3}"
}

# try_install HOME SOURCE: installs the package into a clean environment, and runs the README's example there.
try_install() {
  local home=$1
  say "Installing $2"
  quietly python3 -m venv --clear "$home/venv"
  quietly "$home/venv/bin/python" -m pip install --no-compile --no-cache-dir "$2"
  awk '/^```/ { inside = $0 == "```python"; next } inside' "$root/README.md" >"$home/example.py"
  (cd "$home" && env -u PYTHONPATH venv/bin/python example.py)
  # The manylinux standard counts zlib among the libraries that every system has.
  if ldd "$home"/venv/lib/*/site-packages/jostle/_core*.so | grep -F '=>' |
    grep -vE "=> $home/|lib(c|m|z|dl|rt|pthread|gcc_s|stdc\+\+)\.so" >&2; then
    fail "the installed package does not carry those libraries"
  fi
  says "$("$build/jostle" --version)" "$home/venv/bin/python" -I -c 'import importlib.metadata, jostle
assert jostle.__version__ == importlib.metadata.version("jostle")
print("jostle", jostle.__version__)'
  command -v dpkg-query >/dev/null || return 0
  local package=("$home"/venv/lib/*/site-packages/jostle) name
  for name in "${package[0]}"/lib/* nanobind robin-map fast-float nlohmann-json tomlplusplus; do
    [[ $name != */lib/'*' ]] || continue # The manylinux wheel has no such folder.
    [[ -s ${package[0]}/licenses/${name##*/}.txt ]] || fail "the installed package lacks the licence of $name"
  done
}

# The wheel is built from the sdist. The install from Git is of the last commit.
test_python_package() {
  local home source
  home=$(realpath "$(mktemp -d)")
  if command -v ccache >/dev/null; then
    # pip builds in a new folder each time. With the same compiler and relative paths, the cache has the library.
    local -x CXX=${CXX:-c++} CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$home CCACHE_NOHASHDIR=1
  fi
  local -x TMPDIR=$home CMAKE_BUILD_PARALLEL_LEVEL=$jobs SKBUILD_BUILD_DIR=build
  say "Building the sdist and the wheel"
  quietly "$venv/bin/python" -m build --outdir "$home" "$root"
  for source in "$home"/*.whl "$home"/*.tar.gz "git+file://$root"; do try_install "$home" "$source"; done
  rm -rf "$home"
}
