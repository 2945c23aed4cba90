"""Running out of address space is an exception, and never a crash."""

import subprocess
import sys

import pytest

PROGRAM = """
import resource

import numpy as np

import jostle

world = jostle.World(threads=1)
world.add_many(np.random.default_rng(1).uniform(0, 400, (200_000, 2)), radius=0.5)
saved = world.snapshot()

with open("/proc/self/statm") as statm:
    in_use = int(statm.read().split()[0]) * resource.getpagesize()
limits = resource.getrlimit(resource.RLIMIT_AS)
resource.setrlimit(resource.RLIMIT_AS, (in_use + {spare_megabytes} * 2**20, limits[1]))
try:
    world.step(1 / 60)
except MemoryError:
    print("out of memory")
resource.setrlimit(resource.RLIMIT_AS, limits)

try:
    world.step(1 / 60)
except jostle.Error as error:
    print(error)
world.restore(saved)
world.step(1 / 60)

twin = jostle.World(threads=1)
twin.restore(saved)
twin.step(1 / 60)
print("recovered" if world.hash() == twin.hash() else "differs")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("spare_megabytes", [2, 20, 40])
def test_a_step_that_runs_out_of_address_space_leaves_a_world_that_can_be_restored(spare_megabytes):
    program = PROGRAM.format(spare_megabytes=spare_megabytes)
    lines = subprocess.run([sys.executable, "-c", program], check=True, capture_output=True, text=True).stdout
    first, second, third = lines.splitlines()
    assert first == "out of memory"
    assert "until it is restored" in second
    assert third == "recovered"
