name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    name: Linux, ${{ matrix.command }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        command: [.ci/run, ./dev test --platforms windows]
    steps:
      # Without git, the next step would download the files and leave out the repository.
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      # The lint takes TypeScript and Biome from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        if: matrix.command == '.ci/run'
        with:
          init-shell: none
      - run: ${{ matrix.command }}

  # The library's tests hold pinned hashes, so these also check that each compiler gives the same bits.
  vcpkg:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: MSVC, os: windows-2022, options: "" }
          - { name: clang-cl, os: windows-2022, options: -T ClangCL }
          - { name: macOS, os: macos-15, options: "" }
    defaults:
      run:
        shell: bash
    env:
      VCPKG_ROOT: ${{ github.workspace }}/build-vcpkg
      VCPKG_BINARY_SOURCES: clear;files,${{ github.workspace }}/build-vcpkg-cache,readwrite
      CMAKE_BUILD_PARALLEL_LEVEL: 4
    steps:
      - uses: actions/checkout@v4
      # vcpkg looks up the manifest's baseline in its history.
      - uses: actions/checkout@v4
        with:
          repository: microsoft/vcpkg
          path: build-vcpkg
          fetch-depth: 0
      - uses: actions/cache@v4
        with:
          path: build-vcpkg-cache
          key: vcpkg-${{ matrix.name }}-${{ hashFiles('vcpkg.json') }}
      - name: Test the library
        run: |
          cmake --preset vcpkg-tests ${{ matrix.options }}
          cmake --build --preset vcpkg-tests
          ctest --preset vcpkg-tests --parallel 4
      - name: Build and run the program
        run: |
          cmake --preset vcpkg-program ${{ matrix.options }}
          cmake --build --preset vcpkg-program
          PATH=$PWD/build-vcpkg-program/Release:$PWD/build-vcpkg-program:$PATH
          jostle zombies --headless --steps 100 --out results
