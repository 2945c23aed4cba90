"""Rotation, compounds, joints and sleep, from Python."""

import dataclasses
import math
import pickle

import numpy as np
import pytest

import jostle
from jostle import Box, Circle, Compound, Limits, Material, Motor, Pose, Spring, Strength


def test_a_sliding_disc_ends_up_rolling_and_resistance_puts_it_to_sleep():
    world = jostle.World(gravity=(0, 10), sleep=True)
    world.add(type="static", shape=Box(200, 1), position=(0, 0.5), friction=0.6)
    disc = world.add(radius=0.5, position=(0, -0.5), velocity=(6, 0), friction=0.6, rotates=True)
    for _ in range(120):
        world.step(1 / 60)
    assert world.velocity(disc).x == pytest.approx(4, abs=0.01)
    assert world.angular_velocities([disc]) == pytest.approx([8], abs=0.02)
    world.set_material(disc, Material(friction=0.6, rolling_resistance=0.3))
    for _ in range(240):
        world.step(1 / 60)
    assert (world.is_asleep(disc), world.stats.asleep) == (True, 1)
    assert pickle.loads(pickle.dumps(world)).is_asleep(disc)


def test_forces_torques_and_blasts():
    world = jostle.World()
    boxes = world.add_many([(0, 0), (10, 0)], shape=Box(2, 1), mass=12, rotates=True, angular_velocity=[0, 1])
    world.apply_impulse(boxes[0], (0, 6), point=(1, 0))
    world.apply_torques(boxes, 10)
    world.apply_forces(boxes, (24, 0))
    world.step(0.5)
    assert world.angular_velocities() == pytest.approx([6 / 5 + 1, 2])
    assert world.velocities() == pytest.approx(np.array([(1, 0.5), (1, 0)]))
    assert list(world.apply_blast((14, 0), 5, 1)) == [boxes[1]]
    assert list(world.apply_blast((14, 0), 5, 1, layers=3)) == []


def test_a_compound_is_a_shape_whose_hits_name_the_part():
    shape = Compound([(Box(2, 1), (0, 0)), (Compound([(Circle(1), (1, 0))]), Pose((1, 0)))])
    assert shape.parts[1] == (Circle(1), Pose((2, 0), 0))
    assert jostle.mass_properties(shape).area == pytest.approx(2 + math.pi)
    world = jostle.World()
    body = world.add(shape=shape)
    assert world.shape(body) == shape
    assert world.raycast((9, 0), (0, 0)).part == 1
    corner = Compound.from_outline([(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)])
    assert jostle.mass_properties(corner).area == pytest.approx(3)
    with pytest.raises(jostle.Error, match="part"):
        Compound([])


def test_each_kind_of_joint_reads_back_as_it_was_given():
    world = jostle.World()
    a, b = world.add_many([(0, 0), (2, 0)], rotates=True)
    driven = {
        "a": a,
        "b": b,
        "limits": Limits(0, 3),
        "motor": Motor(1, 2),
        "spring": Spring(3, 0.5),
        "tag": -4,
    }
    for joint in (
        jostle.RevoluteJoint(anchor=(1, 0), **driven),
        jostle.DistanceJoint(anchor_b=(2, 0), length=1.5, **driven),
        jostle.PrismaticJoint(axis=(0, 1), **driven),
        jostle.WheelJoint(anchor=(2, 0), **driven),
        jostle.WeldJoint(b=b, collide=True, strength=Strength(torque=9)),
        jostle.TargetJoint(body=b, anchor=(2, 0), target=(5, 5), max_force=7),
    ):
        id = world.add_joint(joint)
        assert world.joint(id) == joint == pickle.loads(pickle.dumps(joint))
        assert (world.joints_of(b), world.remove_joint(id), world.remove_joint(id)) == ([id], True, False)


def test_a_rod_bears_a_weight_until_it_breaks():
    world = jostle.World(gravity=(0, 10))
    weight = world.add(position=(0, 2), mass=4)
    rod = world.add_joint(jostle.DistanceJoint(b=weight, anchor_b=(0, 2), tag=5))
    for _ in range(60):
        world.step(1 / 60)
    assert world.joint_force(rod) == pytest.approx((0, -40), abs=1e-3)
    with pytest.raises(jostle.Error, match="limits"):
        world.set_joint_limits(rod, Limits(2, 1))
    world.set_joint_strength(rod, Strength(force=39))
    world.step(1 / 60)
    (broken,) = world.broken_joints()
    assert (broken.joint, broken.a, broken.b, broken.tag, world.has_joint(rod)) == (
        rod,
        None,
        weight,
        5,
        False,
    )


def test_tiles_have_materials_of_their_own():
    ice, mud = Material(), Material(friction=2)
    grid = jostle.TileGridDef(
        [[1, 1, 1]], material=Material(friction=1), tile_materials=[ice], material_numbers=[[0, 1, 0]]
    )
    world = jostle.World()
    id = world.add_tiles(grid)
    assert world.tile_grid(id) == grid
    world.set_tile_material(id, (2, 0), mud)
    assert [world.tile_material(id, (column, 0)).friction for column in range(3)] == [1, 0, 2]
    with pytest.raises(jostle.Error, match="material_numbers"):
        dataclasses.replace(grid, material_numbers=[[0, 2, 0]])


def test_a_renderer_is_told_of_shapes_and_joints_and_may_change_the_world():
    world = jostle.World()
    world.add(type="static", shape=Box(4, 2), position=(0, 1))
    ball = world.add(shape=Circle(0.5), position=(20, 0), angle=1)
    world.add_joint(jostle.DistanceJoint(b=ball, anchor_a=(20, -3), anchor_b=(20, 0)))
    calls = []

    class Renderer:
        def __getattr__(self, method):
            return lambda *arguments: (calls.append((method, *arguments)), world.add(position=(99, 99)))

    world.debug_draw(Renderer())
    assert [call for call in calls if call[0] == "circle"] == [
        ("circle", (20, 0), 0.5, 1, jostle.DrawKind.DYNAMIC)
    ]
    assert ("line", (20, -3), (20, 0), "joint") in calls
    calls.clear()
    world.debug_draw(Renderer(), view=((-3, -1), (3, 3)))
    assert calls == [("polygon", [(-2, 0), (2, 0), (2, 2), (-2, 2)], "static")]


def test_a_joint_id_never_names_a_body_nor_a_body_id_a_joint():
    world = jostle.World()
    ball, other = world.add(), world.add(position=(3, 0))
    joint = world.add_joint(jostle.RevoluteJoint(a=ball, b=other, angle=0.5))
    assert joint not in world and not world.remove(joint)
    assert not world.has_joint(ball) and not world.remove_joint(ball)
    assert world.joined_bodies(other) == [ball, other]
    assert world.joint_angle(joint) == world.joint(joint).angle == 0.5
