# The part of ./dev that builds for Windows with MinGW, and runs the result under Wine.

source "$root/tools/windows-libraries.sh"

require_mingw() {
  command -v apt-get >/dev/null || fail "building for Windows needs Debian or Ubuntu; docs/windows.md has other ways"
  install_packages g++-mingw-w64-x86-64-posix cmake ninja-build dpkg-dev "${windows_ready_made[@]}"
  require_windows_libraries "${windows_sources[@]}" "$@"
}

# configure_windows [ARGUMENT...]
configure_windows() {
  JOSTLE_UNITY=${JOSTLE_UNITY:-ON} configure "$build-windows" "${for_mingw[@]}" -DJOSTLE_BUILD_APPS=ON \
    -DJOSTLE_BUILD_C=ON -DCMAKE_CROSSCOMPILING_EMULATOR=wine "$@"
}

# in_wine COMMAND...: runs a command that calls Wine, in the prefix `wine_prefix` and never the user's own.
in_wine() (
  unset DISPLAY WAYLAND_DISPLAY
  export WINEPREFIX=${wine_prefix:-$build-windows/wine} WINEDEBUG=${WINEDEBUG:--all} LC_ALL=C.UTF-8
  # Wine would offer to download .NET and a browser, add to the desktop's menus, and wait in a debugger.
  export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
  # Wine's services start here, where they cannot hold on to the command's output. They stop after ten idle seconds.
  mkdir -p "$WINEPREFIX"
  if wineserver -p10 &>/dev/null; then wine cmd /c exit &>/dev/null </dev/null; fi
  "$@"
)

# run_on_windows PROGRAM [ARGUMENT...]
run_on_windows() { in_wine wine "$@"; }

# Writes a script that runs the Windows program $1 as if it were of this system, and prints the script's path.
wrap_for_wine() {
  local script=$build-windows/jostle-in-wine
  printf '#!/usr/bin/env bash\nexec wine %q "$@"\n' "$1" >"$script"
  chmod +x "$script"
  echo "$script"
}

# test_windows_program JOSTLE.EXE
test_windows_program() {
  local program session
  program=$(wrap_for_wine "$1")
  say "Running the program under Wine"
  for session in "$root"/tests/releases/*/programs/session.sh; do quietly in_wine bash "$session" "$program"; done
  in_wine bash "$root/tests/windows/session.sh" "$program" "$1"
}

# The program gives the time of a frame only if it has had a window, which here is closed by a key.
try_windows_window() {
  # Wine keeps to the display that it started with, which was none.
  in_wine wineserver -k
  # shellcheck disable=SC2016 # The inner shell expands these.
  says "drawing a frame" in_wine xvfb-run -a sh -c 'timeout 120 wine bin/jostle.exe zombies --humans 100 &
    while sleep 3 && kill -0 $!; do xdotool mousemove 400 300 click 1 key Escape; done; wait $!'
}

# Tries the .zip as its user would, in a new Wine prefix and from a folder whose name is not ASCII.
test_windows_package() (
  # shellcheck disable=SC2030 # Other trials have a `home` of their own.
  local home=$build-windows/trial zip source
  local wine_prefix=$home/wine
  rm -rf "$home"
  zip=$(package_windows "$home")
  mkdir "$home/Zoë 東京"
  cmake -E chdir "$home/Zoë 東京" cmake -E tar xf "$zip"
  cd "$home/Zoë 東京"/jostle-* || exit
  test_windows_program "$PWD/bin/jostle.exe"
  for source in examples/first.c "$root/tests/windows/unload.c"; do
    x86_64-w64-mingw32-gcc-posix "$source" -I include -L lib -ljostle_c -o "bin/$(basename "$source" .c).exe"
  done
  says "100 arrived" run_on_windows bin/first.exe
  says "let go 20 times" run_on_windows bin/unload.exe
  try_windows_window
  say "The trial of the .zip passed"
)

test_windows() {
  local tests
  install_packages wine wine64 xvfb xauth xdotool
  require_mingw googletest
  say "Testing the Windows build"
  configure_windows -DBUILD_TESTING=ON -DJOSTLE_TEST_FLAGS=-O0
  compile "$build-windows"
  # Wine takes longer to start than most tests take to run, so each program runs all of its tests at once.
  while read -r tests <&3; do
    say "Running ${tests##*/}"
    (cd "${tests%/*}" && run_on_windows "$tests" --gtest_brief=1 --gtest_filter='-Slow*:*/Slow*') ||
      fail "${tests##*/} failed under Wine"
  done 3< <(find "$build-windows/tests" -name '*_tests.exe' | sort)
  in_wine run_ctest "$build-windows" -L 'examples|releases|platforms' -E 'session|program_names'
  test_windows_package
}

# write_import_library FILE: MinGW's own is not safe with Microsoft's linker. This one suits both.
write_import_library() {
  local exports=$build-windows/jostle_c.def
  printf '%s\n' 'LIBRARY jostle_c.dll' EXPORTS >"$exports"
  x86_64-w64-mingw32-nm "$build-windows/c/libjostle_c.dll.a" | sed -n 's/.* T \(jostle_.*\)/\1/p' >>"$exports"
  llvm-dlltool -m i386:x86-64 -d "$exports" -l "$1"
}

# gather_windows_licenses FOLDER: those of all that is linked in, and the standard texts that they refer to.
gather_windows_licenses() {
  local package text
  mkdir -p "$1/common-licenses"
  for package in "${windows_sources[@]}" "${windows_ready_made[@]}"; do
    cp "$windows_prefix/licenses/$package.txt" "$1/${package%-dev}.txt"
  done
  cp /usr/share/doc/gcc-mingw-w64-base/copyright "$1/gcc-runtime.txt"
  cp /usr/share/doc/mingw-w64-common/copyright "$1/mingw-w64-runtime.txt"
  for text in /usr/share/common-licenses/*; do
    if grep -qwF "$text" "$1"/*.txt; then cp "$text" "$1/common-licenses"; fi
  done
}

# package_windows FOLDER: prints the path of the .zip.
package_windows() {
  local name stage
  install_packages llvm
  require_mingw
  configure_windows
  compile "$build-windows" --target jostle_cli jostle_c
  name=jostle-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build-windows/CMakeCache.txt")-windows-x86_64
  stage=$build-windows/package/$name
  rm -rf "$build-windows/package"
  mkdir -p "$stage"/{bin,lib,examples} "$1"
  cp "$build-windows"/{jostle.exe,c/jostle_c.dll} "$stage/bin"
  x86_64-w64-mingw32-strip "$stage"/bin/*
  write_import_library "$stage/lib/jostle_c.lib"
  cp -r "$root"/{include,scenarios,docs,README.md,LICENSE} "$stage"
  cp "$root/examples/c/first.c" "$stage/examples"
  gather_windows_licenses "$stage/licenses"
  cmake -E chdir "${stage%/*}" cmake -E tar cf "$1/$name.zip" --format=zip "$name"
  echo "$1/$name.zip"
}
