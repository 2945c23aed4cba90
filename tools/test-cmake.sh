# The part of ./dev that uses Jostle from another CMake project. Everything happens in the folder `home`.

without_app_dependencies=(
  -DCMAKE_DISABLE_FIND_PACKAGE_{CLI11,FastFloat,fmt,GeographicLib,GIF,GTest,Iconv,nlohmann_json,PkgConfig,PNG,pugixml,ZLIB,zstd}"=ON")

# configure_user NAME [ARGUMENT...]: sets up a build of tests/package in $home/NAME, and prints CMake's output.
configure_user() {
  if [[ ! -e $home/user ]]; then
    cp -r "$root/tests/package" "$home/user"
    cp "$root"/examples/{first.cpp,platformer.cpp,platformer.tmx} "$home/user"
  fi
  cmake -S "$home/user" -B "$home/$1" -G Ninja --no-warn-unused-cli "${@:2}" 2>&1
}

# configure_parent NAME [ARGUMENT...]: the same, with Jostle's last commit as a subproject.
configure_parent() { configure_user "$@" -DGIT_URL="file://$root" -DGIT_TAG="$(git -C "$root" rev-parse HEAD)"; }

# run_core_programs NAME: builds that project, and requires the same bits as from the release build.
run_core_programs() {
  quietly compile "$home/$1"
  quietly "$home/$1/first"
  says "$release_bits" "$home/$1/bits"
}

run_component_programs() {
  quietly "$home/$1/platformer" "$home/user/platformer.tmx"
  quietly "$home/$1/study"
}

test_installed_tree() {
  say "Testing find_package on an installed tree that has been moved"
  quietly cmake --install "$build" --prefix "$home/old-prefix"
  mv "$home/old-prefix" "$home/new prefix"
  local found=-DCMAKE_PREFIX_PATH="$home/new prefix" version
  version=$("$home/new prefix/bin/jostle" --version)
  version=${version#jostle }

  quietly configure_user core "$found" "${without_app_dependencies[@]}" -DWANTED_VERSION="$version;EXACT" \
    -DOPTIONAL=formats
  quietly compile "$home/core"
  quietly "$home/core/first"
  release_bits=$("$home/core/bits")
  [[ $release_bits == "$version "* ]] || fail "the program is $version, but the headers say $release_bits"

  quietly configure_user formats "$found" -DCOMPONENTS=formats
  quietly configure_user older "$found" -DWANTED_VERSION=0.1
  quietly compile "$home/formats" --target platformer
  quietly configure_user outbreak "$found" -DCOMPONENTS=outbreak
  run_core_programs outbreak
  run_component_programs outbreak

  says libhwy-dev fails configure_user no-highway "$found" -DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON
  says libpng-dev fails configure_user no-png "$found" -DCOMPONENTS=formats -DCMAKE_DISABLE_FIND_PACKAGE_PNG=ON
  says "no component 'format'" fails configure_user misspelt "$found" -DCOMPONENTS=format
}

test_missing_dependencies() {
  say "Testing what CMake says of a missing library"
  local alone=(cmake -S "$root" -B "$home/alone" -G Ninja "${without_app_dependencies[@]}")
  says -DJOSTLE_BUILD_APPS=OFF fails "${alone[@]}"
  quietly "${alone[@]}" -DJOSTLE_BUILD_APPS=OFF
  says "apt-get install libtbb-dev" fails "${alone[@]}" -DCMAKE_DISABLE_FIND_PACKAGE_TBB=ON
  quietly "${alone[@]}" -DJOSTLE_WITH_TBB=OFF
  says "apt-get install libhwy-dev" fails "${alone[@]}" -DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON
}

test_highway_of_parent() {
  say "Testing FetchContent in a project that has added Highway's source"
  says libhwy-dev fails configure_parent no-highway-source -DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON
  quietly configure_parent highway-source -DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON -DHIGHWAY_TARGET=hwy
}

test_subproject() {
  say "Testing FetchContent in a project with fast math, link-time optimisation and strict warnings"
  says "cannot promise the same bits" configure_parent fast "${without_app_dependencies[@]}" \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS="-march=native -ffast-math -Werror -Wfloat-equal" \
    -DCMAKE_CXX_STANDARD=17 -DBUILD_TESTING=ON -DCMAKE_UNITY_BUILD=ON -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON
  run_core_programs fast
  quietly cmake --install "$home/fast" --prefix "$home/fast-prefix"
  [[ $(find "$home/fast-prefix" -type f -printf %P) == bin/first ]] || fail "the parent installed files of Jostle's"
}

# Clang fuses a multiply and an add even when it does not optimise.
test_shared_subproject() {
  say "Testing FetchContent in an unoptimised Clang project, with shared libraries that it installs"
  quietly configure_parent shared -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_FLAGS=-march=native \
    -DBUILD_SHARED_LIBS=ON -DCMAKE_CXX_VISIBILITY_PRESET=hidden -DJOSTLE_BUILD_OUTBREAK=ON -DJOSTLE_INSTALL=ON
  run_core_programs shared
  run_component_programs shared
  quietly cmake --install "$home/shared" --prefix "$home/shared-prefix"
  rm -rf "$home/shared"
  quietly configure_user shared-user -DCMAKE_PREFIX_PATH="$home/shared-prefix" -DCOMPONENTS=outbreak \
    "${without_app_dependencies[@]}" -DCMAKE_DISABLE_FIND_PACKAGE_{hwy,TBB}=ON
  run_core_programs shared-user
  run_component_programs shared-user
}

test_cmake_users() {
  require clang
  local release_bits
  test_installed_tree
  test_missing_dependencies
  test_highway_of_parent
  test_subproject
  test_shared_subproject
}

# Prints a program that includes every public header after <windows.h>.
print_windows_program() {
  # MinGW's standard library takes min and max away, and its SDK lacks small. Microsoft's has all three.
  echo '#include <windows.h>'
  grep -rhE '^#include <[a-z_]+>' "$root/include" | sort -u
  printf '%s\n' '#undef min' '#undef max' '#define min(a, b) (((a) < (b)) ? (a) : (b))' \
    '#define max(a, b) (((a) > (b)) ? (a) : (b))' '#define small char'
  find "$root/include" -name '*.hpp' -printf '#include <%P>\n'
  # A user's `using namespace` must not make a name of Jostle's ambiguous.
  cat "$root/examples/first.cpp"
}

test_mingw() {
  require library mingw
  local compiler=x86_64-w64-mingw32-g++-posix highway
  local check=("$compiler" -std=c++20 -fsyntax-only -Wall -Wextra -Wno-missing-field-initializers -Werror
    -I "$root/include" -x c++)
  say "Compiling the public headers with MinGW, after <windows.h> and alone"
  print_windows_program | "${check[@]}" -
  find "$root/include" -name '*.hpp' -printf '%P\n' | xargs -P "$jobs" -I {} "${check[@]}" -include {} /dev/null

  say "Compiling the core library with MinGW"
  highway=$(c++ -M -x c++ - <<<'#include <hwy/base.h>' | grep -om 1 '[^ ]*/hwy/base\.h')
  mkdir "$home/highway"
  ln -s "${highway%/base.h}" "$home/highway/hwy"
  quietly configure_parent mingw -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER="$compiler" \
    -DHIGHWAY_TARGET=hwy::hwy -DHIGHWAY_HEADERS="$home/highway" -DJOSTLE_WITH_TBB=OFF \
    -DJOSTLE_WARNINGS_AS_ERRORS=ON
  quietly compile "$home/mingw" --target jostle
}
