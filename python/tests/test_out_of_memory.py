"""Running out of memory is an exception that loses nothing, and never a crash."""

import subprocess
import sys

import numpy as np
import pytest

import jostle
from jostle import formats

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


def out_of_memory(*arguments):
    raise MemoryError


class FullDict(dict):
    """A dictionary that cannot grow."""

    __setitem__ = setdefault = out_of_memory


class Starved:
    """Stands for the library's scene. It attaches one hook, and has no memory for another or for a detach."""

    def __init__(self, native):
        self.native = native

    def attach(self, *arguments):
        self.native.attach(*arguments)
        self.attach = out_of_memory

    detach = out_of_memory


class Counter(jostle.Behavior):
    calls = 0

    def on_update(self, entity, dt):
        self.calls += 1

    def on_collision(self, collision):
        self.calls += 1


@pytest.mark.parametrize("way", ["positions", "columns", "definitions", "map"])
def test_no_body_is_added_if_there_is_no_memory_for_the_ids(way, monkeypatch, tmp_path):
    path = tmp_path / "level.tmx"
    path.write_text(
        '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">'
        '<objectgroup name="walls"><object id="1" x="0" y="0" width="4" height="4"/></objectgroup></map>'
    )
    level = formats.read_tiled_map(path)
    world = jostle.World(threads=1)
    add = {
        "positions": lambda: world.add_many([(0, 0)]),
        "columns": lambda: world.add_many([(0, 0)], radius=[2]),
        "definitions": lambda: world.add_many([jostle.BodyDef()]),
        "map": lambda: world.add_tiled_map(level),
    }[way]
    before = world.snapshot()
    with monkeypatch.context() as patch:
        patch.setattr(np, "zeros", out_of_memory)
        with pytest.raises(MemoryError):
            add()
    assert world.snapshot() == before
    assert len(add()) == len(world) == 1


def test_an_entity_that_cannot_be_recorded_is_not_kept():
    scene = jostle.Scene(threads=1)
    body = scene.world.add()
    scene._state.entities = FullDict()
    with pytest.raises(MemoryError):
        scene.adopt("adopted", body)
    with pytest.raises(MemoryError):
        scene.add("added")
    assert scene.entities() == []
    scene._state.entities = {}
    scene.step()
    assert list(scene.world.bodies()) == [body]
    assert scene.adopt("adopted", body) is scene.find(body)


def test_a_behavior_that_is_half_attached_is_never_called():
    scene = jostle.Scene(threads=1)
    entity = scene.add("one")
    counter = Counter()
    native = scene._state.native
    scene._state.native = Starved(native)
    with pytest.raises(MemoryError):
        entity.add_behavior(counter)
    scene._state.native = native
    scene.step()
    assert (entity.behavior(Counter), counter.calls) == (None, 0)
    entity.add_behavior(counter)
    scene.step()
    assert counter.calls == 1


def test_a_scene_that_cannot_be_recorded_leaves_its_name_free():
    scenes = jostle.SceneManager()
    scenes._scenes = FullDict()
    with pytest.raises(MemoryError):
        scenes.add("level", threads=1)
    assert scenes.current_name is None
    scenes._scenes = {}
    assert scenes.add("level", threads=1) is scenes.current
