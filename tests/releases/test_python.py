"""Each frozen release's Python programs still run, and its Python names are still there."""

import subprocess
import sys
from pathlib import Path

import pytest

import jostle
import python_names

HERE = Path(__file__).parent


def label(path):
    return str(path.relative_to(HERE))


@pytest.mark.parametrize("program", sorted(HERE.glob("*/programs/*.py")), ids=label)
def test_a_frozen_program_runs(program):
    subprocess.run([sys.executable, program], check=True, timeout=120)


@pytest.mark.parametrize("names", sorted(HERE.glob("*/names/python.txt")), ids=label)
def test_no_name_has_gone_or_changed(names):
    entries = names.read_text("utf-8").splitlines()
    assert entries
    assert [entry for entry in entries if not python_names.holds(entry)] == []


@pytest.mark.parametrize(
    ("function", "is_compatible"),
    [
        (lambda a, /, b, c=1, *, d=2: None, True),
        (lambda first, b=0, c=1, more=0, d=2, *, other=0: None, True),
        (lambda a, /, b, c=1: None, False),
        (lambda a, /, renamed, c=1, *, d=2: None, False),
        (lambda a, b, /, c=1, *, d=2: None, False),
        (lambda a, /, b, *, c=1, d=2: None, False),
        (lambda a, /, b, inserted=0, c=1, *, d=2: None, False),
        (lambda a, /, b, c=5, *, d=2: None, False),
        (lambda a, /, b, c, *, d=2: None, False),
        (lambda a, /, b, c=1, *, d=2, required: None, False),
    ],
)
def test_a_signature_may_only_grow(monkeypatch, function, is_compatible):
    monkeypatch.setattr(jostle, "sample", function, raising=False)
    assert python_names.holds("jostle.sample: call (a, /, b, c=1, *, d=2)") == is_compatible


@pytest.mark.parametrize(
    "entry",
    [
        "jostle.World.gone: name",
        "jostle.World.step: name",
        "jostle.World.gravity: call (self)",
        "jostle.World.add: call (self, definition=None, *, gone=...)",
        "jostle.Scene.steps: settable",
        "jostle.Side.TOP: value 'up'",
        "jostle.Error: class KeyError",
        "jostle.typing.QueryFilter: keys layers gone",
    ],
)
def test_an_entry_that_is_not_true_is_noticed(entry):
    assert not python_names.holds(entry)
