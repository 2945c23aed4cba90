import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")

CAP = """
import os, resource
os.environ["OPENBLAS_NUM_THREADS"] = "1"
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
import numpy as np, jostle
"""


def error_under_a_cap(code):
    result = subprocess.run([sys.executable, "-c", CAP + code], capture_output=True, text=True, check=False)
    assert result.returncode == 1
    return result.stderr.splitlines()[-1]


@pytest.mark.parametrize("index", ["grid", "quadtree"])
@pytest.mark.parametrize("shape", ["Circle(0.5)", "Box(1, 1)"])
def test_100000_bodies_at_one_point_get_a_clear_error(index, shape):
    assert "spread the bodies out" in error_under_a_cap(f"""
world = jostle.World(index="{index}", threads=2)
world.add_many(np.zeros((100_000, 2)), shape=jostle.{shape})
world.step(1 / 60)
""")


@pytest.mark.parametrize("threads", [1, 2])
def test_too_many_pairs_get_a_clear_error(threads):
    assert "too many to hold" in error_under_a_cap(
        f"jostle.pairs(np.zeros((30_000, 2)), 1, threads={threads})"
    )
