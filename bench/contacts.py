"""Times jostle.contacts on one thread, beside a cKDTree for each frame with pandas to join the pairs."""

import argparse
import sys
import time

import numpy as np
import pandas as pd
from scipy.spatial import cKDTree

import jostle

WITHIN = 1.5
"""In metres."""
AREA_PER_PERSON = 7
"""In square metres. Each person then has about one other within reach."""
STRIDE = 0.15
"""The deviation of a step along each axis, in metres."""


def random_walks(people: int, frames: int) -> pd.DataFrame:
    random = np.random.default_rng(1)
    starts = random.uniform(0, np.sqrt(AREA_PER_PERSON * people), (people, 2))
    xy = starts + random.normal(0, STRIDE, (frames, people, 2)).cumsum(axis=0)
    table = pd.DataFrame(xy.reshape(-1, 2), columns=["x", "y"])
    return table.assign(id=np.tile(np.arange(people), frames), frame=np.repeat(np.arange(frames), people))


def with_jostle(table: pd.DataFrame) -> pd.DataFrame:
    found = jostle.contacts(table[["x", "y"]], ids=table["id"], time=table["frame"], within=WITHIN, threads=1)
    return pd.DataFrame(found)


def with_scipy(table: pd.DataFrame) -> pd.DataFrame:
    """The tree has its fastest settings."""
    parts = []
    for frame, rows in table.groupby("frame"):
        xy, ids = rows[["x", "y"]].to_numpy(), rows["id"].to_numpy()
        tree = cKDTree(xy, balanced_tree=False, compact_nodes=False)
        i, j = tree.query_pairs(WITHIN, output_type="ndarray").T
        pair = {"src": np.minimum(ids[i], ids[j]), "dst": np.maximum(ids[i], ids[j])}
        parts.append(pd.DataFrame(pair | {"frame": frame, "gap": np.hypot(*(xy[i] - xy[j]).T)}))
    pairs = pd.concat(parts, ignore_index=True).sort_values(["src", "dst", "frame"])
    begins = (pairs["src"].diff() != 0) | (pairs["dst"].diff() != 0) | (pairs["frame"].diff() != 1)
    return pairs.groupby(begins.cumsum()).agg(
        src=("src", "first"),
        dst=("dst", "first"),
        start=("frame", "first"),
        end=("frame", "last"),
        least_gap=("gap", "min"),
    )


def check_same(ours: pd.DataFrame, theirs: pd.DataFrame) -> None:
    theirs = theirs.sort_values(["end", "src", "dst"])
    if len(ours) != len(theirs) or not np.allclose(ours[theirs.columns], theirs, rtol=1e-12, atol=0):
        sys.exit("FAILED: they found different meetings")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="./dev bench contacts", description=__doc__)
    parser.add_argument("--people", type=int, default=10_000, help="default: 10000")
    parser.add_argument("--frames", type=int, default=1000, help="default: 1000")
    parser.add_argument("--repeats", type=int, default=3, help="the best of these counts (default: 3)")
    options = parser.parse_args()
    if min(options.people, options.frames, options.repeats) < 1:
        parser.error("--people, --frames and --repeats must be at least 1")
    tracks = random_walks(options.people, options.frames)
    seconds: dict[str, list[float]] = {"Jostle": [], "cKDTree and pandas": []}
    for _ in range(options.repeats):  # In turns, so that both meet the same load.
        results = []
        for times, find in zip(seconds.values(), (with_jostle, with_scipy), strict=True):
            start = time.process_time()
            results.append(find(tracks))
            times.append(time.process_time() - start)
        check_same(*results)
    print(f"{len(tracks)} rows, {len(results[0])} meetings; processor time, best of {options.repeats}")
    for name, times in seconds.items():
        print(f"{name:<20}{min(times):8.3f} s{min(times) / min(seconds['Jostle']):7.1f}x")
