import pickle
import tomllib

import numpy as np
import pandas as pd
import pytest

import jostle

SMALL = {"map": "field", "width": 20, "height": 20, "humans": 100, "zombies": 5, "steps": 200}


def test_the_tables_go_into_pandas_and_add_up():
    run = pickle.loads(pickle.dumps(jostle.zombies(**SMALL)))
    counts, agents, infections = map(pd.DataFrame, (run.counts, run.agents, run.infections))
    assert list(counts) == ["step", "time", "humans", "zombies", "destroyed", "bitten"]
    assert (counts[["humans", "zombies", "destroyed"]].sum(axis=1) == 105).all()
    assert (agents["state"] == "zombie").sum() == counts["zombies"].iloc[-1]
    assert len(infections) == 100 - counts["humans"].iloc[-1] > 0
    assert (agents.set_index("id").loc[infections["human"], "state"] != "human").all()


def test_the_scenario_repeats_the_run(tmp_path):
    changes = {"human": {"sight": np.float32(2.5), "start": (0, 0, 0.5, 1)}, "zombie.sight": 3}
    run = jostle.zombies(**SMALL, **changes, drops=[(1, 5, 5, 2)], name='"It\'s" \\', seed=2**64 - 1)
    settings = tomllib.loads(run.scenario)
    assert (settings["human"]["sight"], settings["zombie"]["sight"], settings["name"]) == (
        2.5,
        3,
        '"It\'s" \\',
    )
    assert len(run.agents) == 107
    (tmp_path / "run.toml").write_text(run.scenario, "utf-8")
    assert jostle.zombies(tmp_path / "run.toml", threads=1, index="quadtree").hash == run.hash
    assert jostle.zombies(tmp_path / "run.toml", seed=3).hash != run.hash


def test_nobody_starts_in_a_building():
    run = jostle.zombies("city", humans=300, steps=0)
    assert run.city.solid.any()
    assert not run.city.solid[run.agents["y"].astype(int), run.agents["x"].astype(int)].any()
    assert len(pd.DataFrame(run.infections)) == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"kil_rate": 1}, "kill_rate"),
        ({"humans": -1}, "humans"),
        ({"bite_rate": np.nan}, "bite_rate"),
        ({"scenario": "nowhere.toml"}, "nowhere.toml"),
    ],
)
def test_bad_settings_are_named(arguments, message):
    with pytest.raises(jostle.Error, match=message):
        jostle.zombies(**arguments)


def test_an_empty_scenario_and_a_stale_tileset_give_warnings(tmp_path):
    (tmp_path / "empty.toml").touch()
    level = tmp_path / "level.tmx"
    level.write_text(
        '<map width="3" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1" tilecount="2"/>'
        '<layer name="Walls"><data encoding="csv">0,0,0,0,0,3</data></layer></map>'
    )
    with pytest.warns(UserWarning, match="empty of settings|tile id 3") as caught:
        jostle.zombies(tmp_path / "empty.toml", map=level, cell_size=5, humans=3, zombies=1, steps=1)
    assert [warning.filename for warning in caught] == [__file__, __file__]
    assert jostle.formats.read_tiled_map(level).warnings == [str(caught[1].message)]


def test_an_evacuation_gives_trajectories_that_end_at_the_exits():
    settings = {"humans": 12, "zombies": 0, "steps": 2000, "trajectory_every": 2}
    run = jostle.zombies(**SMALL | settings, exits=[(0, 0, 1, 20), (19, 0, 20, 20, 3)])
    assert run.counts["escaped"][-1] == 12
    assert set(run.agents["state"]) == {"escaped"}
    last = pd.DataFrame(run.trajectories).groupby("id").last()
    assert last["x"].to_numpy() == pytest.approx(run.agents["x"], abs=0.2)
    assert jostle.zombies(**SMALL).trajectories is None


def test_starts_may_be_any_table_in_memory():
    columns = {"x": [1.234, 5, 9], "y": [2, 1 / 3, 9], "state": ["human", "immune", "zombie"]}
    settings = SMALL | {"steps": 0, "zombies": 0}
    first = jostle.zombies(**settings, starts=columns).agents
    assert {name: first[name].tolist() for name in columns} == columns
    for table in first, pd.DataFrame(first):
        assert jostle.zombies(**settings, starts=table).agents.tolist() == first.tolist()
    points = [(3, 4), (5, 6)]
    assert jostle.zombies(**settings, starts=points).agents[["x", "y"]].tolist() == points
    for table, fault in (
        ({"x": [1, 99], "y": [1, 1]}, "starts:3: .* off the map"),
        ({"x": [1, np.nan], "y": [1, 1]}, "starts:3: .* must be a number"),
        ({"x": [1], "y": [1, 2]}, "differ in length"),
        (pd.DataFrame({"east": [1], "north": [1]}), "needs a header with the columns x and y"),
    ):
        with pytest.raises(jostle.Error, match=fault):
            jostle.zombies(**settings, starts=table)
