"""Towns from GeoJSON, against Shapely and the formulas of the ellipsoid."""

import json
import pickle
import types

import numpy as np
import pytest
import shapely

import jostle
from jostle.formats import read_geojson

EQUATOR = 6378137
ECCENTRICITY_SQUARED = 0.00669437999014


def metres_per_degree(lat):
    """To the east and to the north, from the radii of curvature of WGS 84."""
    flat = 1 - ECCENTRICITY_SQUARED * np.sin(np.radians(lat)) ** 2
    radii = [np.cos(np.radians(lat)) / flat**0.5, (1 - ECCENTRICITY_SQUARED) / flat**1.5]
    return np.radians(EQUATOR) * np.array(radii)


def on_earth(shape, lon=10, lat=50):
    return shapely.transform(shape, lambda metres: (lon, lat) + metres / metres_per_degree(lat))


def feature(shape, **properties):
    return {"type": "Feature", "properties": properties, "geometry": shape}


def in_utm(*shapes):
    features = [feature(shape) for shape in shapes]
    return {"type": "FeatureCollection", "crs": "EPSG:32632", "features": features}


def to_town(town, points):
    """From the coordinates of `in_utm`."""
    east, north = town.projection.corner
    return (np.asarray(points) - (east + 500_000, north)) * (1, -1)


BLOCK = shapely.box(0, 0, 60, 40).difference(shapely.box(20, 10, 40, 30))


@pytest.mark.parametrize(("lon", "lat"), [(10, 50), (-70, -33), (0, 0), (179.9997, 70)])
def test_a_block_has_its_area_and_place_anywhere(lon, lat):
    wrapped = shapely.transform(on_earth(BLOCK, lon, lat), lambda p: (p + 180) % 360 - 180)
    town = read_geojson(wrapped)
    assert (town.solid_area, town.warnings) == (pytest.approx(2000, abs=0.05), [])
    south_west, north_east = town.projection.to_points(np.reshape(on_earth(BLOCK, lon, lat).bounds, (2, 2)))
    assert north_east - south_west == pytest.approx((60, -40), abs=0.01)
    assert town.projection.to_lon_lat([south_west])[0] == pytest.approx((lon, lat), abs=1e-9)
    assert pickle.loads(pickle.dumps(town)) == town


@pytest.mark.parametrize("on_a_lattice", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_tangled_polygons_cover_what_shapely_says(seed, on_a_lattice):
    random = np.random.default_rng(seed)
    rings = random.uniform(0, 12, (12, 7, 2)) + random.uniform(0, 40, (12, 1, 2))
    rings = rings.round() if on_a_lattice else rings
    town = read_geojson(in_utm(*map(shapely.Polygon, rings)))
    assert any("crosses itself or another" in warning for warning in town.warnings)
    # Each ring is the symmetric difference of a fan of triangles, which is the rule of odd crossings.
    fans = [[shapely.Polygon(ring[[0, i, i + 1]]) for i in range(1, 6)] for ring in rings]
    pieces = []
    for fan in fans:
        piece = shapely.Polygon()
        for triangle in (one for one in fan if one.area > 0):
            piece = piece.symmetric_difference(triangle, grid_size=1e-9).buffer(0)
        pieces.append(piece)
    solid = shapely.union_all(pieces)
    assert town.solid_area == pytest.approx(solid.area, abs=1e-3)
    world = jostle.World()
    world.add_town(town)
    points = random.uniform(0, 52, (300, 2))
    found = [len(world.query_point(point)) > 0 for point in to_town(town, points)]
    assert found == shapely.contains_xy(solid, points).tolist()


@pytest.mark.parametrize("seed", range(6))
def test_the_cuts_to_many_courtyards_stay_inside_the_walls(seed):
    random = np.random.default_rng(seed)
    corners = random.integers(1, 26, (40, 2))
    holes = shapely.union_all([shapely.box(*corner, *(corner + 2)) for corner in corners])
    solid = shapely.box(0, 0, 30, 30).difference(holes)
    town = read_geojson(in_utm(solid))
    assert (town.solid_area, town.warnings) == (pytest.approx(solid.area), [])
    expected = shapely.transform(solid, lambda points: to_town(town, points)).buffer(1e-9)
    assert all(expected.covers(shapely.LinearRing(outline.points)) for outline in town.outlines)


def test_a_table_brings_its_coordinate_system_and_its_missing_values():
    class Table:
        crs = "EPSG:3857"

        @property
        def __geo_interface__(self):
            y = EQUATOR * np.arcsinh(np.tan(np.radians(60)))
            rows = [feature(shapely.box(0, y, 20, y + 20), building="yes", floors=np.int64(2))]
            return {"features": [*rows, feature(shapely.box(50, y, 90, y + 20), building=np.nan)]}

    town = read_geojson(Table())
    degrees = np.degrees(20 / EQUATOR) * np.array([1, 0.5])
    assert town.solid_area == pytest.approx(np.prod(degrees * metres_per_degree(60)), rel=1e-4)
    assert (town.feature_count, town.solid_count) == (2, 1)


def test_an_invasion_keeps_to_the_streets_and_gives_longitudes(tmp_path):
    blocks = [shapely.affinity.translate(BLOCK, x, y) for x in (0, 66) for y in (0, 46)]
    walls = on_earth(shapely.affinity.rotate(shapely.MultiPolygon(blocks), 25))
    settings = {"humans": 400, "zombies": 20, "steps": 150, "threads": 1}
    run = jostle.zombies(map=walls, **settings)
    with_courtyards = shapely.MultiPolygon([shapely.Polygon(one.exterior) for one in walls.geoms])
    assert len(run.infections) > 0
    for table in (run.agents, run.infections):
        assert not shapely.contains_xy(with_courtyards, table["lon"], table["lat"]).any()
    assert np.corrcoef(run.agents["y"], run.agents["lat"])[0, 1] < -0.999
    (tmp_path / "town.json").write_text(json.dumps(walls.__geo_interface__))
    for same in (tmp_path / "town.json", run.town):
        assert jostle.zombies(map=same, **settings).hash == run.hash


def test_repairs_are_warned_of_and_bad_input_is_named():
    with pytest.warns(UserWarning, match="feature 2: it has no geometry"):
        jostle.zombies(map=in_utm(BLOCK, None), humans=5, zombies=1, steps=0)
    with pytest.raises(jostle.Error, match='the dict: no feature has "barrier"'):
        read_geojson(in_utm(BLOCK), solid="barrier")
    with pytest.raises(TypeError, match="source"):
        read_geojson(7)


def test_a_part_of_hamburg(data):
    town = read_geojson(data / "towns" / "germany-hh-stellingen-small.geojson")
    assert (town.feature_count, town.solid_count, town.warnings) == (144, 104, [])
    # Some of the buildings overlap. Shapely gives the second figure for their union.
    assert sum(shapely.Polygon(one.points).area for one in town.outlines) == pytest.approx(30022, abs=1)
    assert town.solid_area == pytest.approx(29938.6, abs=1)


def test_people_start_at_their_longitudes(tmp_path):
    lon, lat = on_earth(shapely.Point(30, 20)).coords[0]
    (tmp_path / "people.csv").write_text(f"Latitude,Longitude\n{lat},{lon}\n")
    person, zombie = jostle.zombies(
        map=on_earth(BLOCK), starts=tmp_path / "people.csv", zombies=1, steps=0
    ).agents
    assert (person["state"], zombie["state"]) == ("human", "zombie")
    assert (person["lon"], person["lat"]) == pytest.approx((lon, lat), abs=1e-9)


def test_an_array_of_shapes_is_converted_by_its_own_coordinate_system():
    class Shapes(np.ndarray):
        """As a GeometryArray of GeoPandas, in feet from where the equator meets the prime meridian."""

        crs = types.SimpleNamespace(is_projected=True)

        def to_crs(self, crs):
            assert crs == "EPSG:4326"
            return shapely.transform(np.asarray(self), lambda feet: feet * 0.3048 / metres_per_degree(0))

    town = read_geojson(shapely.box([0, 200], 0, [100, 300], 100).view(Shapes))
    assert (town.solid_area, town.warnings) == (pytest.approx(2 * 30.48**2, rel=1e-4), [])
