#include "apps/program.hpp"

namespace jostle {
namespace {

using InputWarnings = ProgramTest;

TEST_F(InputWarnings, AScenarioWithNoSettingSaysThatItIsTheDefault) {
  const std::string usual = output_of("jostle zombies --print-scenario");
  const std::string warning =
      "jostle: warning: s.toml: is empty of settings, so it stands for the default city\n";
  for (const char* text : {"", "\xef\xbb\xbf \r\n", "# humans = 5\n[zombie]\n"}) {
    write("s.toml", text);
    const Outcome outcome = run("jostle zombies s.toml --print-scenario");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, usual);
    EXPECT_EQ(outcome.err, warning);
  }
  EXPECT_EQ(run("jostle zombies s.toml --size 9x9 --humans 5 --steps 1").err, warning);
  EXPECT_EQ(run("jostle sweep s.toml --size 9x9 --humans 5 --steps 1 --seeds 2 -o out").err, warning);
  write("s.toml", "human.radius = 0.3");
  EXPECT_EQ(output_of("jostle zombies s.toml --print-scenario"), usual);
}

TEST_F(InputWarnings, EveryCommandThatReadsATiledMapGivesItsWarningsOnce) {
  write("m.tmx",
        R"(<map width="3" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1" tilecount="2"/>
    <layer name="Walls"><data encoding="csv">0,0,0,0,0,3</data></layer></map>)");
  const std::string city = " --map m.tmx --cell-size 5 --humans 3 --zombies 1 --steps 1";
  for (const std::string& command : {std::string("map m.tmx"), "zombies" + city,
                                     "sweep" + city + " --seeds 2 --vary kill_rate=1,2 -o out"}) {
    const Outcome outcome = run("jostle " + command);
    EXPECT_EQ(outcome.status, 0) << command;
    EXPECT_TRUE(outcome.err.starts_with("jostle: warning: m.tmx:2: tile id 3 ")) << outcome.err;
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
  }
}

}  // namespace
}  // namespace jostle
