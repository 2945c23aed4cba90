#include "apps/program.hpp"

namespace jostle {
namespace {

class TownCommands : public ProgramTest {
 protected:
  void SetUp() override {
    ProgramTest::SetUp();
    write("town.json", R"({"type": "FeatureCollection", "crs": {"properties": {"name": "EPSG:32632"}},
      "features": [{"properties": {"building": "yes"}, "geometry": {"type": "Polygon", "coordinates": [
        [[499980, 0], [500020, 0], [500020, 20], [499980, 20], [499980, 0]],
        [[499990, 5], [500000, 5], [500000, 15], [499990, 15], [499990, 5]]]}},
      {"properties": {"barrier": "wall"},
       "geometry": {"type": "LineString", "coordinates": [[500020, 0], [500030, 0]]}}]})");
  }
};

TEST_F(TownCommands, MapGivesTheAreaAndAPicture) {
  EXPECT_EQ(
      output_of("jostle map town.json --json --plot town.png"),
      R"({"bounds": [0, 0, 60, 40], "center_lon_lat": [9.0000000, 0.0000905], "features": 2, "solid": 1, )"
      R"("solid_area": 700, "outlines": 1, "lines": 0, "points": 11, "warnings": []})"
      "\n");
  constexpr double kPixelsPerMetre = 1600 / 61.2;
  EXPECT_NEAR(
      static_cast<double>(count_pixels("town.png", {70, 80, 100})) / kPixelsPerMetre / kPixelsPerMetre, 700,
      4);
  EXPECT_NE(output_of("jostle map town.json --solid barrier=wall").find("(lines: 1)"), std::string::npos);
  EXPECT_TRUE(is_refused("jostle map town.json --solid river", R"(no feature has "river")"));
}

// The map's corner is 30 m west of the meridian at 9°, and 30 m north of the equator. A metre is 0.000009°.
TEST_F(TownCommands, ExitsAndStartsInDegrees) {
  const std::string start = "jostle zombies --map town.json --humans 5 --zombies 0 --steps 0 --json --set ";
  EXPECT_TRUE(is_refused(start + "exits=[[9.00001,0.0002,9.00005,0.00025]]", "those make [31, 2, 36, 8]"));
  EXPECT_TRUE(is_refused(start + "exits=[[35,15,45,25]]", "nobody can stand there"));
  write("people.csv", "lat,lng\n0.00022,9\n0.00022,9.0001\n");
  EXPECT_NE(output_of(start + "starts=people.csv").find(R"("humans": 2,)"), std::string::npos);
}

TEST_F(TownCommands, AnUnknownDatumGetsAWarning) {
  write("tokyo.json", R"({"crs": "EPSG:4301", "type": "Polygon",
    "coordinates": [[[139, 35], [139.001, 35], [139, 35.001], [139, 35]]]})");
  EXPECT_NE(run("jostle map tokyo.json").err.find("taken for WGS 84"), std::string::npos);
  EXPECT_EQ(run("sed s/4301/4326/ tokyo.json >wgs.json && jostle map wgs.json").err, "");
}

TEST_F(TownCommands, AFolderRepeatsAndResumesWithoutTheMap) {
  const std::string start =
      "jostle zombies --map town.json --solid building --solid barrier --humans 99 --json ";
  const std::string whole = output_of(start + "--steps 12");
  static_cast<void>(output_of(start + "--steps 5 --out run && rm town.json"));
  EXPECT_EQ(output_of("jostle zombies --resume run --steps 12 --json"), whole);
  EXPECT_EQ(output_of("jostle zombies run/scenario.toml --json"), whole);
  EXPECT_TRUE(read("run/agents.csv").starts_with("id,x,y,radius,state,lon,lat\n"));
  EXPECT_TRUE(read("run/infections.csv").starts_with("time,human,zombie,x,y,lon,lat\n"));
  EXPECT_GT(count_pixels("run/city.png", {205, 194, 180}), 500'000);
}

TEST_F(TownCommands, ASweepGoesOnOnlyInItsOwnTown) {
  const std::string sweep = "jostle sweep --map town.json --humans 20 --steps 3 --out sweep --seeds ";
  static_cast<void>(output_of(sweep + "1"));
  EXPECT_TRUE(output_of(sweep + "2").starts_with("Did 1 of 2 runs"));
  EXPECT_TRUE(is_refused("sed -i s/499990/499991/g town.json && " + sweep + "3", "on another map"));
}

TEST_F(TownCommands, TheUsersOwnTownIsNeverReplaced) {
  EXPECT_TRUE(is_refused("mv town.json city.geojson && jostle zombies --map city.geojson --out . --force",
                         "is the map, but results take that name"));
}

}  // namespace
}  // namespace jostle
