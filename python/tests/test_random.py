import copy
import pickle

import numpy as np
import pytest

import jostle

GOLDEN = 0x9E3779B97F4A7C15


def mix(value):
    """The finaliser of SplitMix64, as published."""
    value %= 2**64
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    value = (value ^ value >> 27) * 0x94D049BB133111EB % 2**64
    return value ^ value >> 31


def test_the_bits_are_splitmix64():
    state = mix(mix(2**64 - 1 + GOLDEN) + 7)
    bits = [mix(state + GOLDEN * step) for step in range(1, 6)]
    assert jostle.Random(2**64 - 1, 7).next(size=5).tolist() == bits
    assert jostle.Random(2**64 - 1, 7).uniform(size=5).tolist() == [(one >> 11) / 2**53 for one in bits]


@pytest.mark.parametrize(
    ("method", "arguments"),
    [("next", ()), ("uniform", (-2, 5)), ("below", (6,)), ("point_in", ((0, 1, 2, 3),)), ("direction", ())],
)
def test_an_array_is_what_single_calls_give(method, arguments):
    first = jostle.Random(1)
    first.next()
    second, third = copy.copy(first), pickle.loads(pickle.dumps(first))
    singles = [getattr(first, method)(*arguments) for _ in range(20)]
    for other in (second, third):
        drawn = getattr(other, method)(*arguments, size=20)
        assert np.array_equal(drawn, np.array(singles, drawn.dtype))


def test_ranges():
    random = jostle.Random(2)
    assert set(random.below(3, size=99)) == {0, 1, 2}
    assert np.hypot(*random.direction(size=99).T) == pytest.approx(1)
    assert (np.floor(random.point_in((4, 7, 5, 8), size=99)) == (4, 7)).all()
    with pytest.raises(jostle.Error, match="seed is -1"):
        jostle.Random(-1)


def test_a_scene_rolls_it_back():
    scene, random = jostle.Scene(), jostle.Random(3)
    scene.add("die", data={"random": random})
    save, first = scene.save(), random.next()
    scene.rollback(save)
    assert random.next() == first
