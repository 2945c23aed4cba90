# The part of ./dev that installs packages.

packages_of() {
  case $1 in
    library) echo g++ cmake ninja-build libhwy-dev libtbb-dev ;;
    apps)
      echo libcli11-dev libfast-float-dev libfmt-dev libpng-dev libgif-dev libtomlplusplus-dev \
        libpugixml-dev nlohmann-json3-dev zlib1g-dev libzstd-dev libsdl2-dev libimgui-dev pkg-config \
        libgeographiclib-dev
      ;;
    python) echo python3-dev python3-venv ;;
    test) echo libgtest-dev libgmock-dev ;;
    lint) echo "$(tidy_package)" shellcheck ;;
    bench) echo libcli11-dev libfmt-dev libnanoflann-dev libcgal-dev libboost-dev libchipmunk-dev libbox2d-dev ;;
    fuzz) echo clang libclang-rt-dev llvm ;;
    full) echo clang chromium xvfb xauth xdotool ;;
    clang) echo clang git ;;
    cpack) echo dpkg-dev file ;;
    debootstrap) echo debootstrap ;;
    mingw) echo g++-mingw-w64-x86-64-posix git ;;
    love) echo love luajit libgl1-mesa-dri libgl1 xvfb xauth ;;
    lua) echo lua-check ;;
    xvfb) echo xvfb xauth ;;
    site) echo doxygen ;;
    wheel) echo patchelf ;;
    arm) echo g++-aarch64-linux-gnu qemu-user ;;
    x86) echo g++-i686-linux-gnu ;;
  esac
}

# This version skips the system headers, which halves its time. Any from 14 on will do.
tidy_package() {
  if apt-cache show clang-tidy-22 >/dev/null 2>&1; then echo clang-tidy-22; else echo clang-tidy; fi
}

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) =~ ^installed ]]; }

can_install() { ((EUID == 0)) || { command -v sudo >/dev/null && sudo true; }; }

# install_packages PACKAGE...: those in `afterwards` are not installed now, but are named if root must be asked.
install_packages() {
  local package missing=() sudo=()
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]} > 0)) || return 0
  if ! can_install; then
    say "Some packages are missing, and you cannot install them with sudo. As root, run this; then try again:"
    echo "  apt-get update && apt-get install --no-install-recommends" "${missing[@]}" "${afterwards[@]}" >&2
    exit 1
  fi
  ((EUID == 0)) || sudo=(sudo)
  say "Installing ${missing[*]}"
  # One unreachable source need not stop the installation.
  "${sudo[@]}" apt-get update -qq >&2 || say "apt-get update failed; using the package lists as they are"
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# A bare image has no lists, and so cannot say which versions there are.
fetch_missing_package_lists() {
  if ((EUID == 0)) && command -v apt-get >/dev/null && ! compgen -G '/var/lib/apt/lists/*_Packages*' >/dev/null; then
    apt-get update -qq >&2 || say "apt-get update failed"
  fi
}

has_recent_highway() {
  is_installed libhwy-dev &&
    dpkg --compare-versions "$(dpkg-query -W -f '${Version}\n' libhwy-dev | head -n 1)" ge 1.0.3
}

# Whether CMake finds a Highway that is new enough, such as one that the user built.
cmake_finds_highway() {
  local probe extra status=0
  probe=$(mktemp -d)
  printf '%s\n' 'cmake_minimum_required(VERSION 3.22)' 'project(probe CXX)' \
    'find_package(hwy 1.0.3 CONFIG REQUIRED)' >"$probe/CMakeLists.txt"
  read -ra extra <<<"${CMAKE_ARGS:-}"
  cmake -S "$probe" -B "$probe/build" -G Ninja "${extra[@]}" >/dev/null 2>&1 || status=$?
  rm -rf "$probe"
  return "$status"
}

# Ubuntu 22.04 has no Highway that is new enough.
require_highway() {
  if has_recent_highway || cmake_finds_highway; then return; fi
  install_packages libhwy-dev || say "libhwy-dev could not be installed"
  has_recent_highway && return
  say "Jostle needs Highway 1.0.3 or later, which is libhwy-dev from Debian 12 and Ubuntu 24.04 on."
  fail "Install it from https://github.com/google/highway, and add its prefix to CMAKE_PREFIX_PATH."
}

# Installs what is missing from the named groups of packages.
require() {
  local group package packages=() others=() afterwards=()
  if [[ " $* " == *" lint "* ]]; then fetch_missing_package_lists; fi
  for group in "$@"; do read -ra others <<<"$(packages_of "$group")" && packages+=("${others[@]}"); done
  if ! command -v apt-get >/dev/null; then
    say "There is no apt-get here. Install your system's equivalents of: ${packages[*]}"
    return
  fi
  others=()
  for package in "${packages[@]}"; do [[ $package == libhwy-dev ]] || others+=("$package"); done
  if [[ " $* " == *" library "* ]] && ! is_installed libhwy-dev; then afterwards=(libhwy-dev); fi
  install_packages "${others[@]}"
  afterwards=()
  if [[ " $* " == *" library "* ]]; then require_highway; fi
}
