#include <jostle/formats/geojson.hpp>
#include <jostle/world/world.hpp>

#include "support/expect.hpp"

#include <cmath>
#include <numbers>
#include <string>

// Python's tests compare the geometry with Shapely's. These are about what a file may say.

namespace jostle::formats {
namespace {

std::string square_at(int x, int side = 10) {
  const auto point = [](int a, int b) { return '[' + std::to_string(a) + ',' + std::to_string(b) + ']'; };
  return R"({"type":"Polygon","coordinates":[[)" + point(x, 0) + ',' + point(x + side, 0) + ',' +
         point(x + side, side) + ',' + point(x, side) + ',' + point(x, 0) + "]]}";
}

std::string polygon_of(const std::string& rings) {
  return R"({"coordinates":[)" + rings + R"(],"type":"Polygon"})";
}
std::string line_of(const std::string& points) {
  return R"({"type":"LineString","coordinates":[)" + points + "]}";
}

std::string feature_of(const std::string& geometry, const std::string& properties = "") {
  return R"({"type":"Feature","geometry":)" + geometry + R"(,"properties":{)" + properties + "}}";
}

// The nth feature is on line n + 1.
std::string collection_of(const std::vector<std::string>& features, const std::string& crs = "EPSG:32632") {
  std::string text = R"({"type":"FeatureCollection","features":[)";
  for (const std::string& feature : features) text += (text.ends_with('[') ? "\n" : ",\n") + feature;
  return text + R"(],"crs":{"type":"name","properties":{"name":")" + crs + "\"}}}";
}

Town town_of(const std::string& text, const GeoJsonOptions& options = {}) {
  return parse_geojson({"t", text}, options);
}

double area_of(const std::string& text, const GeoJsonOptions& options = {}) {
  return solid_area(town_of(text, options).outlines);
}

TEST(GeoJson, BuildingsAreTheWallsOrElseAllPolygons) {
  std::vector<std::string> features{feature_of(square_at(0, 1), R"("building":null)"),
                                    feature_of(square_at(20, 2), R"("building":"no")"),
                                    feature_of(line_of("[0,0],[99,99]"), R"("highway":"path")")};
  EXPECT_EQ(area_of(collection_of(features)), 1 + 4);
  features.push_back(feature_of(square_at(40, 3), R"("building":"yes")"));
  features.push_back(feature_of(square_at(60, 4)));
  features.push_back(feature_of(line_of("[80,0],[85,0],[85,4],[80,0]"), R"("tags":{"building":true})"));
  const Town town = town_of(collection_of(features));
  EXPECT_EQ(solid_area(town.outlines), 9 + 10);
  EXPECT_EQ(town.feature_count, 6U);
  EXPECT_EQ(town.solid_count, 2U);
  EXPECT_EQ(town.outlines.front().tag, 4U);
  EXPECT_EQ(town.bounds, (Aabb{{0, 0}, {65, 24}}));
  EXPECT_TRUE(town.warnings.empty());
}

TEST(GeoJson, PropertiesChooseOtherWallsAndLines) {
  const std::string text =
      collection_of({feature_of(square_at(0, 1), R"("building":"yes","floors":2.0)"),
                     feature_of(square_at(20, 2), R"("natural":"water")"),
                     feature_of(square_at(40, 3), R"("natural":"wood")"),
                     feature_of(line_of("[0,0],[9,0],[9,9],[0,0]"), R"("barrier":"fence")")});
  EXPECT_EQ(area_of(text, {{"natural"}}), 4 + 9);
  EXPECT_EQ(area_of(text, {{"natural = water", "floors=2"}}), 4 + 1);
  const Town fenced = town_of(text, {{"barrier"}});
  ASSERT_EQ(fenced.outlines.size(), 1U);
  EXPECT_FALSE(fenced.outlines.front().closed);
  EXPECT_TRUE(fails_with(R"(t: no feature has "barier"; its properties include "barrier", "building")", [&] {
    return town_of(text, {{"building", "barier"}});
  }));
}

TEST(GeoJson, SharedWallsAndOverlapsCountOnce) {
  EXPECT_EQ(area_of(collection_of({square_at(0), square_at(10), square_at(15), square_at(15)})), 250);
}

TEST(GeoJson, EachKindOfFlawGetsOneWarning) {
  const Town town = town_of(collection_of({
      feature_of(polygon_of("[[0,0],[0,0],[0,2],[2,2],[2,2],[2,0],[0,0]]")),
      feature_of("null"),
      feature_of(polygon_of("[[10,0],[14,4],[14,0],[10,4],[10,0]]")),
      feature_of(polygon_of("[[20,0],[22,0],[22,2]]")),
      feature_of(polygon_of("[[30,0],[31,1],[32,2],[30,0]]")),
      feature_of(polygon_of("[[40,0],[42,0],[42,2],[40,0]],[[50,0],[52,0],[52,2],[50,0]]")),
      feature_of(polygon_of("")),
  }));
  EXPECT_EQ(solid_area(town.outlines), 4 + 8 + 2 + 4);
  EXPECT_EQ(town.warnings, (std::vector<std::string>{
                               "t:3: feature 2: it has no geometry, and is skipped (likewise in 1 more)",
                               "t:5: feature 4: a ring does not end where it starts, and is closed",
                               "t:6: feature 5: a ring with no area, or a line with no length, is skipped",
                               "t:4: feature 3: a ring crosses itself or another, and is repaired",
                               "t:7: feature 6: a hole lies outside its polygon, and is made solid"}));
}

TEST(GeoJson, ABodyStaysInACourtyard) {
  World world;
  add_town(world, town_of(collection_of({polygon_of("[[0,0],[30,0],[30,30],[0,30],[0,0]],"
                                                    "[[10,15],[20,10],[20,20],[10,15]]")})));
  // It heads for the corner from which the cut leads out.
  const BodyId body = world.add({.shape = Circle{0.1}, .position = {28, 25}, .velocity = {-100, 0}});
  for (int step = 0; step < 20; ++step) world.step(0.05);
  EXPECT_TRUE(is_near(world.position(body), {20 + 0.1 * std::sqrt(5.0), 25}, 0.02));
}

TEST(GeoJson, SequencesAndBareGeometriesAreRead) {
  EXPECT_EQ(area_of(square_at(0)), 100);
  EXPECT_EQ(area_of('\x1e' + feature_of(square_at(0)) + "\r\n\x1e" + feature_of(square_at(20)) + "\r\n"),
            200);
  EXPECT_EQ(area_of(R"({"type":"GeometryCollection","geometries":[)" + square_at(0) + "]}"), 100);
}

TEST(GeoJson, UtmKeepsItsMetresAndKnowsItsPlace) {
  // In any zone, (500,000, 0) is where the central meridian meets the equator.
  const Town town = town_of(collection_of({square_at(500'000)}, "urn:ogc:def:crs:EPSG::25832"));
  ASSERT_TRUE(town.projection);
  EXPECT_TRUE(is_near(town.projection.value_or(TownProjection{}).to_point({9, 0}), {10, 20}, 1e-6));
  const Town south = town_of(collection_of({square_at(500'000)}, "EPSG:32701"));
  EXPECT_TRUE(is_near(south.projection.value_or(TownProjection{}).to_point({-177, 0}), {10, 20 - 1e7}, 1e-6));
}

TEST(GeoJson, AnUnknownSystemIsTakenForMetresOrGivenAUnit) {
  const std::string text = collection_of({square_at(1'000'000, 100)}, "EPSG:2263");
  const Town town = town_of(text);
  EXPECT_FALSE(town.projection);
  ASSERT_EQ(town.warnings.size(), 1U);
  EXPECT_NE(town.warnings.front().find(R"("EPSG:2263", is not a known one)"), std::string::npos);
  EXPECT_NEAR(area_of(text, {.unit = 0.3048}), 929.0304, 1e-6);
}

TEST(GeoJson, ACopyReadsBackBitForBit) {
  const Town town = town_of(
      collection_of(
          {feature_of(polygon_of("[[9,53],[9.001,53.001],[9.001,53],[9,53.0007],[9,53]]"), R"("a":1)"),
           feature_of(line_of("[9,53],[9.003,53.002]"), R"("a":1)")},
          "EPSG:4326"),
      {{"a"}});
  const Town copy = town_of(to_geojson(town), {{"a"}, 2});
  ASSERT_EQ(copy.outlines.size(), 2U);
  for (std::size_t i = 0; i < 2; ++i) {
    EXPECT_EQ(copy.outlines[i].points, town.outlines[i].points);
    EXPECT_EQ(copy.outlines[i].closed, town.outlines[i].closed);
  }
  EXPECT_TRUE(copy.bounds == town.bounds && copy.projection == town.projection && copy.warnings.empty());
}

TEST(GeoJson, BadFilesAreRefusedWithTheirCause) {
  const std::string house = polygon_of("[[9,53],[9.001,53],[9,53.001],[9,53]]");
  const std::vector<std::pair<std::string, std::string>> cases{
      {" \n", "t: is empty"},
      {collection_of({house}).substr(0, 70), "t:2: the JSON is cut off"},
      {"{\n'type': 1}", "t:2: the JSON is malformed"},
      {R"({"features":[],})", "t:1: the JSON is malformed"},
      {R"({"elements":[]})", "export it as GeoJSON"},
      {R"({"type":"Topology"})", "TopoJSON"},
      {R"({"a":1})", "not GeoJSON"},
      {collection_of({}), "it holds no features"},
      {line_of("[0,0],[1,1]"), "lines must be chosen"},
      {feature_of(R"({"type":"Point","coordinates":[0,0]})", R"("building":"yes")"), "not their centres"},
      {collection_of({house, polygon_of(R"([["1","2"]])")}), "t:3: feature 2: a position is"},
      {polygon_of("[0,0],[1,1]"), "has a number where its type needs a list"},
      {R"({"type":"Circle","coordinates":[0,0]})", R"(of the type "Circle")"},
      {collection_of({house, polygon_of("[[35,139],[35.001,139],[35,139.001]]")}, ""),
       "feature 2: it reaches (35, 139), which is not a longitude"},
      {collection_of({house, polygon_of("[[0,0],[0.001,0],[0,0.001]]"), house}, ""),
       "feature 2: with it, the town is wider than the limit of 1000 km"},
      {std::string(100, '['), "nesting is past the limit"},
  };
  for (const auto& one : cases) EXPECT_TRUE(fails_with(one.second, [&] { return town_of(one.first); }));
}

TEST(GeoJson, ARingWithMillionsOfCrossingsIsRefused) {
  constexpr int kPoints = 2001;
  std::string star;
  for (int i = 0; i < kPoints; ++i) {
    const Vec2 point = 1000 * direction(i * std::numbers::pi * (kPoints - 1) / kPoints);
    star += (i == 0 ? "[[" : ",[") + std::to_string(point.x) + ',' + std::to_string(point.y) + ']';
  }
  EXPECT_TRUE(
      fails_with("feature 1: the walls are too tangled", [&] { return town_of(polygon_of(star + ']')); }));
}

}  // namespace
}  // namespace jostle::formats
