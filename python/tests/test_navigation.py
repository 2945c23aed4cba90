"""The navigator's bindings. How well it leads a crowd is for the library's own tests."""

import copy
import gc
import pickle
import re
import threading

import numpy as np
import pytest

import jostle
from jostle import Goal, NavigationStatus, Navigator, NavigatorConfig

DT = 1 / 30
BEYOND = (12, 0)


def add_walkers(world):
    world.add(type="static", shape=jostle.Box(1, 6), position=(6, 0))
    return world.add_many([(0, 0), (0, 2), (0, -2)], radius=0.5)


def run(navigator, steps):
    for _ in range(steps):
        navigator.steer(DT)
        navigator.world.step(DT)
    return navigator.world.hash()


@pytest.fixture
def navigator():
    return Navigator(jostle.World())


@pytest.fixture
def ids(navigator):
    return add_walkers(navigator.world)


def test_bodies_go_round_a_wall_and_arrive(navigator, ids):
    navigator.send(ids[:2], BEYOND, 3)
    assert navigator.statuses(ids).tolist() == ["moving", "moving", "none"]
    run(navigator, 400)
    arrived = navigator.has_arrived(ids)
    assert (arrived.dtype, arrived.tolist()) == (bool, [True, True, False])
    assert navigator.has_arrived(ids[0]) is True
    assert navigator.status(ids[0]) is NavigationStatus.ARRIVED
    assert (navigator.world.positions(ids[:2])[:, 0] > 9).all()
    assert navigator.has_arrived([]).shape == navigator.statuses([]).shape == (0,)


def test_speeds_and_velocities_are_one_for_all_or_one_for_each(navigator):
    world = navigator.world
    ids = world.add_many([(0, 20 * row) for row in range(6)], radius=0.5)
    navigator.send(ids[:2], Goal.area((100, -50, 110, 200)), np.array([1, 2], np.float32))
    navigator.walk(ids[2:4], [(-1, 0), (-2, 0)])
    navigator.walk(set(ids[4:]), (3, 0))
    run(navigator, 60)
    assert world.velocities(ids)[:, 0] == pytest.approx([1, 2, -1, -2, 3, 3], abs=0.1)


def test_each_status_has_its_name(navigator, ids):
    navigator.world.add_outline([(20, -5), (30, -5), (30, 5), (20, 5)])
    navigator.send(ids, (25, 0), 3)
    navigator.stop(ids[1])
    navigator.release(ids[2])
    run(navigator, 5)
    assert navigator.statuses(ids).tolist() == ["unreachable", "idle", "none"]
    navigator.world.remove(ids[0])
    assert (navigator.status(ids[0]), navigator.goal(ids[0])) == ("none", None)


def test_a_goal_comes_back_as_it_was_given(navigator, ids):
    goal = Goal(points=[(1, 2)], areas=[(3, 4, 5, 6)], bodies=ids[1:], within=0.5, flee_distance=9)
    navigator.send(ids[0], goal, 1)
    assert navigator.goal(ids[0]) == goal == pickle.loads(pickle.dumps(goal))


def test_the_short_ways_to_a_goal(ids):
    assert Goal.point((1, 2), 3) == Goal(points=[(1, 2)], within=3)
    assert Goal.body(ids[0], 3) == Goal(bodies=ids[:1], within=3)
    assert Goal.nearest_of(np.eye(2)) == Goal(points=[(1, 0), (0, 1)])
    assert Goal.nearest_of(ids) == Goal(bodies=ids)
    assert Goal.nearest_of([((0, 1), (2, 3))]) == Goal.nearest_of([(0, 1, 2, 3)]) == Goal.area((0, 1, 2, 3))
    assert Goal.away_from((1, 2), 5) == Goal(points=[(1, 2)], flee_distance=5)


def test_settings_reach_the_library():
    world = jostle.World()
    assert Navigator(world).config == NavigatorConfig()
    fields = {"avoid": False, "crowding_cost": 2, "headway": 3, "max_acceleration": 4, "route_interval": 5}
    curve = NavigatorConfig.weidmann().speed_by_density
    assert len(curve) > 2
    expected = NavigatorConfig(speed_by_density=np.array(curve), **fields)
    assert Navigator(world, NavigatorConfig.weidmann(), **fields).config == expected
    assert NavigatorConfig.pedestrians().headway > 0


def test_costs_and_priorities_reach_the_library(navigator, ids):
    navigator.set_cost(3, 5)
    assert (navigator.cost(3), navigator.cost(4)) == (5, 1)
    navigator.stop(ids)
    before = navigator.snapshot()
    navigator.set_priority(ids[0], 9)
    assert navigator.snapshot() != before


@pytest.mark.usefixtures("ids")
def test_a_path_is_an_array_of_points(navigator):
    path = navigator.find_path((0, 0), BEYOND, radius=0.5)
    assert path.reaches
    assert path.points[[0, -1]].tolist() == [[0, 0], [12, 0]]
    assert 13.4 < path.length < 16
    assert path == navigator.find_path((0, 0), Goal.point(BEYOND), 0.5)
    navigator.world.set_rule(0, 1, solid=False)
    assert navigator.find_path((0, 0), BEYOND, 0.5, layer=1).length == pytest.approx(12)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda n, ids: n.send(ids, BEYOND, 0), jostle.Error, "speed is 0"),
        (lambda n, ids: n.send(ids, BEYOND, [1, 2]), jostle.Error, "speed has shape (2,)"),
        (lambda n, ids: n.send(ids, BEYOND, [1, 2, -1]), jostle.Error, "speed[2] is -1"),
        (lambda n, ids: n.send(ids, BEYOND, "fast"), TypeError, "speed is 'fast'"),
        (lambda n, ids: n.send(ids, (np.nan, 0), 1), jostle.Error, "goal"),
        (lambda n, ids: n.send(ids, 7, 1), jostle.Error, "goal is 7, but must be a Goal or a point"),
        (lambda n, ids: n.send(ids, Goal(), 1), jostle.Error, "goal is empty"),
        (lambda n, ids: n.send([*ids, 99], BEYOND, 1), jostle.Error, "ids[3] is 99"),
        (lambda n, ids: n.walk(ids, [1, 2, 3]), jostle.Error, "velocities has shape (3,)"),
        (lambda n, ids: n.set_priority(ids, 1), jostle.Error, "has an order"),
        (lambda _, ids: Goal(bodies=ids.astype(np.int32)), TypeError, "bodies holds int32"),
        (lambda n, _: n.find_path((np.inf, 0), BEYOND, 1), jostle.Error, "start"),
        (lambda n, _: n.restore(n.snapshot()[:-1]), jostle.Error, "snapshot"),
        (lambda n, _: n.rollback(n.world.save()), TypeError, "come from Navigator.save"),
        (lambda n, _: pickle.dumps(n.save()), TypeError, "Navigator.snapshot()"),
        (lambda n, _: Navigator(n.world, headway=-1), jostle.Error, "headway is -1"),
        (lambda n, _: Navigator(n.world, headwy=1), TypeError, "did you mean 'headway'?"),
        (lambda *_: Navigator(None), TypeError, "world is None"),
        (lambda *_: jostle.Scene(navigation={}), TypeError, "navigation is {}"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(navigator, ids, call, error, message):
    before = navigator.snapshot()
    with pytest.raises(error, match=re.escape(message)):
        call(navigator, ids)
    assert navigator.snapshot() == before


def test_it_keeps_its_world_alive():
    navigator = Navigator(jostle.World())
    ids = add_walkers(navigator.world)
    gc.collect()
    navigator.walk(ids, (-1, 0))
    run(navigator, 30)
    assert navigator.world.position(ids[0]).x < -0.5


def test_it_waits_for_the_lock_of_its_world(navigator):
    thread = threading.Thread(target=navigator.set_cost, args=(1, 2))
    with navigator.world.lock:
        thread.start()
        thread.join(0.1)
        assert navigator.cost(1) == 1
    thread.join()
    assert navigator.cost(1) == 2


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
@pytest.mark.parametrize("world_holds_it", [False, True])
def test_a_copy_goes_on_with_its_own_world(navigator, ids, duplicate, world_holds_it):
    navigator.send(ids, BEYOND, [2, 3, 4])
    navigator.note = "mine"
    if world_holds_it:
        navigator.world.navigator = navigator
    start = run(navigator, 20)
    world, twin = duplicate(duplicate((navigator.world, navigator)))
    assert (twin.world, twin.note) == (world, "mine")
    end = run(twin, 60)
    assert navigator.world.hash() == start != end
    assert run(navigator, 60) == end


def test_a_pickle_names_nothing_private(navigator):
    assert b"jostle._" not in pickle.dumps([navigator, navigator.config, Goal.area((0, 0, 1, 1))])


@pytest.mark.parametrize(("keep", "go_back"), [("save", "rollback"), ("snapshot", "restore")])
def test_going_back_with_the_world(navigator, ids, keep, go_back):
    navigator.send(ids, BEYOND, 3)
    run(navigator, 10)
    kept = [(one, getattr(one, keep)()) for one in (navigator.world, navigator)]
    end = run(navigator, 40)
    navigator.stop(ids)
    for one, state in kept:
        getattr(one, go_back)(state)
    assert run(navigator, 40) == end


def test_a_scene_steers_its_navigator_and_rolls_it_back():
    scene = jostle.Scene(navigation=NavigatorConfig(headway=0.1))
    hero = scene.add("hero")
    save = scene.save()
    navigator = scene.navigator
    assert (scene.navigator, navigator.world, navigator.config.headway) == (navigator, scene.world, 0.1)
    ends = []
    for _ in range(2):
        assert navigator.status(hero) == "none"
        navigator.send(hero, BEYOND, 3)
        for _ in range(60):
            scene.step()
        ends.append(hero.position)
        scene.rollback(save)
    assert ends[0] == ends[1]
    assert ends[0].x > 2


def test_the_navigators_of_a_removed_scene_raise():
    scenes = jostle.SceneManager()
    scene = scenes.add("level", navigation=NavigatorConfig(avoid=False))
    own, other = scene.navigator, Navigator(scene.world)
    assert not own.config.avoid
    scenes.remove("level")
    for call in (lambda: own.steer(DT), lambda: other.steer(DT), lambda: Navigator(other.world)):
        with pytest.raises(jostle.Error, match="removed"):
            call()
