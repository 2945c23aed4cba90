"""Who touched whom, and for how long, in a table of trajectories.

Each line of the table starts with id, frame, x and y, between spaces or tabs, and # starts a comment. The
Jülich pedestrian data archive has its files in this form.

Frame numbers need not be consecutive: the table may keep only every fifth frame, or lack some. Each recorded
frame counts until the next one, unless the recording breaks off there.
"""

import argparse

import pandas as pd

import jostle

LONGEST_STEP = 2
"""In usual steps between frames. One dropped frame does not end a contact, but a longer break does."""


def touches(tracks: pd.DataFrame, radius: float) -> pd.DataFrame:
    """A row for each two people who overlap in a frame. Sorting makes src the lower id."""
    tracks = tracks.sort_values("id")
    return pd.DataFrame(jostle.pair_details(tracks[["x", "y"]], radius, by=tracks["frame"], ids=tracks["id"]))


def timeline(tracks: pd.DataFrame) -> pd.DataFrame:
    """A row for each recorded frame: how many frame numbers it stands for, and the frame that it follows."""
    frames = tracks["frame"].drop_duplicates().sort_values()
    steps = frames.diff()
    usual = steps.quantile(0.5, interpolation="lower") if len(frames) > 1 else 1
    steps = steps.where(steps <= LONGEST_STEP * usual)
    follows = frames.shift().where(steps.notna())
    return pd.DataFrame({"frame": frames, "span": steps.shift(-1).fillna(usual), "follows": follows})


def contacts(touching: pd.DataFrame, recorded: pd.DataFrame, frame_rate: float) -> pd.DataFrame:
    """A row for each unbroken run of recorded frames in which a pair touches."""
    touching = touching.merge(recorded, on="frame").sort_values(["src", "dst", "frame"])
    begins = touching.groupby(["src", "dst"])["frame"].shift() != touching["follows"]
    runs = touching.groupby(["src", "dst", begins.cumsum().rename("contact")])
    table = runs.agg(first_frame=("frame", "min"), frames=("frame", "size"), seconds=("span", "sum"))
    return table.assign(seconds=table["seconds"] / frame_rate).reset_index().drop(columns="contact")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table")
    parser.add_argument("--radius", type=float, default=0.2, help="of a person (default: 0.2)")
    parser.add_argument("--frame-rate", type=float, default=25, help="frame numbers a second (default: 25)")
    parser.add_argument("--out", help="a CSV file for every contact")
    options = parser.parse_args()

    names = ["id", "frame", "x", "y"]
    tracks = pd.read_csv(options.table, sep=r"\s+", comment="#", header=None, usecols=range(4), names=names)
    table = contacts(touches(tracks, options.radius), timeline(tracks), options.frame_rate)
    print(f"{len(table)} contacts, over {table['frames'].sum()} frames in all. The longest:")
    print(table.nlargest(5, "seconds").to_string(index=False))
    if options.out:
        table.to_csv(options.out, index=False)
