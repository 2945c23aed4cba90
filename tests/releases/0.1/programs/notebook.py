"""A Python program written against 0.1. It checks only what later releases must keep.

Usage: python notebook.py. With --write, it first stores its pickle.
"""

import copy
import dataclasses
import enum
import math
import pickle
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import jostle
from jostle import formats

HERE = Path(__file__).resolve().parent
STORED = HERE.parent / "stored"
DT = 1 / 60
HIT_COLUMNS = "body tag t point_x point_y normal_x normal_y column row started_inside"


def near(actual, expected, tolerance=1e-9):
    return np.allclose(actual, expected, rtol=0, atol=tolerance)


def raises(kind, call, *arguments, **keywords):
    try:
        call(*arguments, **keywords)
    except kind:
        return True
    return False


def has_columns(table, names):
    return set(names.split()) <= set(table.dtype.names)


def values_and_geometry():
    v = jostle.Vec2(3, 4)
    assert (v.length, v + (1, 1), 2 * v, -v / 2, v.dot((1, 0)), v.cross((0, 1))) == (
        5,
        (4, 5),
        (6, 8),
        (-1.5, -2),
        3,
        3,
    )
    assert jostle.Side.TOP == "top" and jostle.Phase("begin") is jostle.Phase.BEGIN
    contact = jostle.collide(jostle.Circle(1), (0, 0), jostle.Box(2, 2), (1.5, 0))
    assert near(contact.normal, (1, 0)) and near(contact.depth, 0.5)
    assert jostle.collide(jostle.Circle(1), (0, 0), jostle.Circle(1), (2, 0)) is None
    triangle = jostle.ConvexPolygon([(0, 0), (2, 0), (0, 2)])
    assert near(jostle.distance(triangle, (0, 0), jostle.Circle(0), (2, 2)).gap, math.sqrt(2))
    assert near(jostle.raycast((-4, 0), (4, 0), jostle.Circle(2), (0, 0)).t, 0.25)
    assert near(jostle.shape_cast(jostle.Box(2, 2), (0, 0), (0, 10), jostle.Circle(1), (0, 7)).t, 0.5)
    box = jostle.bounding_box(jostle.Capsule((0, 0), (2, 0), 1), jostle.Pose((5, 5), math.pi / 2))
    assert (box, box.size, box.center) == (((4, 4), (6, 8)), (2, 4), (5, 6))
    assert raises(ValueError, jostle.Circle, -1) and raises(TypeError, jostle.Circle, "1")


def pairs_and_neighbours():
    xy = np.random.default_rng(1).uniform(0, 20, (200, 2))
    apart = np.linalg.norm(xy[:, None] - xy, axis=2)
    expected = np.argwhere(np.triu(apart < 1, 1)).tolist()
    found = jostle.pairs(xy, 0.5)
    assert found.dtype == np.int64 and sorted(found.tolist()) == expected
    assert sorted(jostle.pairs(xy.tolist(), within=1, index="quadtree", threads=1).tolist()) == expected
    assert jostle.count_pairs(xy, np.full(200, 0.5)) == len(expected)
    assert (
        jostle.count_pairs_between(xy, xy, 0.5, 0.5)
        == len(jostle.pairs_between(xy, xy, within=1))
        == (apart < 1).sum()
    )
    assert jostle.nearest(xy, 2)["dst"].reshape(-1, 2).tolist() == apart.argsort()[:, 1:3].tolist()
    assert jostle.nearest_between([(0, 0)], [(9, 0), (3, 0)], wrap=(10, 10))[
        ["src", "dst", "distance"]
    ].tolist() == [(0, 0, 1)]
    assert jostle.pairs(jostle.Boxes([(0, 0, 1, 1), (1, 0, 2, 1)]), within=0).tolist() == [[0, 1]]
    (row,) = jostle.pair_details([(0, 0), (0, 0), (1.5, 0)], 1, by=[1, 2, 2], ids=["a", "b", "c"])
    assert row[["by", "src", "dst", "normal_x", "normal_y", "depth", "side"]].tolist() == (
        2,
        "b",
        "c",
        1,
        0,
        0.5,
        "right",
    )
    assert jostle.pair_details_between([(0, 0)], [(0, 3)], 1, 1, within=2, up=(0, 1))[
        ["depth", "side"]
    ].tolist() == [(-1, "top")]
    assert raises(jostle.Error, jostle.pairs, [(0, math.nan)], 1) and raises(
        TypeError, jostle.pairs, xy, radios=1
    )


def worlds():
    world = jostle.World(gravity=(0, 10), bounds=(20, 10), edges_x="wrap")
    world.set_rule(0, 1, solid=False)
    balls = world.add_many([(2, 5), (6, 5)], radius=[0.5, 1], tag=[-7, 8], friction=0.5)
    zone = world.add(jostle.BodyDef(type="static", shape=jostle.Box(1, 1)), position=(2, 8), layer=1)
    phases = []
    for _ in range(120):
        world.step(DT)
        phases += world.events_between(1, 0)["phase"].tolist()
    assert (phases[0], set(phases[1:-1]), phases[-1]) == ("begin", {"stay"}, "end")
    assert near(world.positions(balls), [(2, 9.5), (6, 9)], 0.02) and near(world.velocities(balls), 0, 0.01)
    assert world.tags(balls).tolist() == [-7, 8] and len(world) == 3 and zone in world
    assert world.contacts_of(balls[0])[["dst", "src_tag", "side", "column"]].tolist() == [
        (world.edges, -7, "bottom", -1)
    ]
    columns = "src dst src_tag dst_tag normal_x normal_y point_x point_y depth time approach_speed impulse"
    assert has_columns(
        world.events(), columns + " column row side phase src_layer dst_layer src_crushed dst_crushed"
    )
    assert world.stats.collisions == 2 and world.rule(1, 0) == jostle.Rule.sensor()

    saved, twin = world.snapshot(), copy.deepcopy(world)
    with world.lock:
        world.gravity = (0, 0)
        world.set_velocities(balls, (1, 0))
        world.steer(balls, (1, -9), max_acceleration=4, dt=0.5)
        world.apply_impulse(balls[0], (2, 0))
    assert near(world.velocities(balls), [(3, -2), (1, -2)])
    assert world.remove(zone) and not world.remove(zone) and raises(jostle.Error, world.position, zone)
    world.restore(saved)
    world.step(DT)
    twin.step(DT)
    assert world.hash() == twin.hash() and world.definition(zone).shape == jostle.Box(1, 1)


def queries():
    world = jostle.World()
    grid = world.add_tiles([[0, 0, 1]], cell_size=2, origin=(10, -1), tag=9)
    hill = world.add_outline([(20, -1), (24, -1), (22, 1)])
    a, b = world.add_many([(2, 0), (5, 0)], layer=1)
    hit = world.raycast((0, 0), (28, 0), layers=jostle.TERRAIN_LAYER)
    assert (hit.body, hit.tag, hit.cell) == (grid, 9, (2, 0)) and near(hit.t, 0.5)
    assert world.raycast_all((0, 0), (28, 0), ignore=a)["body"].tolist() == [b, grid, hill]
    assert world.query_point((22, 0)).tolist() == [hill] and world.query_box((0, -1, 9, 1)).tolist() == [a, b]
    assert world.query_shape(jostle.Circle(1), (6, 0)).tolist() == [b]
    assert world.shape_cast(jostle.Box(1, 1), (0, 0), (9, 0)).body == a
    assert world.nearest((6, 0), 2)[["body", "tag", "distance"]].tolist() == [(b, 0, 0.5), (a, 0, 3.5)]
    rays = world.raycast_batch((0, 0), [(9, 0), (0, 9)])
    assert rays[["hit", "body"]].tolist() == [(True, a), (False, 0)] and has_columns(
        rays, "query " + HIT_COLUMNS
    )
    assert has_columns(world.raycast_all((0, 0), (9, 0)), HIT_COLUMNS)
    assert has_columns(world.raycast_all_batch([(0, 0)], [(9, 0)]), "query " + HIT_COLUMNS)
    assert has_columns(world.shape_cast_batch(jostle.Circle(1), [(0, 0)], (9, 0)), "query hit " + HIT_COLUMNS)
    assert world.query_point_batch([(9, 9), (5, 0)])[["query", "body"]].tolist() == [(1, b)]
    assert world.query_box_batch([(4, -1, 9, 1)])[["query", "body"]].tolist() == [(0, b)]
    assert world.query_shape_batch(jostle.Circle(1), [(6, 0)])[["query", "body"]].tolist() == [(0, b)]
    assert world.nearest_batch([(6, 0)])[["query", "body", "tag", "distance"]].tolist() == [(0, b, 0, 0.5)]
    world.set_tile(grid, (2, 0), False)
    assert not world.tile_grid(grid).solid.any() and world.terrain().tolist() == [grid, hill]


class Walk(jostle.Behavior):
    def on_update(self, entity, dt):
        entity.move_and_slide((60 * dt, 200 * dt), step_height=2)

    def on_collision_begin(self, collision):
        if collision.is_with("coin") and collision.dst.remove():
            collision.src.data.append("coin")
        elif collision.dst is None and collision.event.dst_layer == jostle.SENSOR_LAYER:
            collision.src.data.append(collision.event.dst_tag)


def a_level():
    level = formats.read_tiled_map(HERE / "level.tmx")
    assert (level.columns, level.rows, level.properties) == (
        6,
        4,
        {"title": "Cellar", "gravity": 900, "dark": True},
    )
    scenes = jostle.SceneManager()
    scene = scenes.add("level", bounds=level.bounds)
    scene.world.add_tiled_map(level)
    scene.world.set_rules(1, range(32), jostle.Rule.sensor())
    scene.add("coin", type="static", position=(60, 42), radius=2, layer=1)
    start = level.object("start").bounds.center
    hero = scene.add("hero", type="kinematic", shape=jostle.Box(8, 12), position=start, data=[])
    walk = hero.add_behavior(Walk())
    for _ in range(90):
        scenes.update(DT)
    assert hero.data == ["coin", level.object("exit").id] and near(hero.position, (92, 42), 0.05)
    assert hero.footing().on_floor and scene.find("coin") is None and scene.entities() == [hero]
    assert hero.behavior(Walk) is walk and hero.remove_behavior(walk) and hero.scene is scenes.current
    assert hero.preview_move((9, 0), filter=lambda hit: "stop").hits[0].response == "stop"
    hero.on_update(lambda entity, dt: 1 / 0)
    assert raises(ZeroDivisionError, scene.step) and raises(AttributeError, setattr, hero, "health", 1)
    loaded = jostle.Scene(snapshot=scene.world.snapshot())
    assert loaded.adopt("hero", hero.id).position == hero.position

    town = formats.read_moving_ai_map(HERE / "town.map")
    assert town == formats.read_png_map(HERE / "town.png") and town.solid.shape == (3, 4) and town.solid[0, 2]
    field = jostle.FlowField(town)
    field.set_goals([(3.5, 0.5)])
    assert near(field.distances([(1.5, 0.5)]), 4) and near(field.direction((1.5, 0.5)), (0, 1))


def trial(scale, seed):
    return {"value": seed / scale}


def studies():
    run = jostle.zombies(STORED / "every-setting.toml", steps=10, human={"sight": 3}, threads=1)
    assert run.hash == jostle.zombies(str(STORED / "every-setting.toml"), steps=10, **{"human.sight": 3}).hash
    assert run.counts[["step", "time", "humans", "zombies", "destroyed", "bitten"]][0].tolist() == (
        0,
        0,
        60,
        12,
        0,
        0,
    )
    assert has_columns(run.agents, "id x y radius state") and has_columns(
        run.infections, "time human zombie x y"
    )
    assert run.agents["id"].tolist() == list(range(1, 75)) and run.city.bounds.size == (14, 11)
    with warnings.catch_warnings(record=True) as warned, ThreadPoolExecutor(1) as pool:
        warnings.simplefilter("always")
        done = jostle.sweep(trial, {"scale": [2, 0]}, 2, processes=1)
        assert done == jostle.sweep(trial, [{"scale": 2}, {"scale": 0}], [1, 2], pool)
    assert [one.category for one in warned].count(RuntimeWarning) == 2 and len(done.failures()) == 2
    assert done.rows()[1].items() >= {"scale": 2, "seed": 2, "value": 1, "error": None}.items()
    assert jostle.sweep(lambda seed: -seed, {}, [5]).runs[0].result == -5


def one_of_everything():
    """An instance of each class that can be pickled."""
    rough = jostle.Material(restitution=0.25, friction=0.5)
    config = jostle.WorldConfig(
        gravity=(0, 9), up=(0, -2), bounds=(20, 10), edges_x="wrap", index="quadtree", threads=1
    )
    grid = jostle.TileGridDef(
        [[0, 1, 0], [0, 0, 1]], cell_size=(2, 1), origin=(4, 8), material=rough, layer=3, tag=-4
    )
    outline = jostle.OutlineDef([(0, 3), (2, 4)], closed=False, material=rough, layer=4, tag=5, one_way="top")
    scene = jostle.Scene(config)
    world = scene.world
    tiles, _ = world.add_tiles(grid), world.add_outline(outline)
    body = jostle.BodyDef(
        shape=jostle.Capsule((0, 0), (1, 0), 0.5),
        position=(15, 2),
        angle=1,
        velocity=(1, 2),
        mass=3,
        material=rough,
        layer=5,
        tag=6,
        gravity_scale=0.5,
        damping=0.1,
        push_priority=7,
        bullet=True,
        ignore=tiles,
        one_way="left",
    )
    world.add(body)
    hero = scene.add("hero", type="kinematic", shape=jostle.Box(1, 2), position=(7, 5))
    options = jostle.MoveOptions(
        max_slope=1, step_height=0.1, snap_distance=0.2, drop_through=True, max_push_mass=3, filter=max
    )
    moved = hero.move_and_slide((0, 9))
    scene.step()
    (collision,) = hero.collisions()
    world.note = {"mine": 1}
    field = jostle.FlowField(grid)
    field.set_goals([(9, 8.5)], max_distance=50)
    field.set_tile((0, 0), True)
    disc, triangle = jostle.Circle(1), jostle.ConvexPolygon([(0, 0), (2, 0), (0, 2)])
    done = jostle.Sweep(
        [jostle.SweepRun({"a": 1}, 2, [3.5], None, None), jostle.SweepRun({}, 3, None, "E: e", "trace")]
    )
    return [
        *(world, field, config, body, grid, outline, options, rough, jostle.Rule(solid=False, stay=False)),
        *(
            disc,
            triangle,
            jostle.Box(1, 2),
            jostle.Boxes([(0, 0, 1, 2)]),
            jostle.Pose(jostle.Vec2(1, 2), 3),
            grid.bounds,
        ),
        *(jostle.collide(disc, (0, 0), triangle, (0.5, 0)), jostle.distance(disc, (0, 0), triangle, (5, 0))),
        *(
            jostle.raycast((-3, 0), (3, 0), disc, (0, 0)),
            world.raycast((7, 0), (7, 20), layers=3),
            world.stats,
        ),
        *(moved, hero.footing(), collision.event, dataclasses.replace(collision, src=None)),
        formats.read_tiled_map(HERE / "level.tmx"),
        jostle.zombies(map="field", width=5, height=4, humans=6, zombies=3, steps=30),
        *(done, jostle.SweepInterrupted(done), jostle.Error("bad"), jostle.Behavior()),
        *(
            list(kind)
            for kind in (jostle.EdgeMode, jostle.Index, jostle.MoveResponse, jostle.Phase, jostle.PhysicsType)
        ),
        *(
            list(kind)
            for kind in (jostle.Side, formats.TiledRole, formats.TiledLayer.Kind, formats.TiledObject.Kind)
        ),
    ]


def plain(value):
    """What can be read of a value, in Python's own types. An object is a dict, which may gain keys."""
    if isinstance(value, jostle.World):
        terrain = [value.tile_grid(id) or value.outline(id) for id in value.terrain()]
        bodies = [(id, value.definition(id)) for id in value.bodies().tolist()]
        return plain(
            {
                "config": value.config,
                "terrain": terrain,
                "bodies": bodies,
                "events": value.events(),
                "note": value.note,
            }
        )
    if isinstance(value, jostle.FlowField):
        return [
            [value.tile((x, y)), repr(value.distance((5 + 2 * x, 8.5 + y)))]
            for x in range(3)
            for y in range(2)
        ]
    if dataclasses.is_dataclass(value):
        fields = {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
        return {"class": type(value).__name__, **fields}
    if isinstance(value, np.ndarray):
        return (
            {name: value[name].tolist() for name in value.dtype.names}
            if value.dtype.names
            else value.tolist()
        )
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [type(value).__name__, *map(plain, value)]
    if isinstance(value, enum.Enum):
        return f"{type(value).__qualname__}.{value.name}"
    if isinstance(value, BaseException | jostle.Behavior):
        return {
            "class": type(value).__name__,
            "args": plain(getattr(value, "args", ())),
            "sweep": plain(getattr(value, "sweep", None)),
        }
    return value.__name__ if callable(value) else value


def includes(now, then):
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and includes(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(includes, now, then))
    return now == then


def write_pickle():
    things = one_of_everything()
    (STORED / "everything.pickle").write_bytes(pickle.dumps(things, protocol=4))
    (STORED / "everything.pickle.txt").write_text("".join(f"{plain(thing)!a}\n" for thing in things))


def stored_pickles():
    things = pickle.loads((STORED / "everything.pickle").read_bytes())
    descriptions = (STORED / "everything.pickle.txt").read_text().splitlines()
    for opened in things, pickle.loads(pickle.dumps(things)):
        for thing, description in zip(opened, descriptions, strict=True):
            assert includes(plain(thing), eval(description, {})), f"{description}\nis now\n{plain(thing)}"
    world, field = things[:2]
    world.step(DT)
    assert world.footing(world.bodies()[-1]).on_floor and "begin" not in world.events()["phase"]
    field.set_goals([(5, 9.5)])
    assert math.isinf(field.distance((9, 8.5)))

    world = jostle.World()
    world.restore((STORED / "everything.snapshot").read_bytes())
    assert (len(world), len(world.terrain()), world.tag(world.edges)) == (18, 5, -1)


if __name__ == "__main__":
    if "--write" in sys.argv:
        write_pickle()
    for part in values_and_geometry, pairs_and_neighbours, worlds, queries, a_level, studies, stored_pickles:
        part()
