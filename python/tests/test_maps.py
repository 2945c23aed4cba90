import pickle
import struct
import zlib

import numpy as np
import pytest

import jostle
from jostle import formats

LEVEL = """<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
 <properties><property name="gravity" type="float" value="9.5"/></properties>
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
 <layer name="Ground" width="3" height="2"><data encoding="csv">0,0,0,1,1,0</data></layer>
 <objectgroup name="Things">
  <object id="4" name="héro" x="8" y="4"><point/>
   <properties><property name="says" value="hi"/></properties>
  </object>
  <object id="5" x="40" y="0" width="8" height="32">
   <properties><property name="solid" type="bool" value="true"/></properties>
  </object>
  <object id="6" x="100" y="0"><polyline points="0,0 9,9 18,0"/>
   <properties><property name="solid" type="bool" value="true"/></properties>
  </object>
 </objectgroup>
</map>"""


def test_a_tiled_map_becomes_terrain(tmp_path):
    (tmp_path / "level.tmx").write_text(LEVEL, "utf-8")
    level = pickle.loads(
        pickle.dumps(formats.read_tiled_map(tmp_path / "level.tmx", solid_layers=["Ground", "Things"]))
    )
    assert (level.columns, level.rows, level.cell_size, level.properties) == (
        3,
        2,
        (16, 16),
        {"gravity": 9.5},
    )
    assert [(layer.name, layer.count) for layer in level.layers] == [("Ground", 2), ("Things", 3)]
    start = level.object("héro")
    assert (start.kind, start.position, start.properties) == (start.Kind.POINT, (8, 4), {"says": "hi"})
    assert (start.kind, level.layers[1].kind, level.parts[0].role) == ("point", "objects", "solid")
    assert level.find_object(5).properties["solid"] is True

    world = jostle.World()
    assert len(world.add_tiled_map(level)) == len(level.parts) == 3
    assert world.raycast(start.position, (8, 99)).point == (8, 16)
    assert world.raycast(start.position, (99, 4)).tag == 5
    assert world.raycast((109, -9), (109, 99)).point == pytest.approx((109, 9))
    assert world.material(world.add_tiled_map(level, friction=0.5)[0]).friction == 0.5
    with pytest.raises(jostle.Error, match=r"'hero'.* did you mean 'héro'"):
        level.object("hero")


def test_maps_from_the_editor_load(data):
    paths = sorted((data / "tiled" / "rs-tiled").rglob("*.tmx"))
    assert paths
    for path in paths:
        level = formats.read_tiled_map(path)
        assert len(jostle.World().add_tiled_map(level)) == len(level.parts)


def test_grids_are_rows_of_columns(tmp_path):
    def chunk(content):
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", 3, 2, 8, 0, 0, 0, 0))
    pixels = chunk(b"IDAT" + zlib.compress(bytes([0, 255, 0, 255, 0, 255, 255, 0])))
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND"))
    (tmp_path / "a.map").write_text("type octile\nheight 2\nwidth 3\nmap\n.@.\n..@\n")
    for grid in formats.read_png_map(tmp_path / "a.png"), formats.read_moving_ai_map(str(tmp_path / "a.map")):
        assert grid.solid.tolist() == [[False, True, False], [False, False, True]]


@pytest.mark.parametrize("read", [formats.read_tiled_map, formats.read_png_map, formats.read_moving_ai_map])
def test_a_bad_file_is_named(tmp_path, read):
    (tmp_path / "junk").write_bytes(b"<\xff%s")
    for name in "junk", "missing", "missing\udcff":
        with pytest.raises(jostle.Error, match=name[:4]):
            read(tmp_path / name)


def test_a_flow_field_leads_a_crowd_round_a_wall():
    solid = np.zeros((5, 5))
    solid[:4, 2] = 1
    world, field = jostle.World(bounds=(20, 20)), jostle.FlowField(solid, cell_size=4)
    world.add_tiles(solid, cell_size=4)
    ids = world.add_many([(2, 2), (4, 2), (2, 6)])
    field.set_goals([(18, 2)])
    for _ in range(300):
        world.steer(ids, 3 * field.directions(world.positions(ids)), 10, 0.05)
        world.step(0.05)
    assert (field.distances(world.positions(ids)) <= 4).all()


def test_a_flow_field_is_pickled_with_its_edits():
    field = jostle.FlowField([[0, 1, 0], [0, 0, 0]])
    field.set_tile((1, 0), False)
    field.set_goals([(2.5, 0.5)])
    field.set_tile((1, 0), True)
    twin = pickle.loads(pickle.dumps(field))
    assert (twin.distance((0.5, 0.5)), twin.direction((0.5, 0.5))) == (2, (1, 0))
    assert twin.tile((1, 0))
    twin.set_goals([(2.5, 0.5)])
    assert twin.distance((0.5, 0.5)) == 4


def test_paths_have_their_published_lengths(data):
    scenario = min((data / "maps").glob("*.scen"), key=lambda path: path.stat().st_size)
    field = jostle.FlowField(formats.read_moving_ai_map(scenario.with_suffix("")))
    for *ends, length in np.loadtxt(scenario, skiprows=1, usecols=range(4, 9))[-3:]:
        start, goal = np.reshape(ends, (2, 2)) + 0.5
        field.set_goals([goal])
        assert field.distance(start) == pytest.approx(length, abs=1e-3)
