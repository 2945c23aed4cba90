#include "formats/tiled/maps.hpp"

#include <jostle/core/limits.hpp>

namespace jostle::formats {
namespace {

// The ids 1, 0, 0x80000002, 0, 300 and 1, as Python packs them.
constexpr const char* kPlain = "AQAAAAAAAAACAACAAAAAACwBAAABAAAA";
constexpr const char* kZlib = "eJxjZIAAJgaGBhCtw8jAAEQMAAg7ALI=";
constexpr const char* kGzip = "H4sIAAAAAAACA2NkgAAmBoYGEK3DyMAARAwAu7Q8tRgAAAA=";
constexpr const char* kZstd = "KLUv/SAYwQAAAQAAAAAAAAACAACAAAAAACwBAAABAAAA";
constexpr const char* kTheirCells = "[0,0,16,16][32,0,48,16][16,16,32,32][32,16,48,32]";

std::string packed(const std::string& compression, const std::string& data) {
  return tmx(tileset() + "<layer name='Walls'><data encoding='base64' compression='" + compression + "'>\n " +
             data + "\n</data></layer>");
}

std::string json(const std::string& layers,
                 const std::string& tilesets = R"({"firstgid": 1, "tilecount": 400})") {
  return R"({"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, "tilesets": [)" + tilesets +
         "],\n\"layers\": [" + layers + "]}";
}

std::string json_walls(const std::string& members) {
  return json(R"({"name": "Walls", "type": "tilelayer", )" + members + '}');
}

testing::AssertionResult is_refused(const std::string& text, std::string_view words,
                                    const Files& files = {}) {
  return fails_with(words, [&] { return parse(text, files); });
}

std::string repeated(const std::string& text, std::size_t count) {
  std::string all;
  for (std::size_t i = 0; i < count; ++i) all += text;
  return all;
}

TEST(TiledBytes, AMapAndItsTilesetAreDecoded) {
  const auto as_utf16 = [](const std::string& text) {
    std::string bytes = "\xff\xfe";
    for (const char c : text) bytes.append({c, '\0'});
    return bytes;
  };
  const std::string map = tmx("<tileset firstgid='1' source='set.tsx'/>" + layer("Walls", "1,0,0,\r\n0,0,0"));
  EXPECT_EQ(geometry(parse(as_utf16(map), {{"set.tsx", as_utf16(tileset())}})), "[0,0,16,16]");
}

TEST(TiledFiles, EveryEncodingGivesTheSameCells) {
  const std::string elements =
      "<tile gid='1'/><tile/><tile gid='2147483650'/><tile/><tile gid='300'/><tile gid='1'/>";
  for (const std::string& text :
       {packed("", kPlain), packed("zlib", kZlib), packed("gzip", kGzip), packed("zstd", kZstd),
        tmx(tileset() + layer("Walls", "\n1,0,2147483650,\n 0, 300, 1,\n")),
        tmx(tileset() + "<unknown/><layer name='Walls' new='1'><data>" + elements + "</data></layer>"),
        json_walls(R"("data": [1, 0, 2147483650, 0, 300.0, 1])"),
        json_walls(R"("encoding": "base64", "compression": "zstd", "data": ")" + std::string(kZstd) + '"')}) {
    EXPECT_EQ(geometry(parse(text)), kTheirCells) << text;
  }
}

TEST(TiledFiles, ByteOrderMarksUtf16AndLineEnds) {
  const std::string xml =
      "<?xml version='1.0' encoding='UTF-16'?>\r\n" + tmx(tileset() + layer("Walls \xe9", "1,0,2,\r0,3,1"));
  for (const std::string& text : {xml, json(R"({"type": "tilelayer", "data": [1,0,2,0,3,1], "name": "Walls )"
                                            "\xe9\"}")}) {
    std::string wide = "\xff\xfe";
    for (const char c : text) wide += {c, '\0'};
    for (const std::string& bytes : {text, wide}) {
      const TiledMap map = parse_tiled_map(decode_text("level", bytes));
      EXPECT_EQ(geometry(map), kTheirCells);
      EXPECT_EQ(map.layers.at(0).name, "Walls \xc3\xa9");
    }
  }
  EXPECT_EQ(geometry(parse("\xef\xbb\xbf\n" + packed("", kPlain))), kTheirCells);
}

TEST(TiledFiles, PropertiesAreTheSameInXmlAndJson) {
  const TiledMap from_xml = parse(tmx(objects("A", R"(<object name="it"><properties>
    <property name="on" type="bool" value="true"/> <property name="to" type="object" value="4"/>
    <property name="note">two
lines</property> <property name="code" value="007"/>
    <property name="stats" type="class"><properties><property name="speed" type="float" value="1.5"/></properties></property>
    <property name="route" type="list"><item value="a"/><item type="list"><item type="int" value="-2"/></item></property>
    </properties></object>)")));
  const TiledMap from_json = parse(json(R"({"type": "objectgroup", "objects": [{"name": "it", "properties": [
    {"name": "on", "type": "bool", "value": true}, {"name": "to", "type": "object", "value": 4},
    {"name": "note", "value": "two\nlines"}, {"name": "code", "type": "string", "value": "007"},
    {"name": "stats", "type": "class", "value": {"speed": 1.5}},
    {"name": "route", "type": "list", "value": [{"value": "a"}, {"type": "list", "value": [{"type": "int", "value": -2}]}]}]}]})"));
  const TiledProperties& properties = from_xml.object("it").properties;
  const decltype(properties.values) expected{{"on", true},       {"to", 4.0},          {"note", "two\nlines"},
                                             {"code", "007"},    {"stats.speed", 1.5}, {"route.0", "a"},
                                             {"route.1.0", -2.0}};
  EXPECT_TRUE(properties.values == expected);
  EXPECT_TRUE(from_json.object("it").properties.values == expected);
  EXPECT_EQ(properties.number("stats.speed"), 1.5);
  EXPECT_EQ(properties.text("absent", "usual"), "usual");
  EXPECT_TRUE(fails_with(R"(property "code" is text, but must be a number)",
                         [&] { return properties.number("code"); }));
  EXPECT_TRUE(fails_with(R"(name or class is "other")", [&] { return from_xml.object("other"); }));
}

TEST(TiledFiles, JsonFromEarlyVersions) {
  const TiledMap map = parse(
      json(R"({"type": "tilelayer", "data": [1, 2, 3, 0, 0, 0], "properties": {"depth": 2}})",
           R"({"firstgid": 1, "imagewidth": 48, "imageheight": 16, "tileproperties": {"0": {"solid": "true"}},
                                      "tiles": {"2": {"objectgroup": {"objects": [{"width": 4, "height": 4}]}}}})"));
  EXPECT_EQ(geometry(map), "[32,0,36,4][0,0,16,16]");
  EXPECT_EQ(map.layers.at(0).properties.number("depth"), 2);
}

TEST(TiledFiles, InstancesOverrideTemplatesWhichOverrideTiles) {
  const Files files{
      {"art/set.tsx",
       R"(<tileset tilecount="9"><tile id="2" class="crate"><properties><property name="a" value="tile"/>
         <property name="b" value="tile"/><property name="c" value="tile"/></properties></tile></tileset>)"},
      {"things/crate.tj", R"({"type": "template", "tileset": {"firstgid": 1, "source": "../art/set.tsx"},
         "object": {"gid": 3, "name": "box", "width": 8, "height": 4, "rotation": 90,
                    "properties": [{"name": "b", "value": "template"}, {"name": "c", "value": "template"}]}})"}};
  const TiledMap map =
      parse(tmx(tileset() + R"(<tileset firstgid="401" source="art\set.tsx"/>)" +
                objects("Walls",
                        "<object template='things/crate.tj' x='1'/>"
                        "<object template='things/crate.tj' name='mine' width='20' rotation='0'>" +
                            property("c", "own", "string") + "</object>")),
            files);
  EXPECT_EQ(geometry(map), "[1,0,5,8][0,-4,20,0]");
  EXPECT_EQ(map.objects[0].name, "box");
  const TiledObject& mine = map.object("mine");
  EXPECT_EQ(mine.gid, 403U);
  EXPECT_EQ(mine.type, "crate");
  EXPECT_EQ(mine.properties.text("a") + ' ' + mine.properties.text("b") + ' ' + mine.properties.text("c"),
            "tile template own");
}

TEST(TiledErrors, MissingFiles) {
  const std::string text = tmx("<tileset firstgid='1' source='gone.tsx'/>");
  EXPECT_TRUE(is_refused(text, R"(level:2: tileset "gone.tsx": gone.tsx is missing)"));
  EXPECT_TRUE(fails_with("a map in memory cannot open gone.tsx", [&] {
    return parse_tiled_map({"level", text});
  }));
  EXPECT_TRUE(
      is_refused(text, R"(gone.tsx: this is not a Tiled tileset: it holds a "map")", {{"gone.tsx", text}}));
}

TEST(TiledErrors, ATemplateThatIncludesItself) {
  const std::string text = tmx(objects("Things", "<object id='3' template='a.tx'/>"));
  EXPECT_TRUE(is_refused(
      text,
      R"(level:2: layer "Things": object 3: template "a.tx": a.tx:1: object: template "./a.tx": a.tx includes itself)",
      {{"a.tx", "<template><object template='./a.tx'/></template>"}}));
  EXPECT_TRUE(is_refused(text, "a.tx includes itself",
                         {{"a.tx", "<template><tileset firstgid='1' source='b.tsx'/><object/></template>"},
                          {"b.tsx", "<tileset>" + tile(0, "<object template='a.tx'/>") + "</tileset>"}}));
}

TEST(TiledErrors, ATileWithNoTileset) {
  EXPECT_TRUE(is_refused(tmx(layer("A", "0,0,0,0,7,0")),
                         R"(level:2: layer "A": cell (1, 1): tile id 7 has no tileset)"));
  EXPECT_TRUE(is_refused(tmx("<tileset firstgid='402'/>" + objects("A", "<object id='1' gid='401'/>")),
                         R"(layer "A": object 1: tile id 401 has no tileset)"));
}

TEST(TiledErrors, DataOfTheWrongLength) {
  EXPECT_TRUE(is_refused(tmx(layer("A", "0,0,0,0")),
                         R"(level:2: layer "A": the data is cut off after 4 of its 3 x 2 cells)"));
  EXPECT_TRUE(
      is_refused(json_walls(R"("data": [0])"), R"(level:2: layer "Walls": the data is cut off after 1 of)"));
  EXPECT_TRUE(is_refused(packed("", "AQAAAAAA"), "cut off after 1 of"));
  EXPECT_TRUE(is_refused(tmx(layer("A", "0,0,0,0,0,0,0")), "holds more than its 3 x 2 cells"));
  EXPECT_TRUE(is_refused(json_walls(R"("data": [])"), "cut off after 0 of"));
  EXPECT_TRUE(is_refused(tmx(layer("A", "0,0,0,0,0,")), "cut off after 5 of"));
  for (const std::size_t kept : {16U, 28U}) {
    EXPECT_TRUE(is_refused(packed("zlib", std::string(kZlib, kept)),
                           R"(layer "Walls": the compressed data is cut off)"));
    EXPECT_TRUE(is_refused(packed("zstd", std::string(kZstd, kept)),
                           R"(layer "Walls": the compressed data is cut off)"));
  }
}

TEST(TiledErrors, DecompressionStopsAtTheDeclaredSize) {
  // Runs of zeros. The first is cut off far past the layer's size, so reading on would give another error.
  EXPECT_TRUE(
      is_refused(packed("zlib", "eNrtwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAA"), "holds more than its 3 x 2 cells"));
  EXPECT_TRUE(is_refused(packed("zstd", "KLUv/aAgoQcAVAAAEAAAAQD7/znAAgIAEAACABAAAwkNAA=="),
                         "holds more than its 3 x 2 cells"));
}

TEST(TiledErrors, MalformedValues) {
  EXPECT_TRUE(is_refused(tmx(layer("A", "0,0,1.5,0,0,0")), R"(value 3 of the data is "1.5")"));
  EXPECT_TRUE(is_refused(json_walls(R"("data": [0, 0, -1, 0, 0, 0])"), R"("-1", which is not a tile id)"));
  EXPECT_TRUE(is_refused(packed("", "AQ*A"), "not base64"));
  EXPECT_TRUE(is_refused(packed("zlib", kPlain), "damaged"));
  EXPECT_TRUE(is_refused(packed("lzma", kPlain), R"(compression is "lzma", but must be zlib, gzip or zstd)"));
  EXPECT_TRUE(is_refused(tmx(objects("A", "\n<object id='1' x='1,5'/>")),
                         R"(level:3: layer "A": object 1: x is "1,5")"));
  EXPECT_TRUE(
      is_refused(tmx(objects("A", "<object><polygon points='0,0 1'/></object>")), R"(a point is "1")"));
  EXPECT_TRUE(is_refused(tmx(objects("A", "<object x='1e15' width='1e15'/>")), "a corner is"));
  EXPECT_TRUE(is_refused(tmx("", "width='1' height='1' tilewidth='0'"), R"(tilewidth is "0")"));
  EXPECT_TRUE(is_refused(" \n", "level: the file is empty"));
  EXPECT_TRUE(is_refused("type octile", "not a Tiled map"));
  EXPECT_TRUE(is_refused(packed("", kPlain).substr(0, 220), R"(layer "Walls": the XML is cut off)"));
  EXPECT_TRUE(is_refused("{\n\"width\": 3,,\n}", "level:2: the JSON is malformed"));
  EXPECT_TRUE(is_refused("// A comment\n{\"data\": [1, 2", "level:2: the JSON is cut off"));
}

TEST(TiledErrors, JsonThatIsCutOffAnywhereSaysSo) {
  const std::string whole =
      R"({"infinite": false, "layers": [{"name": "G", "layers": [{}, {"data": [1, 2, 3], "x": -1.5e1, "name": "\u00e9"}]}]})";
  for (std::size_t size = 1; size < whole.size(); ++size) {
    EXPECT_TRUE(is_refused(whole.substr(0, size), "the JSON is cut off")) << size;
    EXPECT_TRUE(is_refused(whole.substr(0, size) + '\n', "the JSON is cut off")) << size;
  }
  EXPECT_TRUE(is_refused(whole.substr(0, whole.find('3')),
                         R"(level:1: layer "G": layer number 2: the JSON is cut off after 2 tile ids)"));
}

TEST(TiledLimits, AreRefusedBeforeTheMemoryIsTaken) {
  EXPECT_TRUE(is_refused(tmx("", "width='1000000000' height='1000000000'"),
                         "1000000000 x 1000000000 cells are past the limit"));
  EXPECT_TRUE(is_refused(tmx(layer("A", "<chunk width='99999' height='99999'/>")),
                         "99999 x 99999 cells are past the limit"));
  EXPECT_TRUE(
      is_refused(tmx(repeated("<group>", 1000) + repeated("</group>", 1000)), "nesting is past the limit"));
  EXPECT_TRUE(is_refused("{\"a\":" + repeated("[", 1000), "nesting is past the limit"));
  EXPECT_TRUE(is_refused(tmx(repeated("<a/>", limits::kMaxTiledValues)), "elements and values"));
  EXPECT_TRUE(
      is_refused(tmx(objects("A", "<object><polyline points='" + repeated("0,0 ", 20000) + "'/></object>")),
                 "points are past the limit"));
}

TEST(TiledLimits, ASmallFileCannotMakeAHugeResult) {
  const Files files{{"a.tx", "<template><object>" + property("text", std::string(1 << 20, 'a'), "string") +
                                 "</object></template>"}};
  const std::string shapes = repeated("<object template='a.tx'/>", 300);
  EXPECT_TRUE(is_refused(tmx(tileset(tile(0, shapes))), "bytes of shapes, grids and properties", files));
}

TEST(TiledErrors, EveryDamagedFileLoadsOrNamesItself) {
  const std::string shapes =
      "<object x='1'><polygon points='0,0 9,0 2,2 0,9'/></object><object width='3' "
      "height='4'><capsule/></object>";
  for (const std::string& whole :
       {tmx(tileset(tile(0, shapes)) + layer("Walls", "1,2,0,0,1,0") + objects("Walls", shapes)),
        packed("zstd", kZstd), packed("gzip", kGzip),
        json_walls(R"("chunks": [{"x": -4, "width": 2, "height": 1, "data": [1, 2]}])")}) {
    for (std::size_t at = 0; at < whole.size(); ++at) {
      EXPECT_TRUE(is_refused(whole.substr(0, at), "level"));
      for (const char wrong : {'-', '9', 'e', '"'}) {
        try {
          static_cast<void>(parse(std::string(whole).replace(at, 1, 1, wrong)));
        } catch (const Error& error) {
          EXPECT_TRUE(std::string_view(error.what()).starts_with("level")) << error.what();
        }
      }
    }
  }
}

// Real maps, which are not part of the project

/// Whether Tiled's XML and JSON of one map, which round differently, give the same boxes.
void expect_twins(const TiledMap& a, const TiledMap& b) {
  const auto all_boxes = [](const TiledMap& map) {
    std::vector<Aabb> boxes;
    for (const TiledObject& object : map.objects) boxes.push_back(object.bounds);
    for (const TiledPart& part : map.parts) {
      for (const Aabb& box : boxes_of(part)) boxes.push_back(box);
    }
    return boxes;
  };
  const std::vector<Aabb> first = all_boxes(a);
  const std::vector<Aabb> second = all_boxes(b);
  EXPECT_EQ(a.tile_count, b.tile_count);
  ASSERT_EQ(first.size(), second.size());
  for (std::size_t i = 0; i < first.size(); ++i) {
    EXPECT_TRUE(is_near(first[i].min, second[i].min, 2e-3));
    EXPECT_TRUE(is_near(first[i].max, second[i].max, 2e-3));
  }
}

TiledMap read_all_solid(const std::filesystem::path& path) {
  TiledOptions options;
  for (const TiledLayer& each : read_tiled_map(path).layers) options.solid_layers.push_back(each.path);
  return read_tiled_map(path, options);
}

TEST(TiledRealMaps, LoadAndTwinsAgree) {
  const std::filesystem::path folder = JOSTLE_OUTSIDE_DATA "/tiled";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << folder << " is absent";
  int maps = 0;
  int twins = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    std::filesystem::path path = entry.path();
    const bool is_json = path.extension() == ".json" && path.filename().string().starts_with("map");
    if (!is_json && path.extension() != ".tmx") continue;
    SCOPED_TRACE(path.string());
    const std::string group = path.parent_path().filename().string();
    if (is_json && (group == "unknown_type" || group == "json_invalid_tileset")) {
      EXPECT_TRUE(fails_with(group == "unknown_type" ? "faketype" : "tileset.garbage",
                             [&] { return read_tiled_map(path); }));
      continue;
    }
    const TiledMap map = read_all_solid(path);
    ++maps;
    if (!is_json || !std::filesystem::exists(path.replace_extension(".tmx"))) continue;
    expect_twins(map, read_all_solid(path));
    ++twins;
  }
  EXPECT_GE(maps, 60);
  EXPECT_GE(twins, 15);
}

}  // namespace
}  // namespace jostle::formats
