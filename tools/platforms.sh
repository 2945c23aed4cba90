# The part of ./dev that runs the tests on other platforms, and compares their bits. A platform NAME has a
# function test_NAME, which builds in "$build-NAME" and runs the quick tests, and one run_on_NAME.

# The frames that each platform plays in the relay. Piles have fallen asleep and been woken within two legs.
relay_leg=60
# The first version of libc++ that has the algorithms of std::ranges.
oldest_libcxx=16

# unpack_packages FOLDER ARCHITECTURE PACKAGE...: unpacks Debian packages there, without what they depend on.
# Installing them instead would add an architecture to the system, or replace its libc++.
unpack_packages() (
  local folder=$1 architecture=$2 package
  shift 2
  [[ -e $folder/unpacked && $(<"$folder/unpacked") == "$*" ]] && return
  command -v apt-get >/dev/null || fail "the tests for $architecture need Debian's packages, and there is no apt-get here"
  say "Unpacking $* for $architecture into $folder"
  rm -rf "$folder"
  mkdir -p "$folder/apt/lists/partial"
  cd "$folder/apt" || exit
  local apt=(apt-get -qq -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o Dir::State::Status=/dev/null
    -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture" -o APT::Sandbox::User=root)
  # One unreachable source need not stop the download.
  "${apt[@]}" update >update.log 2>&1 || true
  quietly "${apt[@]}" download "$@" ||
    fail "apt's sources must serve $architecture (Ubuntu keeps arm64 in its ports archive). $(<update.log)"
  for package in ./*.deb; do dpkg-deb --extract "$package" "$folder"; done
  rm -rf "$folder/apt"
  echo "$*" >"$folder/unpacked"
)

# test_cross NAME ARCHITECTURE PROCESSOR EMULATOR: the emulator is a list for CMake.
test_cross() {
  local libraries="$build-$1/libraries" triplet=$3-linux-gnu
  unpack_packages "$libraries" "$2" libhwy-dev "$(highway_runtime)" libtbb-dev libtbb12 libtbbmalloc2 libtbbbind-2-5 \
    libgtest-dev libgmock-dev
  test_variant "$1" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR="$3" -DCMAKE_CROSSCOMPILING_EMULATOR="$4" \
    -DCMAKE_C_COMPILER="$triplet-gcc" -DCMAKE_CXX_COMPILER="$triplet-g++" \
    -DCMAKE_FIND_ROOT_PATH="$libraries" -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY
}

# The package's name changes from one release of Debian to the next.
highway_runtime() { apt-cache depends libhwy-dev | sed -n 's/.*Depends: \(libhwy.*\)/\1/p'; }

# The cross compiler's own loader and C library run the programs, so the system needs neither.
on_arm=(qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu
  -E "LD_LIBRARY_PATH=/usr/aarch64-linux-gnu/lib:$build-arm/libraries/usr/lib/aarch64-linux-gnu")
on_x86=(/usr/i686-linux-gnu/lib/ld-linux.so.2 --library-path
  "/usr/i686-linux-gnu/lib:$build-x86/libraries/usr/lib/i386-linux-gnu")

as_cmake_list() { (IFS=';' && echo "$*"); }

# QEMU logs the name of each function that it enters, and Highway puts a kernel's target in its name.
check_neon_is_used() {
  local log=$build-arm/functions.log targets
  QEMU_LOG=in_asm QEMU_LOG_FILENAME=$log run_on_arm "$build-arm/tests/platforms/jostle_relay" 2 >/dev/null
  targets=$(grep '^IN:' "$log" | grep -oE 'N_(NEON|SVE|EMU128|SCALAR)' | sort -u | xargs) || true
  rm "$log"
  [[ $targets == N_NEON ]] || fail "the kernels should run on NEON alone, but ran on: ${targets:-nothing known}"
  say "The kernels ran on NEON"
}

test_arm() {
  require library arm
  test_cross arm arm64 aarch64 "$(as_cmake_list "${on_arm[@]}")"
  check_neon_is_used
}
run_on_arm() { "${on_arm[@]}" "$@"; }

test_x86() {
  require library x86
  test_cross x86 i386 i686 "$(as_cmake_list "${on_x86[@]}")"
}
run_on_x86() { "${on_x86[@]}" "$@"; }

# Debian's builds of GoogleTest and oneTBB are for libstdc++, so the one is rebuilt and the other left out.
test_libcxx() {
  require library test clang
  local libraries="$build-libcxx/libraries" version
  version=$(clang++ -dumpversion | cut -d . -f 1)
  ((version >= oldest_libcxx)) || version=$oldest_libcxx
  unpack_packages "$libraries" "$(dpkg --print-architecture)" {libc++,libc++abi,libunwind}-"$version"-dev \
    {libc++1,libc++abi1,libunwind}-"$version"
  local llvm="$libraries/usr/lib/llvm-$version"
  # With these two macros, libc++ shuffles what it is about to sort, so any result that rests on a tie changes.
  local shuffle=-D_LIBCPP_DEBUG_RANDOMIZE_UNSPECIFIED_STABILITY
  local with_libcxx=(-DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++
    -DCMAKE_CXX_FLAGS="-nostdinc++ -isystem $llvm/include/c++/v1 $shuffle ${shuffle}_SEED=1 $(flag_for_fewer_kernels)"
    -DCMAKE_EXE_LINKER_FLAGS="-stdlib=libc++ -Qunused-arguments -L$llvm/lib -Wl,--disable-new-dtags,-rpath,$llvm/lib")
  quietly cmake -S /usr/src/googletest -B "$libraries/googletest" -G Ninja -DBUILD_GMOCK=OFF \
    -DCMAKE_INSTALL_PREFIX="$libraries/usr" "${with_libcxx[@]}"
  quietly compile "$libraries/googletest" --target install
  test_variant libcxx -DJOSTLE_WITH_TBB=OFF -DJOSTLE_BUILD_C=OFF -DGTest_ROOT="$libraries/usr" "${with_libcxx[@]}"
}
run_on_libcxx() { "$@"; }

# relay_on NAME ARGUMENT...: runs the relay that was built for that platform. Windows ends its lines with \r.
relay_on() {
  local program=("$build-$1"/tests/platforms/jostle_relay{.exe,.js,.mjs,}) file
  for file in "${program[@]}"; do
    [[ -f $file ]] || continue
    "run_on_$1" "$file" "${@:2}" | tr -d '\r'
    return
  done
  fail "$build-$1 has no jostle_relay"
}

# expect_same_bits DEED WANTED FOUND
expect_same_bits() {
  [[ $2 == "$3" ]] && return
  diff <(echo "$2") <(echo "$3") >&2 || true
  fail "$1 did not give the bits of this machine (<). The columns are scene, frame, hash, reports and snapshots."
}

# run_relay NAME...: each platform plays alone from the start. Then each takes up the games that the last one
# saved, and this machine plays the first and the last leg.
run_relay() (
  configure "$build" -DBUILD_TESTING=ON -DJOSTLE_TEST_FLAGS=-O0
  compile "$build" --target jostle_relay
  local native="$build/tests/platforms/jostle_relay" name last=native frames=$relay_leg alone found
  mkdir -p "$build/relay"
  cd "$build/relay" || exit
  alone=$("$native" $((4 * relay_leg)))
  "$native" "$relay_leg" native.relay >/dev/null
  for name in "$@"; do
    found=$(relay_on "$name" $((4 * relay_leg)))
    expect_same_bits "$name, playing alone," "$alone" "$found"
    frames=$((frames + relay_leg))
    found=$(relay_on "$name" "$relay_leg" "$name.relay" "$last.relay")
    expect_same_bits "$name, taking over from $last," "$("$native" "$frames")" "$found"
    last=$name
  done
  found=$("$native" "$relay_leg" last.relay "$last.relay")
  expect_same_bits "This machine, taking over from $last," "$("$native" $((frames + relay_leg)))" "$found"
  echo "$found"
  say "The relay through $* ended on the bits of one native run"
)

# test_platforms [PLATFORM...]
test_platforms() {
  local name names=()
  (($# > 0)) || set -- windows arm x86 libc++ web
  for name in "$@"; do
    case $name in
      windows | arm | x86) names+=("$name") ;;
      libc++) names+=(libcxx) ;;
      web) names+=(wasm) ;;
      *) fail "--platforms takes windows, arm, x86, libc++ or web, not '$name'" ;;
    esac
  done
  require library test
  for name in "${names[@]}"; do "test_$name"; done
  run_relay "${names[@]}"
}
