"""What every public name promises: a docstring, errors that speak of it, and pickles that last."""

import dataclasses
import inspect
import pickle
import pickletools
import re
from pathlib import Path

import pytest

import jostle
from jostle import formats

PUBLIC = [getattr(module, name) for module in (jostle, formats) for name in module.__all__]
SAMPLE = Path(__file__).parents[2] / "tests/releases/0.1/stored/format-1.pickle"


def members():
    for thing in PUBLIC:
        if inspect.isfunction(thing) or inspect.isclass(thing):
            yield thing
        if inspect.isclass(thing):
            for name, member in inspect.getmembers(thing):
                if name[0] != "_" and (inspect.isfunction(member) or isinstance(member, property)):
                    yield member


def test_every_public_name_has_a_docstring():
    assert [one for one in members() if not one.__doc__] == []


def test_signatures_are_readable():
    signatures = [str(inspect.signature(one)) for one in members() if inspect.isfunction(one)]
    assert [one for one in signatures if re.search(r"numpy\.|_Supports|_Nested|jostle\._", one)] == []
    assert str(inspect.signature(jostle.pairs)).startswith("(xy: ArrayLike | Boxes, radius: ArrayLike | None")


def test_python_has_every_limit():
    named = {
        re.sub("(?<!^)(?=[A-Z])", "_", name[1:]).upper(): value for name, value in jostle._core.limits.items()
    }
    assert {name: value for name, value in vars(jostle.limits).items() if name.isupper()} == named
    assert (jostle.limits.MAX_ITEMS, jostle.limits.MIN_STEP, jostle.limits.LAYER_COUNT) == (2**28, 1e-9, 32)


def test_nothing_else_is_public():
    assert {name for name in dir(jostle) if name[0] != "_"} == {*jostle.__all__, "typing"}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: jostle.World().query_point((0, 0), layer=3),
            "World.query_point() has no keyword 'layer'; did you mean 'layers'?",
        ),
        (
            lambda: jostle.World().add(frction=1),
            "World.add() has no keyword 'frction'; did you mean 'friction'?",
        ),
        (
            lambda: jostle.World().set_rule(0, 1, sensor=True),
            "'sensor'; its keywords are rule, solid, report, stay",
        ),
        (lambda: jostle.World().steer([]), "World.steer() missing 3"),
        (lambda: jostle.World().position(), "World.position() missing 1"),
        (lambda: jostle.World(bound=(1, 1)), "World() has no keyword 'bound'; did you mean 'bounds'?"),
        (lambda: jostle.Scene(timestep=1), "Scene() has no keyword 'timestep'; did you mean 'time_step'?"),
        (lambda: jostle.Scene().add("a").preview_move((0, 0), topdown=1), "Entity.preview_move() has no"),
        (lambda: jostle.BodyDef(mas=1), "BodyDef() has no keyword 'mas'; did you mean 'mass'?"),
        (lambda: jostle.count_pairs([], 1, thread=1), "count_pairs() has no keyword 'thread'; did you mean"),
    ],
)
def test_a_bad_call_is_named_as_it_was_written(call, message):
    with pytest.raises(TypeError, match=re.escape(message)):
        call()


@pytest.mark.parametrize(
    "kind",
    [
        jostle.BodyDef,
        jostle.WorldConfig,
        jostle.MoveOptions,
        jostle.Material,
        jostle.Rule,
        jostle.NavigatorConfig,
        jostle.Goal,
    ],
)
def test_settings_are_given_by_keyword(kind):
    assert all(field.kw_only for field in dataclasses.fields(kind))


def sample():
    """What format-1.pickle was made from. That file must never change."""
    grid = jostle.TileGridDef([[0, 1, 0], [0, 0, 0]], cell_size=2, one_way="top")
    body = jostle.BodyDef(shape=jostle.Box(1, 2), position=(1, 1), material=jostle.Material(friction=0.5))
    world = jostle.World(gravity=(0, 9), bounds=(6, 4), index="quadtree", threads=1)
    world.add_tiles(grid)
    world.add(body)
    world.note = "mine"
    field = jostle.FlowField(grid)
    field.set_goals([(5, 1)])
    field.set_tile((1, 0), False)
    shapes = (
        jostle.Circle(1),
        jostle.Capsule((0, 0), (1, 0), 1),
        jostle.ConvexPolygon([(0, 0), (1, 0), (0, 1)]),
    )
    others = (
        jostle.OutlineDef([(0, 0), (1, 0)], closed=False),
        jostle.MoveOptions(top_down=True),
        jostle.Rule.none(),
    )
    return world, field, (grid, body, world.config, *shapes, *others)


def test_a_pickle_of_the_first_release_opens():
    world, field, values = pickle.loads(SAMPLE.read_bytes())
    assert values == sample()[2]
    (id,) = world.bodies()
    assert (world.definition(id), world.config, world.note) == (values[1], values[2], "mine")
    world.step(0.1)
    assert world.velocity(id).y == pytest.approx(0.9)
    assert (field.distance((1, 1)), field.tile((1, 0))) == (8, False)


def test_pickles_name_nothing_private():
    pickled = pickle.dumps([sample(), [one for one in PUBLIC if callable(one)]])
    names = {text for _, text, _ in pickletools.genops(pickled) if str(text).startswith("jostle")}
    assert names == {"jostle", "jostle.formats"}
