#include "apps/program.hpp"
#include "apps/tables.hpp"

#include <gif_lib.h>

#include <cmath>
#include <map>

namespace jostle {
namespace {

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
  EXPECT_EQ(counts[0], "step,time,humans,zombies,destroyed,bitten");
  EXPECT_EQ(counts[1], "0,0,200,4,0,0");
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

TEST_F(Zombies, ListsEachBiteOnceWithWhoByWhomAndWhere) {
  const std::string json =
      output_of("jostle zombies --size 12x8 --humans 60 --zombies 2 --set kill_rate=0 --out o --json");
  const Lines bites = split(read("o/infections.csv"), '\n');
  ASSERT_EQ(bites.size(), 61U);
  EXPECT_EQ(bites[0], "time,human,zombie,x,y");
  std::map<std::string, double> bitten_at;
  std::map<std::string, int> first_zombies;
  for (std::size_t i = 1; i < bites.size(); ++i) {
    const Lines cells = split(bites[i], ',');
    EXPECT_TRUE(bitten_at.emplace(cells.at(1), std::stod(cells[0])).second);
    if (!bitten_at.contains(cells.at(2))) ++first_zombies[cells[2]];
    EXPECT_LT(std::stod(cells.at(3)), 12);
    EXPECT_LT(std::stod(cells.at(4)), 8);
  }
  EXPECT_LE(first_zombies.size(), 2U);
  EXPECT_NEAR(std::stod(bites.back()), 0.05 * static_cast<double>(json_number(json, "steps")), 0.05);
}

TEST_F(Zombies, TheAnimationShowsHumansTurningIntoZombies) {
  ASSERT_EQ(run("jostle zombies --size 40x10 --humans 200 --zombies 1 --set kill_rate=0 --out o").status, 0);
  int error = 0;
  GifFileType* const gif = DGifOpenFileName(path("o/invasion.gif").c_str(), &error);
  ASSERT_TRUE(gif != nullptr && DGifSlurp(gif) == GIF_OK);
  const auto count = [&](int frame, Pixel color) {
    const GifByteType* pixels = gif->SavedImages[frame].RasterBits;
    return std::count_if(pixels, pixels + std::ptrdiff_t{gif->SWidth} * gif->SHeight, [&](GifByteType ink) {
      const GifColorType found = gif->SColorMap->Colors[ink];
      return Pixel{found.Red, found.Green, found.Blue} == color;
    });
  };
  EXPECT_GT(gif->ImageCount, 40);
  EXPECT_LE(gif->ImageCount, 81);
  const auto dot = static_cast<double>(count(0, {20, 175, 45}));
  EXPECT_NEAR(static_cast<double>(count(0, {0, 0, 0})) / dot, 200, 10);
  EXPECT_NEAR(static_cast<double>(count(gif->ImageCount - 1, {20, 175, 45})) / dot, 201, 10);
  EXPECT_EQ(count(gif->ImageCount - 1, {0, 0, 0}), 0);
  DGifCloseFile(gif, &error);
}

TEST_F(Zombies, OptionsOverrideTheScenarioWhoseMapLiesBesideIt) {
  write("s.toml", "map = 'm.map'\ncell_size = 5\nhumans = 50\nzombies = 2\nkill_rate = 2\n");
  const std::string command = "mkdir -p far; cd far; jostle zombies --set kill_rate=1 ../s.toml --zombies 3 ";
  const std::string printed = output_of(command + "--set human.start=[0,0,0.5,1] --print-scenario");
  for (const char* line :
       {"\nhumans = 50 ", "\nzombies = 3 ", "\nkill_rate = 1 ", "\nstart = [0, 0, 0.5, 1] "}) {
    EXPECT_NE(printed.find(line), std::string::npos) << line;
  }
  EXPECT_EQ(everyone(output_of(command + "--steps 1 --json")), 53U);
  EXPECT_EQ(everyone(output_of("jostle zombies siege --steps 1 --json")), 4200U);
  EXPECT_TRUE(is_refused("jostle zombies --set bite_rat=1", "did you mean \"bite_rate\"?"));
  EXPECT_TRUE(is_refused("jostle zombies --set bite_rate", "must be KEY=VALUE"));
}

TEST_F(Zombies, TheSavedScenarioRepeatsTheRunWithoutItsMapFile) {
  const std::string json =
      output_of("jostle zombies --map m.map --cell-size 4 --humans 90 --steps 25 --out a --json");
  EXPECT_EQ(output_of("rm m.map; jostle zombies a/scenario.toml --threads 1 --out b --json"), json);
  EXPECT_EQ(output_of("diff -r a b"), "");
}

TEST_F(Zombies, ReadsAPictureAsAMap) {
  png_image image{.version = PNG_IMAGE_VERSION, .width = 3, .height = 2, .format = PNG_FORMAT_RGBA};
  // Black, white and clear black; then navy, yellow and light grey.
  const std::array<std::uint32_t, 6> pixels{0xff000000, 0xffffffff, 0, 0xff800000, 0xff00ffff, 0xffa0a0a0};
  ASSERT_NE(png_image_write_to_file(&image, path("m.PNG").c_str(), 0, pixels.data(), 0, nullptr), 0);
  ASSERT_EQ(run("jostle zombies --map m.PNG --cell-size 9 --humans 9 --steps 0 --out o").status, 0);
  EXPECT_EQ(read("o/city.map"), "type octile\nheight 2\nwidth 3\nmap\n@..\n@..\n");
  EXPECT_TRUE(is_refused("head -c 70 m.PNG >cut.png; jostle zombies --map cut.png",
                         "cut.png: cannot be read as a PNG"));
}

TEST_F(Zombies, ReadsATiledMapWithItsShapesAndLines) {
  write("m.tmx", R"(<map orientation="orthogonal" width="5" height="3" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
    <layer name="Houses" width="5" height="3"><data encoding="csv">1,0,0,0,0, 0,0,0,0,0, 0,0,0,0,0</data></layer>
    <objectgroup name="Fences">
      <object id="1" x="4" y="36" width="20" height="6"/>
      <object id="2" x="48" y="0"><polyline points="0,0 0,32"/></object>
    </objectgroup></map>)");
  const std::string command = "jostle zombies --map m.tmx --cell-size 9 --humans 9 --steps 0 --out o";
  EXPECT_TRUE(is_refused(command,
                         R"(m.tmx: has no walls; set solid_layers to some of its layers, such as "Houses")"));
  ASSERT_EQ(run(command + " --set 'solid_layers=Houses, Fences'").status, 0);
  EXPECT_EQ(read("o/city.map"), "type octile\nheight 3\nwidth 5\nmap\n@..@.\n...@.\n@@...\n");
}

TEST_F(Zombies, FindsTheWallsAnywhereInALargeTiledMap) {
  write("m.tmx", R"(<map width="300" height="200" tilewidth="2" tileheight="2"><objectgroup name="Walls">
    <object x="100" y="100" width="320" height="290"/><object x="512" y="0"><polyline points="0,0 0,20"/></object>
    </objectgroup></map>)");
  ASSERT_EQ(run("jostle zombies --map m.tmx --humans 9 --steps 0 --index quadtree --out o").status, 0);
  const std::string map = read("o/city.map");
  EXPECT_EQ(std::count(map.begin(), map.end(), '@'), 160 * 145 + 10);
}

TEST_F(Zombies, KeepsEarlierResultsUnlessForced) {
  const std::string command = "jostle zombies --size 20x9 --humans 30 --steps 3 --out o --json";
  const std::string first = output_of(command + "; cp -r o copy");
  EXPECT_TRUE(is_refused(command + " --seed 2", "already exists; choose another --out, or give --force"));
  EXPECT_EQ(output_of("diff -r o copy"), "");
  EXPECT_NE(output_of(command + " --seed 2 --force"), first);
  EXPECT_NE(read("o/agents.csv"), read("copy/agents.csv"));
}

// A run in which nobody can win, so that it lasts until it is stopped.
constexpr const char* kStalemate =
    " zombies --size 60x8 --humans 50 --set bite_rate=0 --set kill_rate=0 --json ";

TEST_F(Zombies, ResumesAfterCtrlCOrAKillToTheSameFiles) {
  for (const std::string signal : {"INT", "KILL"}) {
    // A shell's background job ignores Ctrl-C unless told otherwise.
    const Outcome stopped = run("rm -rf a b; env --default-signal=INT '" JOSTLE_PROGRAM "'" +
                                (kStalemate + std::string("--steps 1000000000")) +
                                " --checkpoint-every 97 --out a & until [ -e a/checkpoint.bin ]; do sleep "
                                "0.01; done; sleep 0.05; kill -" +
                                signal + " $!; wait $!");
    EXPECT_EQ(stopped.status, signal == "INT" ? 130 : 137);
    EXPECT_EQ(std::filesystem::exists(path("a/report.html")), signal == "INT");
    // Asking for too few steps tells how many were taken.
    const std::string refusal = run("jostle zombies --resume a --steps 0").err;
    const std::size_t taken = refusal.find("taken ") == std::string::npos
                                  ? 0
                                  : std::stoul(refusal.substr(refusal.find("taken ") + 6));
    const std::string steps = "--steps " + std::to_string(taken + 50);
    EXPECT_EQ(output_of("jostle zombies --resume a --json " + steps),
              output_of("jostle" + (kStalemate + steps) + " --out b"));
    EXPECT_EQ(output_of("diff -r a b"), "");
  }
}

TEST_F(Zombies, ResumesAnOutbreakAndRefusesADamagedCheckpoint) {
  const std::string command =
      "jostle zombies --map m.map --cell-size 5 --humans 200 --set incubation=1 --json ";
  const std::string json = output_of(command + "--steps 100 --out b");
  EXPECT_NE(output_of(command + "--steps 33 --out a"), json);
  EXPECT_EQ(output_of("rm m.map; jostle zombies --resume a --steps 100 --json"), json);
  EXPECT_TRUE(is_refused("jostle zombies --resume a --seed 2", "excludes"));
  EXPECT_EQ(output_of("diff -r a b"), "");
  EXPECT_TRUE(is_refused("truncate -s -1 a/checkpoint.bin; jostle zombies --resume a",
                         "a/checkpoint.bin: the checkpoint is cut off"));
  EXPECT_TRUE(is_refused("jostle zombies --resume nowhere", "nowhere/checkpoint.bin: cannot be read"));
}

// The sample was saved by the first release, after 30 steps. Never replace it: add one for each new format.
TEST_F(Zombies, ACheckpointOfFormat1OpensWholeAndRunsOn) {
  ASSERT_EQ(
      run("mkdir o; cp '" JOSTLE_SAMPLE_CHECKPOINT "' o/checkpoint.bin; jostle zombies --resume o").status,
      0);
  EXPECT_EQ(split(read("o/counts.csv"), '\n').back(), "30,1.5,19,8,1,2");
  EXPECT_EQ(split(read("o/agents.csv"), '\n').at(1), "1,0.9202516338575265,0.3058040610122657,0.3,human");
  EXPECT_EQ(split(read("o/infections.csv"), '\n').at(1),
            "0.375217836,7,8,7.389302912100878,1.0649618248558348");
  EXPECT_NE(read("o/city.map").find("width 100\nmap\n.@.."), std::string::npos);

  const std::string json = output_of("jostle zombies --resume o --steps 60 --json");
  EXPECT_EQ(json_number(json, "steps"), 60U);
  EXPECT_EQ(everyone(json), 31U);  // With the drop that was yet to come.
  EXPECT_LE(json_number(json, "humans"), 17U);
}

constexpr const char* kMarkupInTheName =
    "jostle zombies --humans 500 --steps 300 --set 'name=</title></pre><script>alert(1)</script>' --out o";

TEST_F(Zombies, TextNeverBecomesMarkupInTheReport) {
  EXPECT_NE(output_of(kMarkupInTheName).find("Report: o/report.html\n"), std::string::npos);
  EXPECT_EQ(read("o/report.html").find("<script"), std::string::npos);
  EXPECT_NE(read("o/report.html").find("<h1>&#60;/title&#62;"), std::string::npos);
}

using SlowReport = ProgramTest;

TEST_F(SlowReport, ShowsItsPicturesAndCurvesInChromium) {
  if (run("chromium --version").status != 0) GTEST_SKIP() << "chromium is absent";
  ASSERT_EQ(run(kMarkupInTheName + std::string("; mv o/report.html .; rm -r o")).status, 0);
  // The report may run no script, so another page looks into it.
  write("probe.html", R"(<iframe src="report.html" width="1000"></iframe><script>onload = () => {
    const page = frames[0].document;
    const drawn = [...page.querySelectorAll('path[stroke-width="2"]')].filter(p => p.getBBox().height > 0);
    document.body.textContent = ['found', [...page.images].map(i => i.naturalWidth + 'x' + i.naturalHeight),
        drawn.length + ' curves', page.scripts.length + ' scripts', page.title.length].join(' ');
  }</script>)");
  const Outcome browser =
      run("chromium --headless --no-sandbox --disable-gpu --disable-background-networking --no-proxy-server "
          "--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=profile --allow-file-access-from-files "
          "--enable-logging=stderr --dump-dom \"file://$PWD/probe.html\"");
  EXPECT_NE(browser.out.find("found 960x644,1200x800 3 curves 0 scripts 39"), std::string::npos)
      << browser.out << browser.err;
  EXPECT_EQ(browser.err.find("CONSOLE"), std::string::npos) << browser.err;
}

TEST_F(Zombies, TheReportAccountsForDroppedZombies) {
  ASSERT_NE(output_of("jostle zombies --size 9x9 --humans 9 --steps 9 --set 'drops=[[0.1,4,4,3]]' --out o"),
            "");
  EXPECT_NE(read("o/report.html").find("dropped in after the start: 3."), std::string::npos);
}

TEST_F(Zombies, SaysWhereAMisplacedArgumentBelongs) {
  write("town.map", "type octile\nheight 1\nwidth 1\nmap\n.\n");
  write("blank.toml", "map = ''");
  EXPECT_TRUE(is_refused("jostle zombies town.map", "town.map: is not a scenario; give a map with --map"));
  EXPECT_TRUE(is_refused("jostle zombies --set seed=1 humans=2", "give each setting its own --set"));
  EXPECT_TRUE(is_refused("touch checkpoint.bin; jostle zombies --resume checkpoint.bin", "takes the folder"));
  EXPECT_TRUE(is_refused("jostle zombies ./blank.toml", "map is empty"));
}

TEST_F(Zombies, TheCommandToGoOnWorksAsPrinted) {
  const Outcome stopped = run(
      R"("$program" zombies --headless --size 9x9 --humans 9 --zombies 1 --set bite_rate=0 --set kill_rate=0 )"
      R"(--steps 1e9 --checkpoint-every 1000000 --out "Al's run" & )"
      R"(until [ -e "Al's run/checkpoint.bin" ] || ! kill -0 $!; do sleep 0.01; done; kill $!; wait $!)");
  const std::size_t start = stopped.err.find("jostle zombies --resume");
  ASSERT_NE(start, std::string::npos) << stopped.err;
  const std::string steps = split(stopped.out, ' ').at(1);
  const std::string command = split(stopped.err.substr(start), '\n').at(0);
  EXPECT_EQ(output_of(command + " --steps " + steps), stopped.out);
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
