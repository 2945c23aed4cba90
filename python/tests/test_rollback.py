"""Saves in memory, of worlds and of scenes with Python's own objects in them."""

import array
import dataclasses
import pickle
import random

import numpy as np
import pytest

import jostle


def test_a_world_goes_back_and_forward_as_its_snapshots_do():
    world = jostle.World(gravity=(0, 10), bounds=(20, 20))
    grid = world.add_tiles([[1, 1, 1]], origin=(4, 12), cell_size=2)
    world.add_many(np.random.default_rng(1).uniform(1, 10, (50, 2)))
    saves = []
    for frame in range(20):
        world.set_tile(grid, (frame % 3, 0), frame % 2 == 0)
        world.step(1 / 60)
        saves.append((world.save(), world.snapshot()))
    for save, snapshot in (saves[3], saves[19], saves[3]):
        world.rollback(save)
        assert world.snapshot() == snapshot


@dataclasses.dataclass(slots=True)
class Score:
    hits: int = 0


class Gun(jostle.Behavior):
    def __init__(self, log):
        self.log, self.random, self.numbers = log, random.Random(1), np.random.default_rng(2)
        self.heat = np.zeros(2)

    def on_update(self, entity, dt):
        self.heat += self.numbers.uniform(size=2)
        self.last = entity.scene.add("shot", position=(3, self.random.uniform(-1, 1)), velocity=(40, 0))
        self.last.on_collision_begin(self.land)

    def land(self, collision):
        if collision.is_with("wall"):
            collision.dst.data.hits += 1
            collision.dst.position += (0.01, 0)
            self.log["spent"].append(collision.src.id)
            collision.src.remove()


def test_a_scene_replays_with_the_same_objects():
    scene, log = jostle.Scene(), {"spent": []}
    wall = scene.add("wall", type="static", shape=jostle.Box(1, 99), position=(8, 0), data=Score())
    gun = scene.add("gun", type="none").add_behavior(Gun(log))

    def play(steps):
        for _ in range(steps):
            scene.step()
        return scene.world.snapshot(), scene.steps, wall.data.hits, list(log["spent"]), gun.heat.tolist()

    start = scene.save()
    middle = play(15)
    save, entities = scene.save(), scene.entities()
    end = play(30)
    assert end[2] > middle[2] > 0
    late, wall.name, wall.data = gun.last, "rubble", None
    for _ in range(2):
        scene.rollback(save)
        assert (scene.entities(), wall.name, late.is_removed) == (entities, "wall", True)
        assert gun.log is log
        assert play(0) == middle
        assert play(30) == end
        assert late.is_removed
    scene.rollback(start)
    assert not hasattr(gun, "last")
    assert play(45) == end


def test_a_behavior_saves_an_object_of_its_own_class():
    class Clock:
        ticks = 0

    class Ticker(jostle.Behavior):
        clock = Clock()

        def on_update(self, entity, dt):
            self.clock.ticks += 1

        def save_for_rollback(self):
            return self.clock.ticks

        def roll_back_to(self, state):
            self.clock.ticks = state

    scene = jostle.Scene()
    entity = scene.add("a")
    ticker = entity.add_behavior(Ticker())
    save = scene.save()
    scene.step()
    entity.remove_behavior(ticker)
    scene.rollback(save)
    assert (ticker.clock.ticks, entity.behavior(Ticker)) == (0, ticker)
    scene.step()
    assert ticker.clock.ticks == 1


def test_a_wrong_save_is_refused():
    scene = jostle.Scene()
    with pytest.raises(jostle.Error, match="another scene"):
        scene.rollback(jostle.Scene().save())
    with pytest.raises(TypeError, match=r"come from Scene\.save"):
        scene.rollback(scene.world.save())
    with pytest.raises(jostle.Error, match="rolled back"):
        scene.world.rollback(scene.world.save())
    with pytest.raises(TypeError, match="only in memory"):
        pickle.dumps(scene.save())
    scene.add("a").on_update(lambda *_: scene.save())
    with pytest.raises(jostle.Error, match="Scene::save"):
        scene.step()


def test_a_character_can_bear_down():
    impulses = []
    for bears_weight in (False, True):
        world = jostle.World(gravity=(0, 10))
        floor = world.add(type="static", shape=jostle.Box(9, 1), position=(0, 0.5))
        world.add(shape=jostle.Box(1, 1), position=(0, -0.5))
        hero = world.add(type="kinematic", shape=jostle.Box(1, 1), position=(0, -1.5), mass=4)
        for _ in range(60):
            world.move_and_slide(hero, (0, 0.01), bears_weight=bears_weight)
            world.step(1 / 60)
        impulses.append(world.events_of(floor)["impulse"][0] * 60)
    assert impulses == pytest.approx([10, 50], rel=0.01)


def test_legacy_generators_and_typed_arrays_are_rolled_back():
    scene = jostle.Scene()
    entity = scene.add("dice")
    entity.data = data = [np.random.RandomState(3), array.array("i", [1, 2])]
    save = scene.save()
    first = data[0].uniform()
    data[1].append(3)
    scene.rollback(save)
    assert data[0].uniform() == first
    assert data[1].tolist() == [1, 2]
