#include "apps/program.hpp"

namespace jostle {
namespace {

class MapCommand : public ProgramTest {
 protected:
  void SetUp() override {
    ProgramTest::SetUp();
    std::filesystem::create_directory(path("levels"));
    write("set.tsx", R"(<tileset tilewidth="10" tileheight="10" tilecount="2"><tile id="1">
      <properties><property name="one_way" type="bool" value="true"/></properties></tile></tileset>)");
    write("levels/a.tmx", R"(<map width="4" height="2" tilewidth="10" tileheight="10">
      <tileset firstgid="1" source="../set.tsx"/>
      <layer name="Walls"><data encoding="csv">0,0,0,2, 1,1,0,0</data></layer>
      <objectgroup name="My &quot;things&quot;"><object><polygon points="0,0 20,0 0,10"/></object></objectgroup>
      <objectgroup name="Empty" visible="0"/></map>)");
  }
};

TEST_F(MapCommand, SaysWhatWasReadAndWhatIsSolid) {
  EXPECT_EQ(output_of("jostle map levels/a.tmx"), R"(map       orthogonal, 4 x 2 cells of 10 x 10
bounds    (0, 0) to (40, 20)
read      tiles: 3, objects: 1
of those  solid: 3, sensors: 0
made      grids: 2, outlines: 0, bodies: 0 (one-way: 1)

kind        count     solid   sensors  layer
tiles           3         3         0  Walls
objects         1         0         0  My "things"
objects         0         0         0  Empty (hidden)
)");
}

TEST_F(MapCommand, NamesLayersAndPrintsJson) {
  const std::string json = output_of(R"(jostle map --solid Empty --solid 'My "things"' levels/a.tmx --json)");
  EXPECT_NE(json.find(R"("tiles": 3, "objects": 1, "solid": 1,)"), std::string::npos) << json;
  EXPECT_NE(json.find(R"({"path": "My \"things\"", "kind": "objects", "count": 1, "solid": 1,)"),
            std::string::npos);
}

TEST_F(MapCommand, WarnsIfNothingIsSolid) {
  const Outcome outcome = run("jostle map levels/a.tmx --solid Empty");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_NE(outcome.err.find(R"(levels/a.tmx: nothing is solid; its layers are "Walls", )"),
            std::string::npos);
}

TEST_F(MapCommand, DrawsEachThingAtItsSize) {
  constexpr double kCell = (1600 / 4.08) * (1600 / 4.08);
  EXPECT_NE(output_of(R"(jostle map levels/a.tmx --solid Walls --solid 'My "things"' --png a.png)"), "");
  const auto cells = [&](Pixel color) { return static_cast<double>(count_pixels("a.png", color)) / kCell; };
  EXPECT_NEAR(cells({70, 80, 100}), 2, 0.03);
  EXPECT_NEAR(cells({235, 140, 30}), 1, 0.03);
  EXPECT_NEAR(cells({116, 124, 139}), 1, 0.03);  // The triangle's inside.
}

TEST_F(MapCommand, RefusesToDrawAHeapOfLargeShapesButNotManySmallOnes) {
  const auto write_objects = [&](const std::string& size, const std::string& shape) {
    std::string text =
        R"(<map width="100" height="100" tilewidth="10" tileheight="10"><objectgroup name="Walls">)";
    for (int i = 0; i < 5000; ++i)
      text.append("<object ").append(size).append(">").append(shape) += "</object>";
    write("heap.tmx", text + "</objectgroup></map>");
  };
  for (const char* shape : {"", "<ellipse/>", R"(<polygon points="0,0 900,0 0,900"/>)"}) {
    write_objects(R"(width="900" height="900")", shape);
    EXPECT_TRUE(is_refused("jostle map heap.tmx --png a.png", "heap.tmx: is too crowded to draw")) << shape;
    EXPECT_FALSE(std::filesystem::exists(path("a.png")));
  }
  write_objects(R"(width="10" height="10")", "");
  EXPECT_NE(output_of("jostle map heap.tmx --png a.png"), "");
  EXPECT_GT(count_pixels("a.png", {70, 80, 100}), 0);
}

TEST_F(MapCommand, RefusesWithOneLineAndWritesNothing) {
  EXPECT_TRUE(is_refused("jostle map", "FILE is required"));
  EXPECT_TRUE(is_refused("jostle map absent.tmx", "absent.tmx: cannot be read"));
  EXPECT_TRUE(is_refused("jostle map set.tsx", R"(not a Tiled map: it holds a "tileset")"));
  EXPECT_TRUE(is_refused("jostle map levels/a.tmx --png levels/a.tmx", "would replace the map"));
  EXPECT_TRUE(is_refused("jostle map levels/a.tmx --solid Floor --png a.png", R"(no layer "Floor")"));
  EXPECT_TRUE(is_refused("rm set.tsx; jostle map levels/a.tmx --png a.png",
                         R"(levels/a.tmx:2: tileset "../set.tsx": set.tsx: cannot be read)"));
  EXPECT_TRUE(is_refused("mkfifo set.tsx; jostle map levels/a.tmx", "set.tsx: is not an ordinary file"));
  EXPECT_FALSE(std::filesystem::exists(path("a.png")));
}

}  // namespace
}  // namespace jostle
