#include "apps/program.hpp"

namespace jostle {
namespace {

using StudyCommands = ProgramTest;

TEST_F(StudyCommands, ATableGivesTheStartAndTrajectoriesFollowIt) {
  write("people.csv", "X (m);Y (m);State\n1,5;2;human\n3;3;destroyed\n8;7,25;Zombie\n4;5;immune\n");
  const std::string outcome = output_of(
      "jostle zombies --size 9x9 --set starts=people.csv --set trajectory_every=4 --steps 9 --json --out o");
  EXPECT_TRUE(read("o/trajectories.txt")
                  .starts_with("# framerate: 5 fps\n# id\tframe\tx/m\ty/m\tstate\n"
                               "1\t0\t1.5\t2\thuman\n2\t0\t8\t7.25\tzombie\n3\t0\t4\t5\thuman\n1\t1\t"));
  EXPECT_EQ(output_of("jostle pairs o/trajectories.txt --by frame --within 99 --count"), "9\n");
  EXPECT_TRUE(
      read("o/counts.csv").starts_with("step,time,humans,zombies,destroyed,bitten,immune\n0,0,2,1,0,0,1\n"));
  EXPECT_EQ(output_of("cd o && jostle zombies scenario.toml --json"), outcome);
  EXPECT_TRUE(is_refused("jostle zombies --size 9x9 --set starts=o/agents.csv --out o --force",
                         "is the table of starts, but results take that name"));
}

TEST_F(StudyCommands, ABadStartIsNamedByItsLine) {
  write("a.map", "type octile\nheight 1\nwidth 3\nmap\n.@.\n");
  const auto refuses = [&](const std::string& table, const std::string& words) {
    write("t.csv", table);
    return is_refused("jostle zombies --map a.map --set starts=t.csv", words);
  };
  EXPECT_TRUE(refuses("x,y\n0.5,0.5\n1.5,0.5\n",
                      R"(t.csv:3: column "x" is "1.5", and that row's place is in a wall)"));
  EXPECT_TRUE(refuses("x,y\n0.5,9\n", "off the map"));
  EXPECT_TRUE(refuses("x,y\n0.5,NA\n", R"(column "y" is "NA", but must be a number)"));
  EXPECT_TRUE(refuses("x,y,state\n0.5,0.5,ghost\n", "must be human, immune or zombie"));
  EXPECT_TRUE(refuses("lon,lat\n9,53\n", "the map has no place on the Earth"));
}

}  // namespace
}  // namespace jostle
