import copy
import json
import pickle

import numpy as np
import pytest

import jostle

SETTINGS = {
    "map": "field",
    "width": 20,
    "height": 20,
    "humans": 150,
    "zombies": 4,
    "steps": 40,
    "immune_share": 0.2,
}
OPTIONS = "--size 20x20 --humans 150 --zombies 4 --set immune_share=0.2"


def test_stepping_copying_and_resuming_give_the_unbroken_run():
    whole = jostle.zombies(**SETTINGS)
    first = jostle.Simulation(**SETTINGS)
    first.step()
    first.run(14)
    assert (first.steps, first.time, first.is_finished) == (15, 0.75, False)
    copies = copy.copy(first), pickle.loads(pickle.dumps(first)), jostle.Simulation.resume(first.checkpoint())
    for simulation in (first, *copies):
        simulation.run()
        assert simulation.results() == whole
        assert np.array_equal(simulation.results().counts, whole.counts)
    assert first.counts()["immune"] == whole.counts["immune"][-1] == 30


def test_the_program_resumes_a_checkpoint_of_python(program, tmp_path):
    simulation = jostle.Simulation(**SETTINGS)
    simulation.run(15)
    simulation.write_checkpoint(tmp_path / "o")
    printed = json.loads(program("zombies --headless --json --resume o"))
    assert (printed["steps"], printed["hash"]) == (40, f"{jostle.zombies(**SETTINGS).hash:016x}")
    assert (tmp_path / "o/invasion.gif").is_file()


def test_python_resumes_a_checkpoint_of_the_program(program, tmp_path):
    program(f"zombies --headless {OPTIONS} --steps 15 --out o")
    simulation = jostle.Simulation.resume(tmp_path / "o")
    assert simulation.checkpoint() == (tmp_path / "o/checkpoint.bin").read_bytes()
    simulation.set_step_limit(40)
    simulation.run(10)
    simulation.write_checkpoint(tmp_path / "o")
    simulation.run()
    assert simulation.hash() == jostle.zombies(**SETTINGS).hash
    assert f"{simulation.hash():016x}" in program("zombies --headless --resume o")


def test_a_checkpoint_of_the_first_release_runs_on(root):
    simulation = jostle.Simulation.resume(root / "tests/releases/0.1/stored/format-1.checkpoint")
    steps = simulation.steps
    simulation.step()
    assert len(simulation.results().counts) == steps + 2


def test_a_town_and_its_longitudes_survive_a_checkpoint():
    town = {"type": "Polygon", "coordinates": [[[9, 53], [9.0005, 53], [9, 53.0005], [9, 53]]]}
    first = jostle.Simulation(map=town, humans=20, zombies=1)
    second = jostle.Simulation.resume(first.checkpoint())
    assert np.array_equal(second.results().agents["lon"], first.results().agents["lon"])
    assert second.results().town.outlines[0].points == first.results().town.outlines[0].points


def test_dropped_zombies_are_in_the_world():
    simulation = jostle.Simulation(**SETTINGS)
    assert simulation.drop_zombies((10, 10), 3) == 3
    world, agents = simulation.world(), simulation.results().agents
    assert len(world) == 157
    assert np.array_equal(world.positions()[:, 0], agents["x"][world.tags()])


def test_a_bad_checkpoint_is_named(tmp_path):
    with pytest.raises(jostle.Error, match=r"checkpoint\.bin: cannot be read"):
        jostle.Simulation.resume(tmp_path)
    (tmp_path / "cut").write_bytes(jostle.Simulation(**SETTINGS).checkpoint()[:-9])
    with pytest.raises(jostle.Error, match=r"cut: .*cut off"):
        jostle.Simulation.resume(tmp_path / "cut")
