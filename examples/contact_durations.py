"""Who touched whom, and for how long, in a table of trajectories.

Each line of the table starts with id, frame, x and y, between spaces or tabs, and # starts a comment. The
Jülich pedestrian data archive has its files in this form.
"""

import argparse

import pandas as pd

import jostle


def touches(tracks: pd.DataFrame, radius: float) -> pd.DataFrame:
    """A row for each two people who overlap in a frame. Sorting makes src the lower id."""
    tracks = tracks.sort_values("id")
    return pd.DataFrame(jostle.pair_details(tracks[["x", "y"]], radius, by=tracks["frame"], ids=tracks["id"]))


def contacts(touching: pd.DataFrame, frame_rate: float) -> pd.DataFrame:
    """A row for each unbroken run of frames in which a pair touches."""
    touching = touching.sort_values(["src", "dst", "frame"])
    begins = touching.groupby(["src", "dst"])["frame"].diff() != 1
    runs = touching.groupby(["src", "dst", begins.cumsum().rename("contact")])["frame"]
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
