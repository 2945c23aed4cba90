"""A sweep takes any function, however Python starts its processes. Each program runs in a new interpreter."""

import subprocess
import sys

import pytest

# As in a notebook, the main module has no file from which a worker could import these.
NOTEBOOK = """
import dataclasses, multiprocessing, sys
import jostle

@dataclasses.dataclass
class Drop:
    height: float

GRAVITY = 10

def fall(drop, seed):
    world = jostle.World(gravity=(0, GRAVITY * seed))
    ball = world.add()
    world.step(0.1)
    return Drop(drop.height + round(world.velocity(ball).y))

multiprocessing.set_start_method(sys.argv[1])
for function in fall, lambda drop, seed: fall(drop, seed):
    done = jostle.sweep(function, {"drop": [Drop(5)]}, 2, processes=1)
    assert [run.result for run in done.runs] == [Drop(6), Drop(7)], done
"""

SCRIPT_WITH_A_LOCK = """
import multiprocessing, threading
import jostle

LOCK = threading.Lock()

def double(seed):
    with LOCK:
        return 2 * seed

if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    assert jostle.sweep(double, {}, [4]).runs[0].result == 8
"""

SCRIPT_WITH_NO_GUARD = """
import multiprocessing
import jostle

scene = jostle.Scene()  # It has no pickle, so only a fork can pass it on.
scene.add("ball")
assert jostle.sweep(lambda seed: len(scene) + seed, {}, [4]).runs[0].result == 5
multiprocessing.set_start_method("spawn")  # The sweep has not made that choice for the program.
"""


def run_python(*arguments):
    subprocess.run([sys.executable, *arguments], check=True, timeout=120)


@pytest.mark.parametrize("method", ["fork", "forkserver", "spawn"])
def test_functions_and_classes_of_a_notebook(method):
    run_python("-c", NOTEBOOK, method)


@pytest.mark.parametrize("script", [SCRIPT_WITH_A_LOCK, SCRIPT_WITH_NO_GUARD], ids=["a lock", "no guard"])
def test_functions_that_have_no_pickle(script, tmp_path):
    (tmp_path / "study.py").write_text(script)
    run_python(tmp_path / "study.py")
