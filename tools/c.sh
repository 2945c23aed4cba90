# The part of ./dev that tries the C interface from its real clients. Everything happens in the folder `home`.

# The header and the library must have the same functions, and the library must export nothing else.
check_c_exports() {
  diff <(grep -oE '\bjostle_[a-z_]+\(' "$root/include/jostle/jostle.h" | tr -d '(' | sort -u) \
    <(nm -D --defined-only "$1" | awk '{ print $3 }' | sort) >&2 || fail "$1 does not export what jostle.h declares"
}

# try_c_project PREFIX: builds the example and the manual's sample in a project that has no C++.
try_c_project() {
  mkdir "$home/c"
  cp "$root/examples/c/first.c" "$root/tests/package/c/CMakeLists.txt" "$home/c"
  awk '/^```/ { inside = $0 == "```c"; next } inside' "$root/docs/c.md" >"$home/c/manual.c"
  quietly cmake -S "$home/c" -B "$home/c/build" -G Ninja -DCMAKE_PREFIX_PATH="$1"
  quietly compile "$home/c/build"
  says "100 arrived" "$home/c/build/first"
  says "rests at y = 9.5" "$home/c/build/manual"
}

test_c_clients() {
  require love
  say "Testing the C interface from C, and from LÖVE"
  local prefix=$home/c-prefix library
  quietly cmake --install "$build" --prefix "$prefix"
  library=$(find "$prefix" -name libjostle_c.so)
  check_c_exports "$library"
  try_c_project "$prefix"
  luajit "$root/tests/c/binding.lua" "$root/examples/love/jostle.lua" "$prefix/include/jostle/jostle.h" "$library"
  # LÖVE shows an error in its window and waits, hence the time limit.
  says kills xvfb-run -a -s '-screen 0 1280x800x24' timeout 300 \
    love "$root/examples/love" "$prefix/include/jostle/jostle.h" "$library" "$build/love.png"
  say "The game's last frame is in $build/love.png"
}

# Adds what fails to `failed`.
lint_lua() {
  require lua
  luacheck --quiet --no-color --std luajit+love "$root/examples/love" "$root/tests/c" >&2 || failed+=(luacheck)
}
