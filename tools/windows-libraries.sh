# The part of ./dev that builds Jostle's dependencies for Windows. Debian has few of them for MinGW, so they are
# built once from its source packages, as static libraries.

windows_libraries=$build-windows/libraries
windows_prefix=$windows_libraries/prefix
for_mingw=(--toolchain "$root/cmake/windows/MinGW.cmake" -DCMAKE_FIND_ROOT_PATH="$windows_prefix" -DCMAKE_PREFIX_PATH=/)

# The source packages that end up in the program.
windows_sources=(highway onetbb libpng1.6 libzstd pugixml geographiclib fmtlib giflib imgui libsdl2)
# These need no building: zlib is packaged for MinGW, and the others are headers.
windows_ready_made=(libz-mingw-w64-dev libcli11-dev libfast-float-dev nlohmann-json3-dev libtomlplusplus-dev)

# Runs apt-get on the source packages of the archives that this system's compiler comes from. Its lists are kept
# apart from the system's, so it needs neither root nor deb-src lines.
apt_get_sources() {
  local state=$windows_libraries/apt
  local apt=(apt-get -qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state/cache")
  if [[ -z ${has_source_lists:-} ]]; then
    mkdir -p "$state/lists/partial" "$state/cache"
    fetch_missing_package_lists
    # shellcheck disable=SC2016 # These are apt's variables.
    apt-get indextargets --format '$(ORIGIN) deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' |
      sed -nE 's/^(Debian|Ubuntu) //p' | sort -u >"$state/sources.list"
    [[ -s $state/sources.list ]] || fail "apt knows no archive of Debian's or Ubuntu's; run apt-get update"
    quietly "${apt[@]}" update || fail "the lists of source packages could not be fetched"
    has_source_lists=1
  fi
  quietly "${apt[@]}" "$@"
}

# install_with_cmake PROJECT [ARGUMENT...]: builds in the folder `work`, and only `target` if that is set.
install_with_cmake() {
  quietly cmake -S "$1" -B "$work/build" -G Ninja "${for_mingw[@]}" -DCMAKE_INSTALL_PREFIX="$windows_prefix" \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG" -DBUILD_SHARED_LIBS=OFF \
    -DBUILD_TESTING=OFF "${@:2}"
  quietly compile "$work/build" --target "${target:-all}"
  quietly cmake --install "$work/build"
}

# install_files NAME FOLDER SOURCES HEADERS
install_files() { install_with_cmake "$root/cmake/windows" -DNAME="$1" -DFOLDER="$2" -DSOURCES="$3" -DHEADERS="$4"; }

# install_source PACKAGE FOLDER: builds no more of each than Jostle uses.
install_source() {
  case $1 in
    highway) install_with_cmake "$2" -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF ;;
    onetbb) install_with_cmake "$2" -DTBB_{TEST,STRICT,ENABLE_IPO}=OFF -DTBBMALLOC_BUILD=OFF \
      -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON ;;
    libpng1.6) install_with_cmake "$2" -DPNG_{SHARED,EXECUTABLES,TOOLS,TESTS}=OFF ;;
    libzstd) install_with_cmake "$2/build/cmake" -DZSTD_BUILD_{PROGRAMS,SHARED}=OFF \
      -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF ;;
    geographiclib)
      target=GeographicLib_STATIC install_with_cmake "$2" -D{BINDIR,SBINDIR,MANDIR,DOCDIR,EXAMPLEDIR,CMAKEDIR,PKGDIR}=
      ;;
    fmtlib) install_with_cmake "$2" -DFMT_{DOC,TEST}=OFF ;;
    giflib) install_files gif "$2" \
      'dgif_lib.c;egif_lib.c;gif_err.c;gif_hash.c;gifalloc.c;openbsd-reallocarray.c' gif_lib.h ;;
    imgui) install_files imgui "$2" "$(cd "$2" && printf '%s;' imgui*.cpp)" 'imgui.h;imconfig.h;imgui_internal.h' ;;
    libsdl2) install_with_cmake "$2" -DSDL_{SHARED,TEST,AUDIO,JOYSTICK,HAPTIC,HIDAPI,SENSOR,POWER,VULKAN,OPENGLES}=OFF ;;
    googletest) install_with_cmake "$2" -DBUILD_GMOCK=OFF -DCMAKE_CXX_FLAGS_RELEASE=-O1 ;;
    *) install_with_cmake "$2" ;;
  esac
}

# Copies a package's files to the prefix, where the compiler finds them without Linux's headers or zlib's DLL.
copy_ready_made() {
  local file
  [[ ! -e $windows_prefix/licenses/$1.txt ]] || return 0
  while read -r file; do
    [[ -f $file && $file =~ ^/usr/(x86_64-w64-mingw32/)?(include/.*|(lib|share)/cmake/.*|lib/libz\.a)$ ]] || continue
    install -D -m 644 "$file" "$windows_prefix/${BASH_REMATCH[2]}"
  done < <(dpkg-query -L "$1")
  install -D -m 644 "/usr/share/doc/$1/copyright" "$windows_prefix/licenses/$1.txt"
}

# Debian 12's MinGW reads a string as Latin-1 when it makes a path of it, though it writes paths as UTF-8 (GCC's
# bug 95048). A copy of the header that reads UTF-8 takes its place. Later versions need none.
mend_path_header() {
  local header mended=$windows_prefix/include/bits/fs_path.h
  local faulty='struct _UCvt : std::codecvt<wchar_t, char, std::mbstate_t>'
  header=$(x86_64-w64-mingw32-g++-posix -print-file-name=include/c++/bits/fs_path.h)
  if [[ -e $mended ]] || ! grep -qsF "$faulty" "$header"; then return; fi
  mkdir -p "${mended%/*}"
  sed "s/$faulty/struct _UCvt : std::codecvt_utf8_utf16<wchar_t>/" "$header" >"$mended"
}

# require_windows_libraries PACKAGE...: a package's licence is installed last, and so marks it as done.
require_windows_libraries() {
  local package work folder has_source_lists=
  mend_path_header
  for package in "${windows_ready_made[@]}"; do copy_ready_made "$package"; done
  for package in "$@"; do
    [[ ! -e $windows_prefix/licenses/$package.txt ]] || continue
    say "Building $package for Windows"
    work=$windows_libraries/$package
    rm -rf "$work"
    mkdir -p "$work" "$windows_prefix/licenses"
    pushd "$work" >/dev/null || exit
    apt_get_sources source --only-source "$package"
    popd >/dev/null || exit
    folder=$(dirname "$work"/*/debian)
    install_source "$package" "$folder"
    cp "$folder/debian/copyright" "$windows_prefix/licenses/$package.txt"
    rm -rf "$work"
  done
}
