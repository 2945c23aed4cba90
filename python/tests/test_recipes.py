"""The manual's recipe in Python prints what its page says. tests/manual does the same for those in C++."""

import json
import re
import shutil

import numpy as np
import pytest


def test_evacuation(root, tmp_path, monkeypatch, capsys):
    pytest.importorskip("matplotlib").use("agg")
    recipes = root / "docs" / "recipes"
    page = (recipes / "evacuation.md").read_text("utf-8")
    program, expected = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    shutil.copy(recipes / "village.geojson", tmp_path)
    monkeypatch.chdir(tmp_path)

    names = {}
    exec(program, names)
    names["plt"].close()
    assert capsys.readouterr().out == expected
    assert (tmp_path / "evacuation.png").read_bytes().startswith(b"\x89PNG")

    # The trapped are exactly those who start in the courtyard, which is the hole in the first building.
    village = json.loads((recipes / "village.geojson").read_text("utf-8"))
    courtyard = np.array(village["features"][0]["geometry"]["coordinates"][1])
    starts = names["town"].projection.to_lon_lat(names["starts"])
    inside = ((starts > courtyard.min(axis=0)) & (starts < courtyard.max(axis=0))).all(axis=1)
    assert np.array_equal(names["trapped"], inside)
