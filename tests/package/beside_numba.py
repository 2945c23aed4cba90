"""Runs Jostle and Numba in one process, each on its own oneTBB. The argument says which starts first."""

import os
import sys
from pathlib import Path

import numpy as np

POINTS = np.random.default_rng(1).uniform(0, 100, (20_000, 2))
REACH = 0.5


def count_with_jostle() -> int:
    import jostle

    return jostle.count_pairs(POINTS, within=REACH, threads=2)


def count_with_numba() -> int:
    os.environ["NUMBA_THREADING_LAYER"] = "tbb"
    import numba

    @numba.njit(parallel=True)
    def count(xy: np.ndarray) -> int:
        total = 0
        for i in numba.prange(len(xy)):
            for j in range(i):
                total += (xy[i, 0] - xy[j, 0]) ** 2 + (xy[i, 1] - xy[j, 1]) ** 2 < REACH**2
        return total

    total = count(POINTS)
    assert numba.threading_layer() == "tbb"
    return total


def loaded_copies_of_tbb() -> set[Path]:
    files = {Path(line.split(maxsplit=5)[-1]) for line in Path("/proc/self/maps").read_text().splitlines()}
    return {file for file in files if file.name.startswith(("libtbb.", "libtbb-"))}


def main() -> None:
    orders = {"jostle": [count_with_jostle, count_with_numba], "numba": [count_with_numba, count_with_jostle]}
    counts = [count() for count in orders[sys.argv[1]] * 2]
    assert counts[0] > 0 and len(set(counts)) == 1, counts
    copies = loaded_copies_of_tbb()
    assert sorted(file.parent.name for file in copies) == ["jostle.libs", "lib"], copies
    print(f"With {sys.argv[1]} first, both find {counts[0]} pairs on", *sorted(file.name for file in copies))


if __name__ == "__main__":
    main()
