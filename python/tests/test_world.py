import copy
import dataclasses
import gc
import pickle

import numpy as np
import pandas as pd
import pytest

import jostle
from jostle import Box, Circle, Material, Phase, PhysicsType, Rule, Side, World


def test_a_collision_fills_every_column():
    world = World()
    a = world.add(velocity=(10, 0), material=Material(restitution=1), tag=-7, layer=2)
    b = world.add(position=(1.5, 0), tag=2**62, layer=3)
    world.step(0.1)
    (event,) = pd.DataFrame(world.events_of(a)).to_dict("records")
    expected = {"src": a, "dst": b, "normal_x": 1, "normal_y": 0, "point_x": 1, "point_y": 0, "depth": 0}
    expected |= {"src_tag": -7, "dst_tag": 2**62, "time": 0.5, "approach_speed": 10, "impulse": 10}
    expected |= {"column": -1, "row": -1, "side": Side.RIGHT, "phase": Phase.BEGIN}
    expected |= {"src_layer": 2, "dst_layer": 3, "src_crushed": False, "dst_crushed": False}
    expected |= {"src_part": 0, "dst_part": 0}
    assert event == pytest.approx(expected)
    assert world.events_between(3, 2)["src"].tolist() == world.contacts_of(a)["dst"].tolist() == [b]
    assert world.stats.collisions == 1
    np.testing.assert_allclose(world.velocities(), [(0, 0), (10, 0)], atol=1e-9)
    world.remove(b)
    world.step(0.1)
    assert world.events()["phase"].tolist() == [Phase.END]


def test_every_property_can_be_set_and_read():
    world = World()
    other, body = world.add(), world.add()
    assert world.definition(body) == jostle.BodyDef()
    wanted = {
        "type": PhysicsType.KINEMATIC,
        "shape": Box(1, 2),
        "position": (3, 4),
        "angle": 5,
        "velocity": (6, 7),
    }
    wanted |= {"mass": 8, "material": Material(restitution=0.5, friction=9), "layer": 10, "tag": -11}
    for name, value in wanted.items():
        getattr(world, f"set_{name}")(body, value)
        assert getattr(world, name)(body) == value
    rest = {
        "gravity_scale": 12,
        "damping": 13,
        "push_priority": 14,
        "bullet": True,
        "ignore": other,
        "one_way": "top",
    }
    for name, value in rest.items():
        getattr(world, f"set_{name}")(body, value)
        assert getattr(world, "is_bullet" if name == "bullet" else name)(body) == value
    assert world.pose(body) == ((3, 4), 5)
    definition = jostle.BodyDef(**wanted, **rest)
    assert world.definition(body) == world.definition(world.add(definition)) == definition
    world.set_one_way(body, None)
    world.set_ignore(body, None)
    assert world.one_way(body) is world.ignore(body) is world.definition(body).ignore is world.edges is None


def test_names_compare_with_what_comes_back():
    world = World()
    ids = world.add_many([(0, 0), (0, -0.9)])
    world.step(0.01)
    assert world.type(ids[0]) == "dynamic"
    assert all(Side) and str(Side.TOP) == "top" and Side.TOP != Phase.BEGIN
    events = world.events_of(ids[0])
    for table in events, pd.DataFrame(events):
        for side, phase in ("top", "begin"), (Side.TOP, Phase.BEGIN):
            assert (table["side"] == side).tolist() == (table["phase"] == phase).tolist() == [True]
        assert (table["phase"] == Phase.END).tolist() == [False]
    assert np.isin(events["phase"], [Phase.BEGIN, Phase.STAY]).all()
    assert pd.DataFrame(events)["phase"].isin([Phase.BEGIN]).all()
    assert ",top,begin," in pd.DataFrame(events).to_csv()


def test_settings():
    config = jostle.WorldConfig(
        gravity=(1, 2),
        up=(0, 1),
        bounds=(-1, -2, 3, 4),
        edges_x="wrap",
        edges_y=jostle.EdgeMode.OPEN,
        index="quadtree",
        threads=1,
    )
    world = World(config)
    assert world.config == config
    world.gravity = (0, 5)
    assert world.config.gravity == world.gravity == (0, 5)


def test_keywords_amend_a_rule_and_a_material():
    world = World()
    world.set_rule(1, 2, solid=False)
    world.set_rule(1, 2, stay=False)
    assert world.rule(2, 1) == Rule(solid=False, stay=False)
    world.set_rules(1, [2, 3], report=False)
    assert [world.rule(1, other) for other in (2, 3, 4)] == [
        Rule(solid=False, report=False, stay=False),
        Rule(report=False),
        Rule(),
    ]
    world.set_rules(1, None, Rule.sensor())
    assert {world.rule(other, 1) for other in range(32)} == {Rule(solid=False)}
    bouncy = jostle.BodyDef(material=Material(restitution=1))
    assert world.material(world.add(bouncy, friction=2)) == Material(restitution=1, friction=2)


def test_terrain_can_be_read_back():
    world = World(bounds=(50, 50))
    grid = jostle.TileGridDef([[0, 0, 0], [0, 0, 1]], cell_size=2, origin=(10, 20), tag=5)
    line = jostle.OutlineDef([(30, 20), (40, 20)], closed=False, material=Material(friction=1))
    ids = world.add_tiles(grid), world.add_outline(line.points, closed=False, friction=1)
    assert world.terrain().tolist() == [world.edges, *ids]
    assert (world.tile_grid(ids[0]), world.outline(ids[1]), world.outline(ids[0])) == (grid, line, None)
    world.set_tile(ids[0], (0, 0), True)
    assert world.tile_grid(ids[0]) != grid
    assert (grid.bounds, grid.cell_box((2, 1))) == (((10, 20), (16, 24)), ((14, 22), (16, 24)))
    assert (grid.cell_at((15, 23)), grid.cell_at((99, 0)), grid.nearest_cell((99, 0))) == (
        (2, 1),
        None,
        (2, 0),
    )


def test_impulses_and_followers():
    world = World()
    leader, follower = world.add(mass=2), world.add(position=(9, 9))
    world.apply_impulse(leader, (4, 0))
    world.follow(follower, leader, (0, 3))
    world.step(1)
    assert world.position(follower) == (2, 3)
    assert (world.leader(follower), world.leader(leader)) == (leader, None)
    world.unfollow(follower)
    world.set_velocity(follower, (0, 0))
    world.step(1)
    assert world.positions().tolist() == [[4, 0], [2, 3]]


def test_bulk_adding_is_the_same_as_one_by_one():
    random = np.random.default_rng(1)
    places = random.uniform(0, 20, (50, 2))
    columns = {
        name: random.uniform(0.2, 1, 50)
        for name in ("radius", "angle", "mass", "restitution", "friction", "gravity_scale", "damping")
    }
    columns |= {name: random.integers(0, 30, 50) for name in ("layer", "tag", "push_priority")}
    columns["velocity"] = random.normal(0, 1, (50, 2))
    bulk, single = World(), World()
    ids = bulk.add_many(places, bullet=True, **columns)
    for row, place in enumerate(places):
        assert (
            single.add(position=place, bullet=True, **{name: one[row] for name, one in columns.items()})
            == ids[row]
        )
    assert bulk.snapshot() == single.snapshot()
    listed = World()
    listed.add_many([single.definition(id) for id in ids])
    assert listed.snapshot() == single.snapshot()
    assert bulk.tags().tolist() == columns["tag"].tolist()


def test_ids_are_stable_and_arrays_are_copies(crowd):
    ids = crowd.bodies()
    crowd.step(0.1)
    positions, events = crowd.positions(ids), crowd.events()
    kept = positions.copy(), events.copy()
    assert crowd.remove_many(ids[::2]) == 3000
    assert crowd.remove_many(ids[::2]) == 0
    fresh = crowd.add_many(positions[::2])
    assert not np.isin(fresh, ids).any()
    assert (ids[0] in crowd, ids[1] in crowd, "text" in crowd, -1 in crowd) == (False, True, False, False)
    assert np.array_equal(crowd.positions(ids[1::2]), positions[1::2])
    crowd.step(0.1)
    crowd.restore(World().snapshot())
    gc.collect()
    assert np.array_equal(positions, kept[0])
    assert np.array_equal(events, kept[1])
    assert positions.flags.owndata
    assert events.flags.owndata


def test_steering_limits_the_change():
    world = World()
    ids = world.add_many([(0, 0), (5, 0)])
    world.steer(ids, [(30, 40), (0.1, 0)], max_acceleration=10, dt=0.5)
    np.testing.assert_allclose(world.velocities(ids), [(3, 4), (0.1, 0)])
    world.steer(ids, (0, 0), max_acceleration=[5, 0], dt=0.5)
    world.steer(ids[1], (9, 0), max_acceleration=1, dt=0.5)
    np.testing.assert_allclose(world.velocities(ids), [(1.5, 2), (0.6, 0)])
    world.set_positions(ids[::-1], [(1, 2), (3, 4)])
    assert world.positions(ids).tolist() == [[3, 4], [1, 2]]


def test_terrain_holds_bodies():
    world = World(gravity=(0, 10), bounds=(100, 100))
    grid = world.add_tiles([[0, 0, 0], [0, 0, 1]], cell_size=2, origin=(10, 10), tag=5)
    line = world.add_outline([(30, 20), (40, 20)], closed=False)
    on_tile, on_line = world.add_many([(15, 11), (35, 19)])
    for _ in range(60):
        world.step(1 / 60)
    assert world.events_of(on_tile)[["dst", "dst_tag", "column", "row"]].tolist() == [(grid, 5, 2, 1)]
    assert world.events_of(on_line)["dst"].tolist() == [line]
    assert world.is_terrain(world.edges)
    assert world.tile(grid, (2, 1))
    world.set_tile(grid, (2, 1), False)
    assert not world.tile(grid, (2, 1))


@pytest.mark.parametrize(
    "duplicate", [lambda world: pickle.loads(pickle.dumps(world)), copy.copy, copy.deepcopy]
)
def test_a_copy_goes_on_bit_for_bit(crowd, duplicate):
    crowd.note = "mine"
    crowd.step(0.1)
    twin = duplicate(crowd)
    assert np.array_equal(twin.events(), crowd.events())
    assert (twin.config, twin.note) == (crowd.config, "mine")
    before = crowd.hash()
    twin.step(0.1)
    assert crowd.hash() == before != twin.hash()
    crowd.step(0.1)
    assert twin.snapshot() == crowd.snapshot()


def test_a_snapshot_from_cpp_opens(root):
    world = World()
    world.restore((root / "tests/releases/0.1/stored/format-1.snapshot").read_bytes())
    assert len(world.positions()) == len(world) > 0


STALE = 2 << 32 | 1


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda world, ids: world.position(STALE), jostle.Error, f"id is {STALE}, but"),
        (lambda world, ids: world.position(1.0), TypeError, "id is 1.0"),
        (lambda world, ids: world.positions([ids[0], STALE]), jostle.Error, rf"ids\[1\] is {STALE}"),
        (lambda world, ids: world.positions([True, False]), TypeError, "ids holds bool"),
        (lambda world, ids: world.set_positions([ids[0], STALE], (9, 9)), jostle.Error, r"ids\[1\]"),
        (lambda world, ids: world.set_positions(ids, [(1, 1), (np.nan, 0)]), jostle.Error, r"positions\[1\]"),
        (
            lambda world, ids: world.set_velocities(ids, [(1, 1)]),
            jostle.Error,
            r"velocities has shape \(1, 2\)",
        ),
        (
            lambda world, ids: world.steer(ids, [(1, 1), (np.nan, 0)], 1, 1),
            jostle.Error,
            r"desired\[1\] is \(NaN",
        ),
        (lambda world, ids: world.add_many(np.ones((2, 2)), mass=[1, 0]), jostle.Error, r"\[1\]: mass is 0"),
        (
            lambda world, ids: world.add_many(np.ones((2, 2)), radius=[1, -1]),
            jostle.Error,
            r"radius\[1\] is -1",
        ),
        (lambda world, ids: world.add_many(np.ones((2, 2)), layer=[1, 2**32]), jostle.Error, r"layer\[1\]"),
        (lambda world, ids: world.add_many(np.ones((2, 2)), tag=[1]), jostle.Error, "tag has 1 elements"),
        (lambda world, ids: world.add(radius=1, shape=Circle(1)), jostle.Error, "not both"),
        (lambda world, ids: world.add(colour=1), TypeError, "colour"),
        (lambda world, ids: world.add(type=Side.LEFT), jostle.Error, "type is <Side.LEFT"),
        (lambda world, ids: world.add(type="statik"), jostle.Error, "did you mean 'static'"),
        (lambda world, ids: world.add(material=(0.3, 0.1)), TypeError, "material is .* a Material"),
        (
            lambda world, ids: world.add_many(np.ones((2, 2)), friction=[1, -1]),
            jostle.Error,
            r"\[1\].*friction",
        ),
        (lambda world, ids: world.steer(ids, (1, 1), [1, -1], 1), jostle.Error, r"max_acceleration\[1\]"),
        (lambda world, ids: world.steer([ids[0], STALE], (1, 1), [1, 1], 1), jostle.Error, r"ids\[1\]"),
        (lambda world, ids: world.set_rules(0, [1, 32], solid=False), jostle.Error, r"layers\[1\] is 32"),
        (lambda world, ids: world.add(position=(1, 2, 3)), jostle.Error, r"position is \(1, 2, 3\)"),
        (lambda world, ids: world.add_tiles([1, 0]), jostle.Error, r"solid has shape \(2,\)"),
        (lambda world, ids: world.set_rule(0, 32), jostle.Error, "layer_b is 32"),
        (lambda world, ids: world.step(np.nan), jostle.Error, "dt is NaN"),
        (lambda world, ids: world.restore(world.snapshot()[:-1]), jostle.Error, "snapshot"),
        (lambda world, ids: world.restore("text"), TypeError, "snapshot is 'text'"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, kind, message):
    world = World()
    ids = world.add_many([(0, 0), (5, 0)])
    world.remove(world.add())
    before = world.snapshot()
    with pytest.raises(kind, match=message):
        call(world, ids)
    assert world.snapshot() == before


def test_ids_may_be_a_set_or_a_column_of_objects():
    world = World()
    ids = world.add_many([(0, 0), (2, 0), (4, 0)])
    assert world.positions(pd.Series(ids[::-1], dtype=object))[:, 0].tolist() == [4, 2, 0]
    with pytest.raises(TypeError, match=r"ids\[1\] is None"):
        world.positions([ids[0], None])
    assert world.remove_many(set(ids[1:])) == 2
    assert world.bodies().tolist() == [ids[0]]


def test_mangled_ids_are_named():
    world = World()
    ids = world.add_many([(0, 0), (2, 0), (4, 0)])
    for call in (world.positions, world.remove_many):
        with pytest.raises(TypeError, match="ids holds int32"):
            call(ids.astype(np.int32))
    with pytest.raises(jostle.Error, match=r"ids\[0\] is -1,"):
        world.positions([-1])


def test_a_subclass_may_be_a_dataclass():
    @dataclasses.dataclass
    class Model(World):
        people: int

        def __post_init__(self):
            super().__init__()
            self.add_many(np.zeros((self.people, 2)))

    twin = copy.copy(Model(3))
    assert (twin.people, len(twin)) == (3, 3)


def test_a_pickled_flow_field_keeps_added_attributes():
    field = jostle.FlowField(np.zeros((3, 3)))
    field.name = "exit"
    assert pickle.loads(pickle.dumps(field)).name == "exit"


def test_a_float32_does_not_round_a_vector():
    far, one = jostle.Vec2(5e6 + 0.125, 0), np.float32(1)
    for result in (far * one, far / one, far + (0, one) - (0, one), far + (one, 0) - (one, 0)):  # noqa: RUF005
        assert float(result.x) == far.x


def test_the_nearest_visible_body_and_the_poses_for_drawing():
    world = jostle.World()
    world.add(type="static", shape=jostle.Box(1, 9), position=(2, 0), layer=5)
    hidden, seen = world.add_many([(4, 0), (-7, 0)], radius=0.5)
    assert world.nearest((0, 0), layers=[0])["body"].tolist() == [hidden]
    assert world.nearest_visible((0, 0), [5], layers=[0])["body"].tolist() == [seen]
    assert sorted(world.moving_poses()[["x", "body"]].tolist()) == [(-7, seen), (4, hidden)]
