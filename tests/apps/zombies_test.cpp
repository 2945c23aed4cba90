#include "apps/program.hpp"

#include <cmath>
#include <map>

namespace jostle {
namespace {

using Lines = std::vector<std::string>;

Lines split(const std::string& text, char separator) {
  Lines parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

std::size_t json_number(const std::string& json, const std::string& key) {
  return std::stoul(json.substr(json.find('"' + key + "\": ") + key.size() + 4));
}

// How far a circle reaches into the blocked cells of a map, or past its border. In cells.
double depth_in_walls(const Lines& rows, double x, double y, double radius) {
  const auto is_free = [&](int column, int row) {
    return row >= 0 && row < std::ssize(rows) && column >= 0 && column < std::ssize(rows[row]) &&
           rows[row][column] == '.';
  };
  double depth = 0;
  for (int row = static_cast<int>(y) - 1; row <= y + 1; ++row) {
    for (int column = static_cast<int>(x) - 1; column <= x + 1; ++column) {
      if (is_free(column, row)) continue;
      depth = std::max(depth, radius - std::hypot(x - std::clamp<double>(x, column, column + 1),
                                                  y - std::clamp<double>(y, row, row + 1)));
    }
  }
  return depth;
}

// Checks agents.csv against the map's own text and the printed outcome.
void expect_sound_agents(const std::string& csv, const std::string& map, double cell_size,
                         const std::string& json) {
  const Lines map_lines = split(map, '\n');
  const Lines rows(map_lines.begin() + 4, map_lines.end());
  const Lines lines = split(csv, '\n');
  ASSERT_EQ(lines.at(0), "id,x,y,radius,state");
  std::map<std::string, std::size_t> states;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const Lines cells = split(lines[i], ',');
    const auto in_cells = [&](std::size_t column) { return std::stod(cells.at(column)) / cell_size; };
    const double tolerance = 0.005 * 2 * in_cells(3);
    ASSERT_EQ(cells.at(0), std::to_string(i));
    ASSERT_LE(depth_in_walls(rows, in_cells(1), in_cells(2), in_cells(3)), tolerance) << lines[i];
    ++states[cells.at(4)];
  }
  EXPECT_EQ(states["human"], json_number(json, "humans"));
  EXPECT_EQ(states["zombie"], json_number(json, "zombies"));
  EXPECT_EQ(states["destroyed"], json_number(json, "destroyed"));
}

std::size_t everyone(const std::string& json) {
  return json_number(json, "humans") + json_number(json, "zombies") + json_number(json, "destroyed");
}

class Zombies : public ProgramTest {
 protected:
  void SetUp() override {
    ProgramTest::SetUp();
    write("m.map", "type octile\nheight 4\nwidth 6\nmap\n......\n.@@.@.\n.@...@\n......\n");
  }
};

TEST_F(Zombies, WritesCountsAgentsAndAPicture) {
  const std::string json = output_of(
      "jostle zombies --map m.map --cell-size 5 --humans 200 --zombies 4 --steps 30 --out a/b --json");
  EXPECT_EQ(json_number(json, "steps"), 30U);
  EXPECT_EQ(everyone(json), 204U);
  expect_sound_agents(read("a/b/agents.csv"), read("m.map"), 5, json);

  const Lines counts = split(read("a/b/counts.csv"), '\n');
  ASSERT_EQ(counts.size(), 32U);
  EXPECT_EQ(counts[0], "step,time,humans,zombies,destroyed");
  EXPECT_EQ(counts[1], "0,0,200,4,0");
  EXPECT_TRUE(counts[31].starts_with("30,1.5," + std::to_string(json_number(json, "humans")) + ','));
  EXPECT_GT(count_pixels("a/b/city.png", {0, 0, 0}), 1000);
  EXPECT_GT(count_pixels("a/b/city.png", {20, 175, 45}), 1000);
}

TEST_F(Zombies, StopsWhenOneSideIsGone) {
  const std::string json =
      output_of("jostle zombies --size 12x8 --humans 20 --steps 100000 --headless --json");
  EXPECT_LT(json_number(json, "steps"), 100000U);
  EXPECT_EQ(json_number(json, "humans") * json_number(json, "zombies"), 0U);
  EXPECT_TRUE(output_of("jostle zombies --humans 9 --zombies 0").starts_with("After 0 steps: 9 humans"));
}

TEST_F(Zombies, BadInputLeavesNoOutput) {
  write("ragged.map", "type octile\nheight 2\nwidth 3\nmap\n...\n....\n");
  EXPECT_TRUE(is_refused("jostle zombies --map ragged.map --out out", "ragged.map:6: the row has 4 cells"));
  EXPECT_TRUE(is_refused("jostle zombies --map m.map --out out", "m.map: there are more people than fit"));
  EXPECT_TRUE(is_refused("jostle zombies --out m.map", "m.map: cannot be made a folder"));
  EXPECT_EQ(output_of("ls -A"), "m.map\nragged.map\n");
}

TEST_F(Zombies, AFailedWriteLeavesNoneOfTheFiles) {
  EXPECT_TRUE(
      is_refused("ulimit -f 8; jostle zombies --humans 1000 --steps 1 --out out", "cannot be written"));
  EXPECT_EQ(output_of("ls -A out"), "");
}

TEST_F(OutsideDataTest, AnOutbreakInBerlinSpreadsAndRepeatsOnAnyThreads) {
  const std::string map = "\"$data\"/maps/Berlin_0_256.map";
  const std::string command = "jostle zombies --humans 6000 --zombies 20 --steps 600 --json --map " + map;
  const std::string json = output_of(command + " --threads 1 --out out");
  EXPECT_EQ(output_of(command + " --threads 2"), json);
  EXPECT_EQ(everyone(json), 6020U);
  EXPECT_GT(json_number(json, "zombies"), 400U);
  expect_sound_agents(read("out/agents.csv"), output_of("cat " + map), 1, json);
}

}  // namespace
}  // namespace jostle
