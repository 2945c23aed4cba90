"""Who touched whom, and for how long, in a table of trajectories.

Each line of the table starts with id, frame, x and y, between spaces or tabs, and # starts a comment. The
Jülich pedestrian data archive has its files in this form.
"""

import argparse

import numpy as np
import pandas as pd

import jostle


def touches(tracks: pd.DataFrame, radius: float) -> pd.DataFrame:
    """A row of a, b and frame for each two people who overlap in a frame."""
    found = []
    for frame, people in tracks.groupby("frame"):
        ids = np.sort(people["id"].to_numpy()[jostle.pairs(people[["x", "y"]], radius)], axis=1)
        found.append(np.column_stack([ids, np.full(len(ids), frame)]))
    return pd.DataFrame(np.concatenate(found), columns=["a", "b", "frame"])


def contacts(touching: pd.DataFrame, frame_rate: float) -> pd.DataFrame:
    """A row for each unbroken run of frames in which a pair touches."""
    touching = touching.sort_values(["a", "b", "frame"])
    begins = touching.groupby(["a", "b"])["frame"].diff() != 1
    runs = touching.groupby(["a", "b", begins.cumsum().rename("contact")])["frame"]
    table = runs.agg(first_frame="min", frames="size").reset_index().drop(columns="contact")
    return table.assign(seconds=table["frames"] / frame_rate)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table")
    parser.add_argument("--radius", type=float, default=0.2, help="of a person (default: 0.2)")
    parser.add_argument("--frame-rate", type=float, default=25, help="frames per second (default: 25)")
    parser.add_argument("--out", help="a CSV file for every contact")
    options = parser.parse_args()

    names = ["id", "frame", "x", "y"]
    tracks = pd.read_csv(options.table, sep=r"\s+", comment="#", header=None, usecols=range(4), names=names)
    table = contacts(touches(tracks, options.radius), options.frame_rate)
    print(f"{len(table)} contacts, over {table['frames'].sum()} frames in all. The longest:")
    print(table.nlargest(5, "seconds").to_string(index=False))
    if options.out:
        table.to_csv(options.out, index=False)
