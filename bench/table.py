"""Times reading a CSV file beside pandas.read_csv: from the file's name to three columns of numbers."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

COLUMNS = ["x", "y", "r"]
# How each file is written. pandas is told the delimiter and the decimal mark; Jostle works them out.
FILES = {
    "17 digits": ({}, {}),
    "3 decimals": ({"float_format": "%.3f"}, {}),
    "whole numbers": ({"float_format": "%.0f"}, {}),
    "decimal commas, CRLF": (
        {"float_format": "%.3f", "lineterminator": "\r\n"},
        {"sep": ";", "decimal": ","},
    ),
}


def read_with_jostle(program, path):
    """The seconds on the clock and of the processor, and the columns' sums, as does the next."""
    figures = [float(word) for word in subprocess.check_output([program, path, *COLUMNS]).split()]
    return figures[:2], figures[2:]


def read_with_pandas(path, dialect):
    start, processor_start = time.perf_counter(), time.process_time()
    table = pd.read_csv(path, usecols=COLUMNS, dtype=float, **dialect)
    return [time.perf_counter() - start, time.process_time() - processor_start], table.sum().tolist()


def compare(program, name, path, dialect, repeats):
    ours, theirs = [], []
    for _ in range(repeats):  # In turns, so that both meet the same load.
        ours.append(read_with_jostle(program, path))
        theirs.append(read_with_pandas(path, dialect))
    if not np.allclose(ours[0][1], theirs[0][1], rtol=1e-10, atol=0):
        sys.exit("FAILED: they read different numbers")
    best_ours, best_theirs = (1000 * np.min([times for times, _ in runs], axis=0) for runs in (ours, theirs))
    cells = "".join(f"{a:9.0f}{b:8.0f}{b / a:6.1f}x" for a, b in zip(best_ours, best_theirs, strict=True))
    print(f"{name:<22}{path.stat().st_size / 1e6:4.0f}{cells}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="./dev bench table", description=__doc__)
    parser.add_argument("program", help=argparse.SUPPRESS)
    parser.add_argument("--rows", type=int, default=1_000_000, help="default: 1000000")
    parser.add_argument("--repeats", type=int, default=7, help="the best of these counts (default: 7)")
    options = parser.parse_args()
    if min(options.rows, options.repeats) < 1:
        parser.error("--rows and --repeats must be at least 1")
    numbers = np.random.default_rng(1).uniform(0, [1400, 1400, 5], (options.rows, 3))
    circles = pd.DataFrame(numbers, columns=COLUMNS).rename_axis("id")
    print(f"{options.rows} rows of id, x, y and r; pandas {pd.__version__}; best of {options.repeats}, in ms")
    print(f"{'':26}{'On the clock':>24}{'Processor time':>24}")
    print(f"{'File':<22}{'MB':>4}" + f"{'Jostle':>9}{'pandas':>8}{'Ratio':>7}" * 2)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "circles.csv"
        for name, (style, dialect) in FILES.items():
            circles.to_csv(path, **style, **dialect)
            compare(options.program, name, path, dialect, options.repeats)
