# The part of ./dev that builds, checks and serves the JavaScript package and the playground.

# Emscripten takes minutes to compile its C and C++ libraries, so every clone shares these tools.
web_tools=${XDG_CACHE_HOME:-$HOME/.cache}/jostle
emscripten=$web_tools/emscripten
typescript=$web_tools/typescript

most_gzipped_wasm_bytes=500000

# conda_environment FOLDER PACKAGE...: installs those packages of conda-forge there, unless it has them.
conda_environment() {
  local folder=$1
  shift
  [[ -e $folder/installed && $(<"$folder/installed") == "$*" ]] && return
  command -v micromamba >/dev/null ||
    fail "this needs $* from conda-forge. Install micromamba (https://mamba.readthedocs.io), and try again."
  say "Installing $* into $folder"
  rm -rf "$folder"
  quietly micromamba create --yes --prefix "$folder" --override-channels --channel conda-forge "$@" || return
  echo "$*" >"$folder/installed"
}

# Debian 12's Highway has no doubles on WebAssembly.
require_emscripten() {
  conda_environment "$emscripten" emscripten=4.0.9 libhwy=1.4
  [[ -d $emscripten/highway-licenses ]] && return
  # conda leaves a package's licences in its cache, which may be cleared later.
  local package
  package=$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' "$emscripten"/conda-meta/libhwy-*.json)
  cp -R "$package/info/licenses" "$emscripten/highway-licenses"
}

require_typescript() { conda_environment "$typescript" typescript=5.9 biome=2.4; }

web_node() { "$typescript/bin/node" "$@"; }
web_npm() { web_node "$typescript/bin/npm" --offline --no-update-notifier --no-audit --no-fund "$@"; }
tsc() { web_node "$typescript/lib/node_modules/typescript/bin/tsc" "$@"; }
biome() { (cd "$root/web" && "$typescript/bin/biome" "$@"); }

# write_abi CLANG: derives the TypeScript for the C interface from its header.
write_abi() { python3 "$root/web/abi.py" "$1" "$root/include/jostle/jostle.h" "$root/web/src/abi.ts"; }

# lint_web CLANG: adds what fails to `failed`. Any Clang will do, so this needs no Emscripten.
lint_web() {
  require_typescript
  write_abi "$1"
  tsc --project "$root/web" --noEmit || failed+=(tsc)
  quietly biome check --error-on-warnings || failed+=("Biome (./dev format mends the format)")
}

format_web() {
  require_typescript
  quietly biome check --write --linter-enabled=false
}

# build_wasm TARGET...: the tests and the package share this tree, and so one build of the library.
build_wasm() {
  local JOSTLE_UNITY=${JOSTLE_UNITY:-ON}
  require library test
  require_emscripten
  local -x EMCC_CORES=$jobs BINARYEN_CORES=$jobs EMSDK_PYTHON=$emscripten/bin/python3
  configure "$build-wasm" --toolchain "$root/web/toolchain/emscripten.cmake" -DJOSTLE_EMSCRIPTEN="$emscripten" \
    -DJOSTLE_WITH_TBB=OFF -DJOSTLE_INSTALL=OFF -DBUILD_TESTING=ON -DJOSTLE_TEST_FLAGS=-O0
  compile "$build-wasm" --target "$@"
}

# run_on_wasm PROGRAM ARGUMENT...: runs a program of "$build-wasm", named with or without its .js, on the real files.
run_on_wasm() { "$emscripten/bin/node" "${1%.js}.js" "${@:2}"; }

# Runs the tests that pin hashes, and builds the relay.
test_wasm() {
  local folder
  build_wasm world_tests steering_tests scene_tests jostle_relay
  for folder in world steering scene; do
    run_on_wasm "$build-wasm/tests/${folder}_tests" --gtest_brief=1 --gtest_filter='*Determinism*:*Pinned*:NavigatorTwins.*'
  done
}

# The module holds parts of all of these.
copy_web_licenses() {
  local library source=("$emscripten"/lib/emscripten-*)
  mkdir -p "$1"
  cp -R "$emscripten/highway-licenses" "$1/highway"
  cp "${source[0]}/LICENSE" "$1/emscripten.txt"
  cp "${source[0]}/system/lib/libc/musl/COPYRIGHT" "$1/musl.txt"
  for library in libcxx libcxxabi libunwind compiler-rt; do
    cp "${source[0]}/system/lib/$library/LICENSE.TXT" "$1/$library.txt"
  done
}

# Fills "$build-web" with the package's files, the playground's, and the compiled tests and benchmark.
build_web() {
  local out=$build-web version
  build_wasm jostle_wasm
  require_typescript
  write_abi "$emscripten/bin/clang"
  mkdir -p "$out"
  rm -rf "${out:?}"/{src,package,playground,tests,bench}
  tsc --project "$root/web" --outDir "$out"
  mkdir "$out/package"
  mv "$out/src" "$out/package/dist"
  rm "$out"/package/dist/{abi,codecs,drawing,joints,moves,scratch}.d.ts
  find "$out"/{playground,tests,bench} -name '*.d.ts' -delete
  install -m 644 "$build-wasm/web/jostle.wasm" "$out/package/dist"
  cp "$root/LICENSE" "$root/web/package.json" "$out/package"
  # The package's README is the manual's page, less the links and the chapter that need this repository.
  sed -E -e '/^## Working on the package/,$d' -e 's/\[([^]]*)\]\([a-z-]+\.md[^)]*\)/\1/g' \
    "$root/docs/javascript.md" >"$out/package/README.md"
  copy_web_licenses "$out/package/licenses"
  version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build-wasm/CMakeCache.txt")
  (cd "$out/package" && web_npm pkg set version="$version")

  cp "$root"/web/playground/*.{html,css,svg} "$out/playground"
  mkdir "$out/playground/jostle"
  cp -R "$out"/package/{dist/*.{js,wasm},LICENSE,licenses} "$out/playground/jostle"
}

# package_web FOLDER: also sets `web_package` to the file.
package_web() {
  local folder bytes
  mkdir -p "$1"
  folder=$(absolute_path "$1")
  build_web
  bytes=$(gzip -9 <"$build-web/package/dist/jostle.wasm" | wc -c)
  ((bytes <= most_gzipped_wasm_bytes)) || fail "jostle.wasm is $bytes bytes gzipped, and may be $most_gzipped_wasm_bytes"
  web_package=$folder/$(cd "$build-web/package" && web_npm pack --silent --pack-destination "$folder")
  say "Made $web_package. Its jostle.wasm is $bytes bytes gzipped"
}

# Installs the package from its .tgz into a new project, "$build-web/user", beside the tests and the benchmark.
install_web_package() {
  local user=$build-web/user
  rm -rf "$user"
  package_web "$user"
  cp -R "$build-web"/{tests,bench} "$user"
  echo '{"type": "module"}' >"$user/package.json"
  (cd "$user" && quietly web_npm install "$web_package")
}

# The manual's examples must fit the installed types, and print what their comments say.
test_web_manual() {
  local user=$build-web/user
  awk '/^```/ { inside = $0 == "```js"; next } inside' "$root/docs/javascript.md" >"$user/manual.js"
  (cd "$user" && tsc --strict --noEmit --checkJs --allowJs --target es2022 --module nodenext manual.js)
  diff <(sed -n 's|.*console\.log(.*); // ||p' "$user/manual.js") <(web_node "$user/manual.js") ||
    fail "the examples of docs/javascript.md print something else than they say"
}

test_web() {
  install_web_package
  web_node --test --test-reporter=dot "$build-web"/user/tests/*.test.js
  test_web_manual
  web_node "$root/tests/releases/javascript_names.cjs" "$typescript/lib/node_modules/typescript" \
    "$build-web/user/node_modules/jostle" "$root"/tests/releases/*/names/javascript.txt
  if command -v apt-get >/dev/null; then install_packages chromium; fi
  require_python web
  JOSTLE_PLAYGROUND=$build-web/playground "$venv/bin/python" -m pytest "$root/web/tests"
  say "The JavaScript package and the playground passed"
}

# check_port COMMAND PORT
check_port() {
  [[ $# == 2 && $2 =~ ^[1-9][0-9]{0,4}$ && $2 -le 65535 ]] || fail "$1 takes a port from 1 to 65535, not '${*:2}'"
}

# command_web [PORT]
command_web() {
  local port=${1:-8000}
  check_port web "$port" "${@:2}"
  build_web
  say "Open http://127.0.0.1:$port, and press Ctrl-C to stop. Any web server can serve $build-web/playground"
  exec "$emscripten/bin/python3" -m http.server --bind 127.0.0.1 --directory "$build-web/playground" "$port"
}

# bench_web [BODIES]: times `horde` in Node beside the native library.
bench_web() {
  install_web_package
  require library apps bench
  configure "$build-bench" -DJOSTLE_BUILD_BENCH=ON
  compile "$build-bench" --target jostle_horde
  web_node "$build-web/user/bench/horde.js" "$build-bench/web/jostle_horde" "$@"
}
