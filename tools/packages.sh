# The part of ./dev that installs packages.

packages_of() {
  case $1 in
    library) echo g++ cmake ninja-build libhwy-dev libtbb-dev ;;
    apps) echo libcli11-dev libfmt-dev libpng-dev ;;
    test) echo libgtest-dev libgmock-dev librapidcheck-dev ;;
    # Versions of clang-format disagree, so the project keeps to one.
    format) echo clang-format-14 ;;
    lint) echo clang-format-14 clang-tidy shellcheck ;;
    bench) echo libcli11-dev libfmt-dev libnanoflann-dev libcgal-dev libboost-dev libchipmunk-dev libbox2d-dev ;;
    full) echo clang ;;
  esac
}

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) =~ ^installed ]]; }

install_packages() {
  local package missing=() sudo=()
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "as root, run: apt-get install ${missing[*]}"
    sudo=(sudo)
  fi
  say "Installing ${missing[*]}"
  # One unreachable source need not stop the installation.
  "${sudo[@]}" apt-get update -qq >&2 || say "apt-get update failed; using the package lists as they are"
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Ubuntu 22.04 has no Highway that is new enough, so there one is built beside the build directory.
provide_highway() {
  local home="$build-highway"
  if [[ ! -e $home/installed ]]; then
    say "Building Highway, as this system has none from 1.0.3 on"
    install_packages git ca-certificates
    [[ -d $home/source ]] ||
      git -c advice.detachedHead=false clone -q --depth 1 --branch 1.0.7 \
        https://github.com/google/highway.git "$home/source"
    quietly cmake -S "$home/source" -B "$home/build" -G Ninja -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF \
      -DHWY_ENABLE_CONTRIB=OFF -DHWY_ENABLE_EXAMPLES=OFF -DHWY_ENABLE_TESTS=OFF \
      -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_INSTALL_PREFIX="$home/prefix"
    compile "$home/build" --target install
    touch "$home/installed"
  fi
  export CMAKE_PREFIX_PATH="$home/prefix${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}"
}

has_recent_highway() {
  is_installed libhwy-dev &&
    dpkg --compare-versions "$(dpkg-query -W -f '${Version}\n' libhwy-dev | head -n 1)" ge 1.0.3
}

# Installs what is missing from the named groups of packages.
require() {
  local group package packages=() others=()
  for group in "$@"; do read -ra others <<<"$(packages_of "$group")" && packages+=("${others[@]}"); done
  if ! command -v apt-get >/dev/null; then
    say "There is no apt-get here. Install your system's equivalents of: ${packages[*]}"
    return
  fi
  others=()
  for package in "${packages[@]}"; do [[ $package == libhwy-dev ]] || others+=("$package"); done
  install_packages "${others[@]}"
  if [[ " $* " == *" library "* ]] && ! has_recent_highway; then
    install_packages libhwy-dev || say "libhwy-dev could not be installed"
    has_recent_highway || provide_highway
  fi
}
