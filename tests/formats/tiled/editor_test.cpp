#include "formats/tiled/maps.hpp"

// Maps that are untidy or out of date, read as the Tiled editor reads them.

namespace jostle::formats {
namespace {

using Values = decltype(TiledProperties::values);
using Warnings = std::vector<std::string>;

std::string with_properties(const std::string& list) { return "<properties>" + list + "</properties>"; }

std::string list_of(const std::string& name, const std::vector<int>& items) {
  std::string text = "<property name='" + name + "' type='list'>";
  for (const int item : items) text += "<item type='int' value='" + std::to_string(item) + "'/>";
  return text + "</property>";
}

std::string class_with(const std::string& name, const std::string& members) {
  return "<property name='" + name + "' type='class'>" + members + "</property>";
}

/// An instance of the template that holds `base`. Each is an object's attributes, then '>' and its content.
TiledObject instance_of(const std::string& base, const std::string& instance) {
  const Files files{{"t.tx", "<template><object " + base + "</object></template>"}};
  return parse(tmx(objects("A", "<object template='t.tx' " + instance + "</object>")), files).objects.at(0);
}

TEST(TiledEditor, ATilePastAStaleCountLoadsWithAWarning) {
  const std::string header = R"(width="2" height="1" tilewidth="16" tileheight="16")";
  const std::string tiles = "<tileset firstgid='1' name='set' tilecount='2'/>";
  const TiledMap map = parse(tmx(tiles + layer("Collision", "1,1") + layer("Decor", "0,3"), header));
  EXPECT_EQ(geometry(map), "[0,0,16,16][16,0,32,16]");
  EXPECT_EQ(map.tile_count, 3U);
  ASSERT_EQ(map.warnings.size(), 1U);
  EXPECT_TRUE(map.warnings[0].starts_with(R"(level:2: tile id 3 would be tile 2 of tileset "set")"));

  // Such tiles are solid where any other would be, and their tileset has one warning for them all.
  const TiledMap walls = parse(
      tmx(tiles + layer("Walls", "3,2147483657") + objects("Walls", "<object gid='7' y='40'/>"), header));
  EXPECT_EQ(geometry(walls), "[0,0,16,16][16,0,32,16][0,24,16,40]");
  EXPECT_EQ(walls.objects.at(0).gid, 7U);
  EXPECT_EQ(walls.warnings.size(), 1U);
}

TEST(TiledEditor, AListOrAClassOverridesWhole) {
  const std::string base =
      '>' + with_properties(list_of("route", {1, 2, 3}) + "<property name='route.x' value='a'/>" +
                            class_with("stats", property("speed", "2", "int")));
  const auto overridden = [&](const std::string& own) {
    return instance_of(base, '>' + with_properties(own)).properties.values;
  };
  EXPECT_EQ(overridden(list_of("route", {9})),
            (Values{{"route.0", 9.0}, {"route.x", "a"}, {"stats.speed", 2.0}}));
  EXPECT_EQ(overridden(list_of("route", {}) + class_with("stats", "")), (Values{{"route.x", "a"}}));
  EXPECT_EQ(overridden("<property name='route' value='none'/>" +
                       class_with("stats", property("lives", "3", "int"))),
            (Values{{"route", "none"}, {"route.x", "a"}, {"stats.lives", 3.0}}));
}

TEST(TiledEditor, AnObjectsListOverridesItsTilesWhole) {
  const TiledMap map = parse(R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
    "tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "properties": [
      {"name": "route", "type": "list", "value": [{"type": "int", "value": 1}, {"type": "int", "value": 2}]},
      {"name": "stats", "type": "class", "value": {"speed": 2, "lives": 3}}]}]}],
    "layers": [{"type": "objectgroup", "objects": [{"gid": 1, "properties": [
      {"name": "route", "type": "list", "value": []}, {"name": "stats", "type": "class", "value": {"lives": 1}}]}]}]})");
  EXPECT_EQ(map.objects.at(0).properties.values, (Values{{"stats.lives", 1.0}}));
  EXPECT_EQ(map.tiles.at(1).properties.values.size(), 4U);
}

TEST(TiledEditor, EveryFilePropertyStartsFromTheMapsFolder) {
  const auto file = [](const std::string& name, const std::string& path) {
    return "<property type='file' name='" + name + "' value='" + path + "'/>";
  };
  const std::string given = file("near", "a.ogg") + file("up", "../b.ogg") + file("root", "/c.ogg") +
                            file("drive", "C:/d.ogg") + file("web", "https://example.org/e") +
                            file("none", "") + "<property name='text' value='f.ogg'/>" +
                            class_with("in", with_properties(file("g", "g.ogg")));
  const Files files{
      {"things/t.tx", "<template><tileset firstgid='1' source='../art/old/set.tsj'/><object gid='1'>" +
                          with_properties(given) + "</object></template>"},
      {"art/old/set.tsj", R"({"tilewidth": 8, "tileproperties": {"0": {"skin": "../skin.png"}},
                              "tilepropertytypes": {"0": {"skin": "file"}}})"}};
  const TiledMap map = parse(tmx("<tileset firstgid='1' source='art/old/set.tsj'/>" +
                                 objects("A", "<object template='things/t.tx'>" +
                                                  with_properties(file("own", "./h.ogg")) + "</object>")),
                             files);
  EXPECT_EQ(map.objects.at(0).properties.values, (Values{{"near", "things/a.ogg"},
                                                         {"up", "b.ogg"},
                                                         {"root", "/c.ogg"},
                                                         {"drive", "C:/d.ogg"},
                                                         {"web", "https://example.org/e"},
                                                         {"none", ""},
                                                         {"text", "f.ogg"},
                                                         {"in.g", "things/g.ogg"},
                                                         {"skin", "art/skin.png"},
                                                         {"own", "./h.ogg"}}));
  EXPECT_EQ(map.tiles.at(1).properties.text("skin"), "art/skin.png");
}

TEST(TiledEditor, WhatIsEmptyDoesNotOverrideATemplate) {
  const std::string base = "name='door' type='exit' width='8' height='4' rotation='90' visible='0'>";
  for (const char* size : {"width='0' height='0'>", "width='5' height='0'>", "width='' height=''>"}) {
    const TiledObject object =
        instance_of(base, std::string("name='' type='' class='' rotation='' visible='' ") + size);
    EXPECT_EQ(object.name + ' ' + object.type + ' ' + text_of(object.bounds), "door exit [-4,0,0,8]") << size;
    EXPECT_FALSE(object.visible);
  }
  EXPECT_EQ(instance_of(base, "type='' class='new'>").type, "new");
  EXPECT_EQ(instance_of(base, "type='old' class='new'>").type, "new");
}

TEST(TiledEditor, ALayerWithEmptyDataIsEmpty) {
  for (const char* data :
       {"<data encoding='csv'/>", "<data encoding='csv'>\n </data>", "<data/>",
        "<data encoding='csv'><![CDATA[ ]]></data>", "<data encoding='base64' compression='zlib'/>",
        "<data encoding='csv'><chunk width='16' height='16'/></data>"}) {
    const TiledMap map =
        parse(tmx(tileset() + "<layer>" + data + "</layer>" + layer("Walls", "1,0,0,0,0,0")));
    EXPECT_EQ(map.layers.at(0).count, 0U) << data;
    EXPECT_EQ(geometry(map), "[0,0,16,16]");
    EXPECT_EQ(map.warnings, Warnings{});
  }
}

TEST(TiledEditor, BlankValuesAreEmptyCells) {
  for (const char* csv : {",1, ,\n,1,0", "0,1,,,1,\n", "\n,1,0,0,1,0,\n"})
    EXPECT_EQ(geometry(parse(tmx(tileset() + layer("Walls", csv)))), "[16,0,32,16][16,16,32,32]") << csv;
}

TEST(TiledEditor, MissingCellsAreEmptyWithAWarning) {
  const TiledMap map = parse(
      tmx(tileset() + "<layer name='A'/><layer name='Walls'><data><tile/><tile gid='1'/></data></layer>"));
  EXPECT_EQ(geometry(map), "[16,0,32,16]");
  EXPECT_EQ(
      map.warnings,
      (Warnings{
          R"(level:2: layer "A": the data is missing, so its cells are empty)",
          R"(level:2: layer "Walls": the data is cut off after 2 of its 3 x 2 cells, so the rest are empty)"}));
}

TEST(TiledEditor, JsonDataInOnePieceStartsWhereItSays) {
  const TiledMap map =
      parse(R"({"infinite": true, "tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1}],
    "layers": [{"type": "tilelayer", "name": "Walls", "x": 0, "y": 0, "startx": -16, "starty": 2,
                "width": 2, "height": 1, "data": [0, 1]}]})");
  EXPECT_EQ(geometry(map), "[-120,16,-112,24]");
}

TEST(TiledEditor, ThePropertiesOfATilesShapesAsAGroupAreTheTiles) {
  const std::string group =
      "<objectgroup>" + property("sensor", "true") + "<object width='4' height='4'/></objectgroup>";
  const TiledMap map = parse(tmx(tileset("<tile id='0'>" + group + "</tile><tile id='1'>" +
                                         property("sensor", "false") + group + "</tile>") +
                                 layer("A", "1,2,0,0,0,0")));
  EXPECT_EQ(geometry(map, TiledRole::kSensor), "[0,0,4,4]");
  EXPECT_EQ(geometry(map), "[16,0,20,4]");
  EXPECT_TRUE(map.tiles.at(1).properties.flag("sensor"));
}

TEST(TiledEditor, OdditiesAreWarnings) {
  const TiledMap map = parse(
      tmx(objects("Walls", "<object id='1' x='3'><polygon points=''/></object><object width='1' height='1'>" +
                               property("speed", "fast", "int") + property("on", "true") + "</object>")));
  EXPECT_EQ(map.objects.at(0).points, std::vector{(Vec2{3, 0})});
  EXPECT_EQ(map.objects.at(1).properties.values, (Values{{"speed", "fast"}, {"on", true}}));
  EXPECT_EQ(
      map.warnings,
      (Warnings{R"(level:2: layer "Walls": object 1: the shape has no size, so nothing collides with it)",
                R"(level:2: property "speed" is kept as text: it is "fast", but must be a number)"}));
}

TEST(TiledEditor, AHexagonsSideMayBeLongerThanItsTile) {
  const TiledMap map = parse(
      tmx(tileset() + layer("Walls", "1,1"),
          "orientation='hexagonal' hexsidelength='20' width='1' height='2' tilewidth='16' tileheight='16'"));
  ASSERT_EQ(map.parts.size(), 2U);
  EXPECT_EQ(boxes_of(map.parts[1])[0].min - boxes_of(map.parts[0])[0].min, (Vec2{8, 18}));
}

TEST(TiledEditor, AReferenceToNoCharacterGivesValidText) {
  const TiledMap map = parse(tmx(objects("&#xe9;&#xD800;.", "")));
  EXPECT_EQ(map.layers.at(0).name, "é\ufffd\ufffd\ufffd.");
}

}  // namespace
}  // namespace jostle::formats
