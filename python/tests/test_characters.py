import pytest

import jostle
from jostle import Box, MoveResponse, Side


@pytest.fixture
def level():
    """A hero above a floor at y = 10, with a wall at x = 10."""
    world = jostle.World()
    floor = world.add(type="static", shape=Box(100, 2), position=(0, 11), tag=1)
    wall = world.add(type="static", shape=Box(2, 100), position=(11, 0), tag=2)
    return world, world.add(type="kinematic", shape=Box(2, 2)), floor, wall


def test_a_character_slides_into_a_corner(level):
    world, hero, floor, wall = level
    preview = world.preview_move(hero, (20, 40))
    assert (world.position(hero), world.footing(hero).floor) == ((0, 0), None)
    moved = world.move_and_slide(hero, (20, 40))
    assert moved == preview
    assert moved.position == pytest.approx((9, 9), abs=0.02)
    assert (moved.on_floor, moved.on_wall, moved.on_ceiling, moved.floor) == (True, True, False, floor)
    assert (moved.floor_normal, moved.wall_normal, moved.onward) == ((0, -1), (-1, 0), (0, 0))
    assert [(hit.body, hit.side) for hit in moved.hits] == [(floor, Side.BOTTOM), (wall, Side.RIGHT)]
    assert world.footing(hero).floor == floor
    assert world.try_resize(hero, Box(2, 4))
    assert not world.try_resize(hero, Box(8, 4))


def test_options_apply(level):
    world, hero, _, _ = level
    world.add(type="static", shape=Box(4, 1), position=(5, 9.5))
    world.move_and_slide(hero, (0, 20))
    assert world.preview_move(hero, (5, 0)).position.x == pytest.approx(2, abs=0.02)
    assert world.preview_move(hero, (5, 0), step_height=1.5).position == pytest.approx((5, 8), abs=0.02)
    assert not world.preview_move(hero, (0, 1), jostle.MoveOptions(top_down=True)).on_floor


def test_a_filter_may_read_the_world(level):
    world, hero, _, _ = level
    moved = world.move_and_slide(
        hero, (20, 0), filter=lambda hit: "pass" if world.tag(hit.body) == 2 else "stop"
    )
    assert moved.position == (20, 0)
    assert [hit.response for hit in moved.hits] == [MoveResponse.PASS]


@pytest.mark.parametrize(
    ("misuse", "kind", "message"),
    [
        (lambda world, hit: 1 / 0, ZeroDivisionError, "division"),
        (lambda world, hit: None, TypeError, "the filter's result is None"),
        (lambda world, hit: world.remove(hit.body), jostle.Error, "inside a move's filter"),
        (lambda world, hit: world.step(1), jostle.Error, "inside a move's filter"),
        (lambda world, hit: world.restore(world.snapshot()), jostle.Error, "inside a move's filter"),
    ],
)
def test_a_filter_that_raises_moves_nothing(level, misuse, kind, message):
    world, hero, _, _ = level
    before = world.snapshot()
    with pytest.raises(kind, match=message):
        world.move_and_slide(hero, (20, 0), filter=lambda hit: misuse(world, hit))
    assert world.snapshot() == before
    assert world.move_and_slide(hero, (20, 0)).on_wall
