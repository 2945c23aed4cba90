"""Functions for sweeps, in a module that any worker can import."""

import os
import signal
import threading
import time

import jostle


def invasion(kill_rate, seed):
    run = jostle.zombies(
        map="field", width=12, height=12, humans=50, zombies=3, steps=50, kill_rate=kill_rate, seed=seed
    )
    return {"humans": int(run.counts["humans"][-1]), "hash": run.hash}


def accident(kind, seed):
    if kind == "death":
        os._exit(3)
    return threading.Lock() if kind == "unpicklable" else seed


def interrupt(parent, seed):
    """The third run presses Ctrl-C, and does not finish in time."""
    if seed == 3:
        os.kill(parent, signal.SIGINT)
        time.sleep(1)
    return seed


def append(items, seed):
    items.append(seed)
    return {"items": items}
