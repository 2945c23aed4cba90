import subprocess
from pathlib import Path

import numpy as np
import pytest

import jostle


@pytest.fixture
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture
def data(root):
    folder = root.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("there is no ../shared/data")
    return folder


@pytest.fixture
def program(tmp_path):
    """Runs the `jostle` of the same build in `tmp_path`, and returns what it prints."""
    built = Path(jostle._core.__file__).parents[2]
    paths = [path for path in (built / "jostle", built / "jostle.exe") if path.is_file()]
    if not paths:
        pytest.skip("the program is not built beside the package")
    return lambda words: subprocess.check_output([paths[0], *words.split()], cwd=tmp_path, text=True)


@pytest.fixture
def crowd():
    """Enough bodies that a step is shared among threads."""
    random = np.random.default_rng(1)
    world = jostle.World(bounds=(150, 150))
    world.add_many(random.uniform(1, 149, (6000, 2)), velocity=random.normal(0, 3, (6000, 2)))
    return world
