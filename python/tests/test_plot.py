import subprocess
import sys

import numpy as np
import pytest

import jostle

figure = pytest.importorskip("matplotlib.figure")
agg = pytest.importorskip("matplotlib.backends.backend_agg")

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def render(world, **keywords):
    """The axes, and a function that gives the colours at points of the world."""
    canvas = agg.FigureCanvasAgg(figure.Figure((6, 6)))
    ax = world.plot(canvas.figure.add_subplot(), **keywords)
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba())[::-1, :, :3]

    def colors_at(points):
        columns, rows = ax.transData.transform(points).astype(int).T
        return pixels[rows, columns]

    return ax, colors_at


def test_the_picture_shows_what_queries_find():
    world = jostle.World(bounds=(20, 20))
    world.add_tiles([[1, 1, 0], [0, 1, 1]], cell_size=2, origin=(1, 1))
    world.add_outline([(10, 1), (19, 1), (19, 6), (16, 6), (16, 3), (10, 3)])
    world.add_outline([(15, 2), (15, 5), (18, 5), (18, 2)])  # It winds the other way, and overlaps.
    bell = jostle.Compound([(jostle.Circle(1), (-1.5, 0)), (jostle.Box(2, 1), (1, 0))])
    shapes = (
        jostle.Box(4, 2),
        jostle.Capsule((-1, 0), (1, 1), 1),
        jostle.ConvexPolygon([(0, 0), (3, 0), (0, 3)]),
        bell,
    )
    for column, shape in enumerate(shapes):
        world.add(shape=shape, position=(3 + 4.8 * column, 10), angle=0 if shape is bell else 0.7)
    world.add_many([(4, 16), (12, 16)], radius=[1, 3])
    _, colors_at = render(world, colors={"terrain": "red", "dynamic": "blue"})

    seen = set()
    for point in np.random.default_rng(1).uniform(0.3, 19.7, (1500, 2)):
        found = set(world.query_point(point))
        around = [
            set(world.query_point(point + step))
            for step in 0.2 * np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])
        ]
        if all(one == found for one in around) and set(world.query_shape(jostle.Circle(0.2), point)) == found:
            expected = WHITE if not found else RED if world.is_terrain(min(found)) else BLUE
            assert tuple(colors_at([point])[0]) == expected, point
            seen |= found
    assert len(seen) == 9


def test_a_circle_that_has_turned_has_a_spoke():
    world = jostle.World()
    world.add(radius=1, angle=np.pi / 2)
    _, colors_at = render(world, colors={"dynamic": "blue"})
    across = np.linspace(-0.02, 0.02, 20)
    below, above = (colors_at(np.c_[across, np.full(20, y)])[:, 2].min() for y in (0.5, -0.5))
    assert below < above == 255


def test_joints_are_drawn_unless_left_out():
    world = jostle.World()
    weight = world.add(position=(10, 0))
    world.add_joint(jostle.DistanceJoint(b=weight, anchor_a=(0, 0), anchor_b=(10, 0)))
    for joints in (True, False):
        _, colors_at = render(world, joints=joints, view=(-1, -5, 11, 5), colors={"joint": "red"})
        assert tuple(colors_at([(0, 0)])[0]) == (RED if joints else WHITE)
        assert (tuple(colors_at([(5, 0)])[0]) != WHITE) == joints


def test_the_axes_follow_up_and_the_view():
    assert render(jostle.World(), view=(1, 2, 3, 4))[0].axis() == (1, 3, 4, 2)
    assert render(jostle.World(up=(0, 1)), view=(1, 2, 3, 4))[0].axis() == (1, 3, 2, 4)
    assert render(jostle.World())[0].yaxis_inverted()


def test_a_crowd_is_one_artist(crowd):
    ax, _ = render(crowd)
    assert len(ax.collections) == 2  # The other is the edges.
    with pytest.raises(jostle.Error, match="did you mean 'dynamic'"):
        crowd.plot(ax, colors={"dynamics": "red"})


def test_matplotlib_is_optional():
    code = "import sys; sys.modules['matplotlib'] = None; import jostle; jostle.World().plot()"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert "World.plot needs Matplotlib" in result.stderr.splitlines()[-1]
