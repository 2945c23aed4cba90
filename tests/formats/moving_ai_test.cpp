#include <jostle/formats/moving_ai.hpp>

#include "support/expect.hpp"

#include <string>

namespace jostle::formats {
namespace {

TileGridDef map_of(const std::string& bytes) { return parse_moving_ai_map({"m.map", bytes}); }

testing::AssertionResult is_bad_map(const std::string& bytes, std::string_view words) {
  return fails_with(words, [&] { return map_of(bytes); });
}

TEST(MovingAiMap, ReadsEveryKindOfCellHoweverItWasSaved) {
  for (const char* bytes : {"type octile\nheight 2\nwidth 4\nmap\n.G@O\nTWS.\n",
                            "\xef\xbb\xbftype octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.G@O\r\nTWS.",
                            "# mine\nWidth\t4 \nHEIGHT  2\n\nMap\n.G@O \nTWS.\n\n"}) {
    SCOPED_TRACE(bytes);
    const TileGridDef map = map_of(bytes);
    EXPECT_EQ(map.columns, 4);
    EXPECT_EQ(map.rows, 2);
    EXPECT_EQ(map.solid, (std::vector<std::uint8_t>{0, 0, 1, 1, 1, 1, 0, 0}));
  }
}

TEST(MovingAiMap, NamesTheLineOfAFault) {
  const std::string header = "type octile\nheight 2\nwidth 3\nmap\n";
  EXPECT_TRUE(is_bad_map(header + "...\n..\n", "m.map:6: the row has 2 cells, but the map's width is 3"));
  EXPECT_TRUE(is_bad_map(header + "...\n", "m.map:5: the map ends after 1 of its 2 rows"));
  EXPECT_TRUE(is_bad_map(header + "...\n...\n...\n", "m.map:7: the map has more rows"));
  EXPECT_TRUE(is_bad_map(header + ".?.\n...\n", "m.map:5: cell 2"));
  EXPECT_TRUE(is_bad_map("height 2\nmap\n", "m.map:2: the header gives no width"));
  EXPECT_TRUE(is_bad_map("height -2\n", "m.map:1: height is \"-2\""));
  EXPECT_TRUE(is_bad_map("x,y\n1,2\n", "m.map:1: expected type, height, width or map"));
  EXPECT_TRUE(is_bad_map("", "m.map:1: the file ends"));
}

TEST(MovingAiMap, RefusesAnEnormousSizeAtItsHeader) {
  EXPECT_TRUE(is_bad_map("height 1000000000\nwidth 1000000000\nmap\n", "m.map:1: height is \"1000000000\""));
  EXPECT_TRUE(is_bad_map("height 99999999999999999999999\n", "m.map:1: height"));
  EXPECT_TRUE(is_bad_map("height 100000\nwidth 100000\nmap\n", "m.map:2: the map claims 100000 x 100000"));
}

TEST(TextFile, SaysWhyItCannotBeRead) {
  EXPECT_TRUE(
      fails_with("absent.map: cannot be read: No such file", [] { return read_text_file("absent.map"); }));
  EXPECT_TRUE(fails_with(".: cannot be read", [] { return read_text_file("."); }));
}

}  // namespace
}  // namespace jostle::formats
