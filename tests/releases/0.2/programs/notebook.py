"""A Python program written against 0.2. It checks only what later releases must keep.

Usage: python notebook.py. With --write, it first stores its pickle and its sweep.
"""

import dataclasses
import enum
import math
import os
import pickle
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import jostle
from jostle import formats

HERE = Path(__file__).resolve().parent
STORED = HERE.parent / "stored"
DT = 1 / 60


def near(actual, expected, tolerance=1e-9):
    return np.allclose(actual, expected, rtol=0, atol=tolerance)


def workshop():
    world = jostle.World(gravity=(0, 10), sleep=True)
    hammer = jostle.Compound([(jostle.Box(2, 0.2), (0, 0)), (jostle.Box(0.4, 0.8), (1, 0))])
    swung = world.add(shape=hammer, position=(1, 0), rotates=True)
    world.add_joint(jostle.RevoluteJoint(b=swung, anchor=(0, 0), limits=jostle.Limits(0, 1)))
    return world


def swings_to_its_limit(world):
    for _ in range(180):
        world.step(DT)
    assert near(world.joint_angle(world.joints()[0]), 1, 0.03) and world.is_asleep(world.bodies()[0])


def rigid_bodies():
    world = workshop()
    start = world.save()
    swings_to_its_limit(world)
    world.rollback(start)
    assert world.angles().tolist() == [0]
    assert near(jostle.mass_properties(jostle.Circle(2)).inertia_per_mass, 2)


def hall():
    world = jostle.World(bounds=(20, 10))
    world.add(type="static", shape=jostle.Box(1, 6), position=(10, 5))
    people = world.add_many([(2, 3), (2, 7)], radius=0.2)
    navigator = jostle.Navigator(world, headway=0.25, speed_by_density=[(1, 1), (5, 0.25)])
    navigator.send(people, jostle.Goal.area((18, 0, 20, 10)), speed=[2, 3])
    return navigator


def cross_the_hall(navigator):
    people = navigator.world.bodies()[1:]
    for _ in range(400):
        navigator.steer(0.05)
        navigator.world.step(0.05)
    assert navigator.statuses(people).tolist() == ["arrived"] * 2
    assert (navigator.world.positions(people)[:, 0] > 17.5).all()


def navigation():
    navigator = hall()
    way = navigator.find_path((2, 5), (18, 5), radius=0.2)
    assert way.reaches and 17.1 < way.length < 20  # A point's shortest way is 17.16.
    cross_the_hall(navigator)
    places = navigator.world.scatter(30, radius=0.3)
    assert places.shape == (30, 2) and jostle.count_pairs(places, 0.3) == 0


def contacts_and_indexes():
    xy = [(0, 0), (1, 0), (0, 0), (0.5, 0), (0, 0), (9, 0)]
    met = jostle.contacts(xy, ids=["A", "B"] * 3, time=[0, 0, 5, 5, 10, 10], within=1)
    columns = ["src", "dst", "start", "end", "duration", "least_gap"]
    assert met[columns].tolist() == [("A", "B", 0, 5, 5, 0.5)]
    assert near(jostle.nearest([(0, 0), (1, 0)], lon_lat=True)["distance"], 111_195.08, 0.01)
    for index in jostle.HashGrid(), jostle.Quadtree():
        index.insert_many([(0, 0), (9, 0), (1, 0)], radius=0.6, tag=[5, 6, 7])
        assert np.sort(index.tags(index.pairs())).tolist() == [[5, 7]]


def studies():
    town = formats.read_geojson(HERE / "town.geojson")
    assert near(town.solid_area, 14.339 * 11.123, 0.05)
    run = jostle.zombies(map=town, starts=[(2, 8), (8, 2)], zombies=0, exits=[[0, 0, 3, 3]], steps=2000)
    assert run.agents["state"].tolist() == ["escaped"] * 2 and near(run.agents["lat"], 50.0002, 1e-4)
    simulation = jostle.Simulation.resume(STORED / "format-2.checkpoint")
    assert simulation.steps == 50 and len(simulation.results().agents) == 8


CALLS = []


def trial(rate, seed):
    CALLS.append((rate, seed))
    return {"total": rate * seed}


def sweep(seeds, out):
    with ThreadPoolExecutor(1) as executor:
        return jostle.sweep(trial, {"rate": [0.5, 2]}, seeds, executor, out=out)


def stored_sweep():
    with tempfile.TemporaryDirectory() as folder:
        CALLS.clear()
        study = sweep(3, shutil.copyfile(STORED / "sweep.sqlite", Path(folder, "sweep.sqlite")))
    assert sorted(CALLS) == [(0.5, 3), (2, 3)]  # The file has the first two seeds.
    assert [(row["runs"], row["total"]) for row in study.summary()] == [(3, 1), (3, 4)]


def one_of_everything():
    """Each class that is new in 0.2, or has new fields, and can be pickled."""
    world, navigator, random = workshop(), hall(), jostle.Random(3, 4)
    world.step(DT)
    random.next()
    os.chdir(HERE)  # So that the pickle holds no path of this machine.
    town = formats.read_geojson("town.geojson")
    simulation = jostle.Simulation(
        map="town.geojson", humans=3, zombies=1, exits=[[0, 0, 3, 3]], trajectory_every=2, immune_share=0.5
    )
    simulation.run(3)
    limits, motor, spring = jostle.Limits(-1, 2), jostle.Motor(3, 4), jostle.Spring(5, 0.5, 0.25)
    a, b = navigator.world.bodies()[1:].tolist()
    common = {"a": a, "b": b, "spring": spring, "strength": jostle.Strength(6, 7), "collide": True, "tag": 8}
    driven = {"limits": limits, "motor": motor, **common}
    belt = jostle.Material(rolling_resistance=0.25, surface_speed=2)
    compound = world.shape(world.bodies()[0])
    index = jostle.HashGrid()
    return [
        *(world, navigator, simulation, random, town, simulation.results()),
        jostle.RevoluteJoint(anchor=(1, 2), angle=0.5, **driven),
        jostle.DistanceJoint(anchor_a=(1, 2), anchor_b=(3, 4), length=1.5, **driven),
        jostle.PrismaticJoint(anchor=(1, 2), axis=(3, 4), travel=0.5, **driven),
        jostle.WeldJoint(anchor=(1, 2), angle=0.5, **common),
        jostle.WheelJoint(anchor=(1, 2), axis=(3, 4), travel=0.5, **driven),
        jostle.TargetJoint(body=b, anchor=(1, 2), target=(3, 4), max_force=5),
        jostle.JointBreak(1, a, b, 2, jostle.Vec2(3, 4), jostle.Vec2(5, 6), 7),
        jostle.BodyDef(
            shape=compound,
            material=belt,
            angular_velocity=1,
            angular_damping=2,
            inertia=3,
            local_center_of_mass=(4, 5),
        ),
        jostle.TileGridDef([[1, 1]], tile_materials=[belt], material_numbers=[[0, 1]]),
        jostle.MoveOptions(bears_weight=True),
        jostle.Goal(points=[(1, 2)], areas=[(0, 0, 3, 4)], bodies=[a], within=5),
        jostle.Goal.away_from(jostle.Goal.body(a), 6),
        navigator.find_path((2, 5), (18, 5), radius=0.2),
        jostle.mass_properties(compound),
        jostle.collide(jostle.Circle(0.1), (1.2, 0.3), compound, (0, 0)),
        index.item(index.insert(jostle.Circle(1), (2, 3), tag=4)),
        *(list(jostle.DrawKind), list(jostle.NavigationStatus)),
    ]


def readable(value):
    """What the calls of an object that has no fields tell of it."""
    if isinstance(value, jostle.World):
        bodies = [value.definition(id) for id in value.bodies()]
        return {
            "config": value.config,
            "bodies": bodies,
            "joints": [value.joint(id) for id in value.joints()],
        }
    if isinstance(value, jostle.Navigator):
        goals = [value.goal(id) for id in value.world.bodies()]
        return {"config": value.config, "world": value.world, "goals": goals}
    if isinstance(value, jostle.Simulation):
        run = value.results()
        return {"steps": value.steps, "agents": run.agents, "counts": run.counts, "samples": run.trajectories}
    if isinstance(value, jostle.Random):
        return {"next": pickle.loads(pickle.dumps(value)).next()}
    return value


def plain(value):
    """What can be read of a value, in Python's own types. An object is a dict, which may gain keys."""
    value = readable(value)
    if dataclasses.is_dataclass(value):
        fields = {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
        return {"class": type(value).__name__, **fields}
    if isinstance(value, np.ndarray | np.generic):
        names = value.dtype.names
        return {name: value[name].tolist() for name in names} if names else value.tolist()
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return f"{type(value).__name__}.{value.name}" if isinstance(value, enum.Enum) else value


def includes(now, then):
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and includes(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(includes, now, then))
    # Some values, such as a joint's anchors, are computed from the stored ones, so their last bits may change.
    return now == then or (isinstance(then, float) and isinstance(now, float) and near(now, then))


def write_files():
    things = one_of_everything()
    (STORED / "additions.pickle").write_bytes(pickle.dumps(things, protocol=4))
    (STORED / "additions.pickle.txt").write_text("".join(f"{plain(thing)!a}\n" for thing in things))
    sweep(2, STORED / "sweep.sqlite")


def stored_pickles():
    things = pickle.loads((STORED / "additions.pickle").read_bytes())
    descriptions = (STORED / "additions.pickle.txt").read_text().splitlines()
    for opened in things, pickle.loads(pickle.dumps(things)):
        for thing, description in zip(opened, descriptions, strict=True):
            then = eval(description, {"inf": math.inf, "nan": math.nan})
            assert includes(plain(thing), then), f"{description}\nis now\n{plain(thing)}"
    world, navigator, simulation = things[:3]
    swings_to_its_limit(world)
    cross_the_hall(navigator)
    simulation.step()
    assert simulation.steps == 4


if __name__ == "__main__":
    if "--write" in sys.argv:
        write_files()
    for part in rigid_bodies, navigation, contacts_and_indexes, studies, stored_sweep, stored_pickles:
        part()
