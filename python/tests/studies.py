"""Functions for sweeps, in a module that any worker can import."""

import os

import jostle


def invasion(kill_rate, seed):
    run = jostle.zombies(
        map="field", width=12, height=12, humans=50, zombies=3, steps=50, kill_rate=kill_rate, seed=seed
    )
    return {"humans": int(run.counts["humans"][-1]), "hash": run.hash}


def accident(kind, seed):
    if kind == "death":
        os._exit(3)
    return (lambda: seed) if kind == "unpicklable" else seed


def append(items, seed):
    items.append(seed)
    return {"items": items}
