#include <jostle/world/world.hpp>

#include "formats/tiled/maps.hpp"

namespace jostle::formats {
namespace {

constexpr const char* kInfinite = R"(infinite="1" width="1" height="1" tilewidth="8" tileheight="8")";

std::string chunk(int x, int y, int side, const std::string& first, const std::string& rest) {
  std::string text = "<chunk x='" + std::to_string(x) + "' y='" + std::to_string(y) + "' width='" +
                     std::to_string(side) + "' height='" + std::to_string(side) + "'>" + first;
  for (int i = 1; i < side * side; ++i) text += ',' + rest;
  return text + "</chunk>";
}

TiledMap parse_chunks(const std::string& chunks) {
  return parse(tmx(tileset("", R"(tilewidth="8" tileheight="8")") + layer("Walls", chunks), kInfinite));
}

/// The geometry of one tile in cell (0, 0).
std::string first_cell(const std::string& tiles, std::uint32_t id) {
  return geometry(parse(tmx(tiles + layer("Walls", std::to_string(id) + ",0,0,0,0,0"))));
}

TiledMap parse_object(const std::string& object, const std::string& tiles = tileset()) {
  return parse(tmx(tiles + objects("Walls", object)));
}

const Shape& shape_of(const TiledMap& map) { return std::get<BodyDef>(map.parts.at(0).definition).shape; }

TEST(TiledCases, MirroredTile) {
  const TiledMap map =
      parse(tmx(tileset(tile(4, "<object width='4' height='16'/>")) + layer("A", "2147483653,0,0,0,0,0")));
  EXPECT_EQ(geometry(map), "[12,0,16,16]");
  EXPECT_EQ(map.parts.at(0).gid, 5U);
}

TEST(TiledCases, ChunkAtNegativeCells) {
  const TiledMap map = parse_chunks(chunk(-32, -16, 16, "1", "0"));
  EXPECT_EQ(geometry(map), "[-256,-128,-248,-120]");
  EXPECT_EQ(text_of(map.bounds), "[-256,-128,-128,0]");
}

TEST(TiledCases, TwoFullChunks) {
  const TiledMap map = parse_chunks(chunk(0, 0, 16, "1", "1") + chunk(48, 0, 16, "1", "1"));
  EXPECT_EQ(map.tile_count, 512U);
  ASSERT_EQ(map.parts.size(), 1U);
  const std::vector<Aabb> cells = boxes_of(map.parts[0]);
  ASSERT_EQ(cells.size(), 512U);
  EXPECT_EQ(text_of(cells[16]), "[384,0,392,8]");
}

TEST(TiledCases, TileObjectStandsAndRectangleHangs) {
  const TiledMap map = parse_object(
      "<object gid='1' x='32' y='48' width='16' height='16'/>"
      "<object x='32' y='48' width='16' height='16'/>");
  EXPECT_EQ(geometry(map), "[32,32,48,48][32,48,48,64]");
  EXPECT_EQ(text_of(map.objects.at(0).bounds), "[32,32,48,48]");
}

TEST(TiledCases, TurnedTileObject) {
  const TiledMap map = parse_object("<object gid='1' x='32' y='48' width='16' height='8' rotation='90'/>");
  EXPECT_EQ(geometry(map), "[32,48,40,64]");
  EXPECT_NE(shape_of(map).as<Box>(), nullptr);
}

TEST(TiledTiles, FlipDiagonallyThenAcrossThenUpright) {
  const std::string tiles = tileset(tile(0, "<object x='1' y='2' width='3' height='5'/>"));
  EXPECT_EQ(first_cell(tiles, 0x10000001), "[1,2,4,7]");
  EXPECT_EQ(first_cell(tiles, 0x40000001), "[1,9,4,14]");
  EXPECT_EQ(first_cell(tiles, 0x20000001), "[2,1,7,4]");
  EXPECT_EQ(first_cell(tiles, 0xa0000001), "[9,1,14,4]");
  EXPECT_EQ(first_cell(tiles, 0x60000001), "[2,12,7,15]");
  EXPECT_EQ(first_cell(tiles, 0xe0000001), "[9,12,14,15]");
  EXPECT_EQ(first_cell(tiles, 0x80000000), "");
}

TEST(TiledTiles, SizeAndOffset) {
  const std::string large = R"(tilewidth="32" tileheight="48")";
  EXPECT_EQ(first_cell(tileset("", large), 1), "[0,-32,32,16]");
  EXPECT_EQ(first_cell(tileset("", large), 0x20000001), "[0,-16,48,16]");
  EXPECT_EQ(first_cell(tileset("", large + " tilerendersize='grid'"), 1), "[0,0,16,16]");
  EXPECT_EQ(first_cell(tileset("", large + " tilerendersize='grid' fillmode='preserve-aspect-fit'"), 1),
            "[2.667,0,13.333,16]");
  EXPECT_EQ(first_cell(tileset("<tileoffset x='3' y='-2'/>"), 1), "[3,-2,19,14]");
}

TEST(TiledTiles, IdsBelongToTheLastTilesetThatStartsBeforeThem) {
  const std::string collection =
      "<tileset firstgid='500' tilecount='2'><tile id='0'><image width='4' height='6'/></tile>"
      "<tile id='9' width='2' height='3'><image width='50' height='50'/></tile></tileset>";
  EXPECT_EQ(first_cell(collection + tileset(), 400), "[0,0,16,16]");
  EXPECT_EQ(first_cell(collection + tileset(), 500), "[0,10,4,16]");
  EXPECT_EQ(first_cell(collection + tileset(), 509), "[0,13,2,16]");
  EXPECT_EQ(first_cell(collection, 501), "[0,0,16,16]");
  EXPECT_TRUE(fails_with("tile id 499 has no tileset", [&] { return first_cell(collection, 499); }));
}

TEST(TiledTiles, WholeCellsShareOneGridWithTheEditorsNumbers) {
  const std::string tiles = tile(0, "<object width='16' height='16'/>") +
                            tile(1, "<object><polygon points='0,0 0,16 16,16 16,0'/></object>");
  const TiledMap map = parse(tmx(tileset(tiles) + layer("A", "0,1,3,0,2684354562,1")));
  ASSERT_EQ(map.parts.size(), 1U);
  EXPECT_EQ(std::get<TileGridDef>(map.parts[0].definition).solid,
            (std::vector<std::uint8_t>{0, 1, 0, 0, 1, 1}));
}

TEST(TiledTiles, FarChunksCostNoMemoryBetweenThem) {
  const TiledMap map =
      parse_chunks(chunk(-1'000'000'000, 0, 2, "1", "0") + chunk(1'000'000'000, 1'000'000'000, 2, "1", "0"));
  EXPECT_EQ(geometry(map), "[-8000000000,0,-7999999992,8][8000000000,8000000000,8000000008,8000000008]");
  for (const TiledPart& part : map.parts) EXPECT_EQ(std::get<TileGridDef>(part.definition).solid.size(), 4U);
}

TEST(TiledLayers, GroupOffsetsAddUp) {
  const TiledMap map =
      parse(tmx(tileset() + "<group name='Walls' offsetx='1' offsety='2'><group name='B' offsetx='10'>" +
                layer("C", "1,0,0,0,0,0") +
                "<objectgroup offsety='.5'><object width='2' height='2'/></objectgroup></group></group>"));
  EXPECT_EQ(geometry(map), "[11,2,27,18][11,2.5,13,4.5]");
  EXPECT_EQ(map.layers.at(2).path, "Walls/B/C");
}

TEST(TiledObjects, EachShapeBecomesTheSimplestThatFits) {
  EXPECT_EQ(
      shape_of(parse_object("<object width='8' height='8' rotation='17'><ellipse/></object>")).as<Circle>() !=
          nullptr,
      true);
  EXPECT_EQ(shape_of(parse_object("<object width='8' height='20'><capsule/></object>")),
            Shape(Capsule{{0, -6}, {0, 6}, 4}));
  const TiledMap ellipse =
      parse_object("<object x='5' width='20' height='8' rotation='90'><ellipse/></object>");
  EXPECT_EQ(geometry(ellipse), "[-3,0,5,20]");
  EXPECT_EQ(shape_of(ellipse).as<ConvexPolygon>()->points().size(), 32U);
  EXPECT_EQ(geometry(parse_object("<object width='10' height='10' rotation='45'/>")),
            "[-7.071,0,7.071,14.142]");

  const TiledMap lines = parse_object(
      "<object x='1'><polygon points='0,0 9,0 2,2 0,9'/></object>"
      "<object rotation='180'><polyline points='0,0 9,0 9,9'/></object>"
      "<object y='3' width='7'/>");
  EXPECT_EQ(geometry(lines), "[1,0,10,9][-9,-9,0,0][0,3,7,3]");
  EXPECT_TRUE(std::get<OutlineDef>(lines.parts[0].definition).closed);
  EXPECT_FALSE(std::get<OutlineDef>(lines.parts[1].definition).closed);
}

TEST(TiledObjects, OddShapesWarnAndStillEnterAWorld) {
  const TiledMap map = parse_object(
      "<object id='1'><polygon points='0,0 9,9 9,0 0,9'/></object><object id='2' x='4'/>"
      "<object id='3'><point/></object><object width='9' height='9'><text>Hi</text></object>");
  ASSERT_EQ(map.warnings.size(), 2U);
  EXPECT_TRUE(map.warnings[0].starts_with("level:2: layer \"Walls\": object 1: the polygon crosses itself"));
  EXPECT_TRUE(map.warnings[1].starts_with("level:2: layer \"Walls\": object 2: the shape has no size"));
  World world;
  EXPECT_EQ(add_to_world(world, map).size(), 1U);
}

TEST(TiledObjects, TileObjectsAlignScaleAndFlipTheirShapes) {
  const std::string shape = tile(0, "<object width='4' height='8'/>");
  EXPECT_EQ(
      geometry(parse_object("<object gid='2147483649' y='64' width='32' height='64'/>", tileset(shape))),
      "[24,0,32,32]");
  EXPECT_EQ(geometry(parse_object("<object gid='1'/>", tileset("", "objectalignment='center'"))),
            "[-8,-8,8,8]");
  EXPECT_EQ(geometry(parse_object("<object gid='1'/>", tileset("", "objectalignment='topright'"))),
            "[-16,0,0,16]");
  EXPECT_EQ(geometry(parse_object("<object gid='1' width='32' height='16'/>",
                                  tileset("<tileoffset x='1' y='1'/>"))),
            "[2,-15,34,1]");
}

std::string projected(const std::string& header, const std::string& body) {
  return geometry(parse(tmx(body, "width='3' height='2' tilewidth='32' tileheight='16' " + header)));
}

TEST(TiledOrientations, CellsAreWhereTheEditorDrawsThem) {
  const std::string cells = tileset() + layer("Walls", "1,0,0,0,1,0");
  EXPECT_EQ(projected("orientation='isometric'", cells), "[16,0,48,16][16,16,48,32]");
  EXPECT_EQ(projected("orientation='staggered' staggeraxis='y' staggerindex='odd'", cells),
            "[0,0,32,16][48,8,80,24]");
  EXPECT_EQ(projected("orientation='staggered' staggeraxis='x' staggerindex='even'", cells),
            "[0,8,32,24][16,16,48,32]");
  EXPECT_EQ(projected("orientation='hexagonal' staggeraxis='x' hexsidelength='12'", cells),
            "[0,0,32,16][22,24,54,40]");
  EXPECT_EQ(projected("orientation='oblique' skewx='8' skewy='4'", cells), "[0,0,40,20][40,20,80,40]");
}

TEST(TiledOrientations, ShapesLieOnTheGroundAndPicturesStand) {
  const std::string things =
      tileset() + objects("Walls", "<object x='16' width='16' height='16'/><object gid='1' x='16' y='16'/>");
  EXPECT_EQ(projected("orientation='isometric'", things), "[32,8,64,24][24,0,40,16]");
  EXPECT_EQ(projected("orientation='oblique' skewx='8'", things), "[16,0,40,16][24,0,40,16]");
  const std::string tall = tileset(
      "<grid orientation='isometric' width='32' height='16'/>" + tile(0, "<object width='8' height='8'/>"),
      "tilewidth='32' tileheight='48'");
  EXPECT_EQ(projected("orientation='isometric'", tall + layer("A", "1,0,0,0,0,0")), "[24,0,40,8]");
}

TEST(TiledOrientations, HexagonsTurnBySixths) {
  const std::string dot = tileset(tile(0, "<object x='25' y='7' width='2' height='2'><ellipse/></object>"),
                                  "tilewidth='32' tileheight='16'");
  const auto turned = [&](std::uint32_t id) {
    return projected("orientation='hexagonal'", dot + layer("A", std::to_string(id) + ",0,0,0,0,0"));
  };
  EXPECT_EQ(turned(0x20000001), "[20,15.66,22,17.66]");
  EXPECT_EQ(turned(0x10000001), "[10,15.66,12,17.66]");
  EXPECT_EQ(turned(0x30000001), "[5,7,7,9]");
}

// What is solid

std::string marked(int id, const std::string& properties) {
  return "<tile id='" + std::to_string(id) + "'>" + properties + "</tile>";
}

TEST(TiledSolids, LayersNamedForCollisionOrWalls) {
  const auto is_solid = [](const char* name) {
    return !parse(tmx(tileset() + layer(name, "1,0,0,0,0,0"))).parts.empty();
  };
  for (const char* name : {"Collision", "COLLISIONS", "colliders", "Wall", "outer_walls2", "outerWalls"})
    EXPECT_TRUE(is_solid(name)) << name;
  for (const char* name : {"Ground", "Wallpaper", "Swallows", "no collision", "NonColliding"})
    EXPECT_FALSE(is_solid(name)) << name;
}

TEST(TiledSolids, PropertiesOfTilesLayersAndObjects) {
  const std::string tiles =
      tileset(marked(0, property("collides", "true")) + marked(1, property("Solid", "true", "string")) +
              marked(2, property("solid", "false")));
  const auto solids = [&](const std::string& body) { return geometry(parse(tmx(tiles + body))); };
  EXPECT_EQ(solids(layer("A", "1,2,3,4,0,0")), "[0,0,16,16][16,0,32,16]");
  EXPECT_EQ(solids(layer("A", "0,0,3,4,0,0", property("solid", "true"))), "[0,16,16,32]");
  EXPECT_EQ(solids(layer("Walls", "1,2,3,4,0,0", property("collides", "false"))), "");
  EXPECT_EQ(
      solids(objects("A", "<object width='1' height='1'/><object width='2' height='2'>" +
                              property("solid", "true") + "</object><object gid='1'/><object gid='1' x='9'>" +
                              property("solid", "false") + "</object>")),
      "[0,0,2,2][0,-16,16,0]");
}

TEST(TiledSolids, NamedLayersReplaceTheRules) {
  const std::string text =
      tmx(tileset(tile(1, "<object width='4' height='4'/>")) + layer("Walls", "1,2,0,0,0,0") +
          "<group name='G'>" + layer("A", "0,0,1,2,0,0") + "</group>");
  for (const char* name : {"A", "G", "G/A"})
    EXPECT_EQ(geometry(parse(text, {}, {name})), "[0,16,4,20][32,0,48,16]") << name;
  EXPECT_TRUE(
      fails_with(R"(level: there is no layer "B" to make solid; its layers are "Walls", "G", "A")", [&] {
        return parse(text, {}, {"A", "B"});
      }));
}

TEST(TiledSolids, NothingSolidIsAWarningThatListsTheLayers) {
  const TiledMap map =
      parse(tmx(tileset() + layer("Ground", "1,0,0,0,0,0", property("solid", "maybe", "string")) +
                objects("Things", "")));
  ASSERT_EQ(map.warnings.size(), 2U);
  EXPECT_EQ(map.warnings[0],
            R"(level:2: property "solid" is ignored: it is "maybe", but must be true or false)");
  EXPECT_EQ(map.warnings[1], R"(level: nothing is solid; its layers are "Ground", "Things")");
}

TEST(TiledSolids, OneWayTilesAndShapes) {
  const std::string tiles =
      tileset(marked(0, property("one_way", "true")) + marked(1, property("oneWay", "left", "string")));
  const TiledMap cells = parse(tmx(tiles + layer("Walls", "1,2,3,0,0,0")));
  std::vector<std::optional<Side>> sides;
  for (const TiledPart& part : cells.parts) sides.push_back(std::get<TileGridDef>(part.definition).one_way);
  EXPECT_EQ(sides, (std::vector<std::optional<Side>>{std::nullopt, Side::kTop, Side::kLeft}));

  for (const std::string points : {"0,0 4,0 4,5 8,5 8,9 0,9", "0,9 8,9 8,5 4,5 4,0 0,0"}) {
    const TiledMap steps = parse_object("<object>" + property("one_way", "true") + "<polygon points='" +
                                        points + "'/></object>");
    ASSERT_EQ(steps.parts.size(), 2U);
    for (const char* tread : {"[0,0,4,0]", "[4,5,8,5]"})
      EXPECT_NE(geometry(steps).find(tread), std::string::npos);
    EXPECT_EQ(std::get<OutlineDef>(steps.parts[0].definition).one_way, Side::kTop);
  }
}

// In a world

TEST(TiledWorld, ABallFallsThroughSensorsOntoTheFloor) {
  const std::string tiles = tileset("<tile id='1' type='water'>" + property("sensor", "true") + "</tile>");
  const TiledMap map =
      parse(tmx(tiles + layer("Walls", "0,2,0,1,1,1") +
                objects("A", "<object id='7' name='gate' y='-20'>" + property("sensor", "true") +
                                 "<polygon points='0,0 24,2 48,0 48,9 0,9'/></object>"
                                 "<object id='8' type='spawn' x='24' y='-40'><point/></object>")));
  World world({.gravity = {0, 500}});
  const std::vector<BodyId> ids = add_to_world(world, map);
  const BodyId ball = world.add({.shape = Circle{2}, .position = map.object("spawn").position});
  std::string met;
  for (int step = 0; step < 90; ++step) {
    world.step(1.0 / 60);
    for (const CollisionEvent& event : world.events()) {
      if (event.phase != Phase::kBegin || event.dst_layer != kSensorLayer) continue;
      const TiledPart& part =
          map.parts.at(static_cast<std::size_t>(std::find(ids.begin(), ids.end(), event.dst) - ids.begin()));
      met += (event.dst_tag != 0 ? map.find_object(event.dst_tag)->name : map.tiles.at(part.gid).type) + ' ';
    }
  }
  EXPECT_EQ(met, "gate water ");
  EXPECT_TRUE(is_near(world.position(ball), {24, 14}, 0.05));
}

TEST(TiledWorld, ACharacterRisesThroughOneWayTilesAndLandsOnThem) {
  const std::string thin = "<object width='16' height='4'>" + property("one_way", "true") + "</object>";
  World world;
  add_to_world(world, parse(tmx(tileset(marked(0, property("one_way", "true")) + tile(1, thin)) +
                                layer("A", "0,0,0,1,0,2"))));
  for (const double x : {8, 40}) {
    const BodyId hero = world.add({.type = PhysicsType::kKinematic, .shape = Box{4, 4}, .position = {x, 50}});
    EXPECT_TRUE(is_near(world.move_and_slide(hero, {0, -50}).position, {x, 0}));
    EXPECT_TRUE(is_near(world.move_and_slide(hero, {0, 50}).position, {x, 14}, 0.05));
  }
}

TEST(TiledWorld, ARefusalLeavesNothingAdded) {
  TiledMap map = parse(
      tmx(tileset() + layer("Walls", "1,0,0,0,0,0") + layer("B", "0,1,0,0,0,0", property("sensor", "true"))));
  World world;
  EXPECT_TRUE(
      fails_with("sensor_layer is 31", [&] { return add_to_world(world, map, {.sensor_layer = 31}); }));
  map.parts.push_back({OutlineDef{}});
  EXPECT_TRUE(fails_with("distinct points", [&] { return add_to_world(world, map); }));
  EXPECT_TRUE(world.query_box({{0, 0}, {48, 32}}).empty());
  EXPECT_TRUE(world.rule(0, kSensorLayer).solid);

  map.parts.pop_back();
  const std::vector<BodyId> ids =
      add_to_world(world, map, {.terrain_layer = 3, .sensor_layer = 4, .material = {.friction = 0.5}});
  EXPECT_EQ(world.layer(ids[0]), 3);
  EXPECT_EQ(world.material(ids[0]).friction, 0.5);
  EXPECT_FALSE(world.rule(0, world.layer(ids[1])).solid);
}

}  // namespace
}  // namespace jostle::formats
