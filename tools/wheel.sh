# The part of ./dev that makes the manylinux wheel, and tries it.

# package_wheel FOLDER: prints the path of the wheel. auditwheel gives each library that it copies in a name of its
# own, and chooses the oldest tag that the symbols of this system's libraries allow.
package_wheel() {
  [[ $(uname) == Linux ]] || fail "a manylinux wheel must be made on Linux; here, run pip wheel ."
  require library apps wheel
  require_python native wheel
  local tree=$build-wheel wheel
  rm -rf "$tree/plain" "$tree/repaired"
  say "Building the wheel"
  CMAKE_BUILD_PARALLEL_LEVEL=$jobs quietly "$venv/bin/python" -m pip wheel "$root" --no-deps --no-build-isolation \
    --wheel-dir "$tree/plain" --config-settings build-dir="$tree/cmake" \
    --config-settings cmake.define.JOSTLE_UNITY_BUILD="${JOSTLE_UNITY:-ON}" \
    --config-settings cmake.define.JOSTLE_WHEEL_LIBRARIES=OFF
  quietly "$venv/bin/auditwheel" repair --wheel-dir "$tree/repaired" "$tree"/plain/*.whl
  wheel=$(basename "$tree"/repaired/*.whl)
  mkdir -p "$1"
  cp "$tree/repaired/$wheel" "$1"
  echo "$1/$wheel"
}

# check_wheel_libraries PACKAGE: auditwheel puts libtbb.so.12 beside the package as libtbb-1a2b3c4d.so.12.8.
check_wheel_libraries() {
  local file name
  [[ ! -e $1/lib ]] || fail "the wheel has libraries under their system names"
  for file in "$1.libs"/*; do
    [[ ${file##*/} =~ ^(lib.+)-[0-9a-f]{8}\.so ]] || fail "$file has no name of its own"
    name=${BASH_REMATCH[1]}
    compgen -G "$1/licenses/$name.so*.txt" >/dev/null || fail "the wheel lacks the licence of $name"
  done
}

# Tries the wheel in the folder `home`: alone, and then beside Numba on a oneTBB of its own.
# shellcheck disable=SC2031 # The `home` of the trials for Windows is another variable.
test_wheel() {
  local wheel first
  wheel=$(package_wheel "$home/dist")
  try_install "$home" "$wheel"
  check_wheel_libraries "$home"/venv/lib/*/site-packages/jostle
  say "Running ${wheel##*/} beside Numba"
  quietly "$home/venv/bin/python" -m pip install --no-compile numba tbb
  for first in jostle numba; do
    # Numba finds the oneTBB that pip installed only through this path.
    LD_LIBRARY_PATH=$home/venv/lib "$home/venv/bin/python" -I "$root/tests/package/beside_numba.py" "$first"
  done
}
