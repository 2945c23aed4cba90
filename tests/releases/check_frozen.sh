#!/usr/bin/env bash
# Usage: check_frozen.sh FOLDER [--seal]
# Fails unless the folder's files are exactly those that its SHA256SUMS lists, each unchanged. --seal writes that
# list, for a folder that has none yet.
set -euo pipefail

checksums() {
  find . -type f ! -name SHA256SUMS ! -name '*.pyc' -print0 | LC_ALL=C sort -z | xargs -0 cmake -E sha256sum
}

cd "$1"
if [[ ${2:-} == --seal && ! -e SHA256SUMS ]]; then checksums >SHA256SUMS; fi
checksums | diff SHA256SUMS - || { echo "A frozen release is never edited. See tests/releases/README.md." && exit 1; }
