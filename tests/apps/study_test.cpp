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

TEST_F(StudyCommands, ResultsRepeatWithoutTheTableOfStarts) {
  const std::string table = "x;y;state\n1,5;2;human\n8;7;zombie\n";
  write("people.csv", table);
  const std::string options = " --size 9x9 --set starts=people.csv.gz --steps 9 --out ";
  const std::string outcome = output_of("gzip people.csv && jostle zombies --json" + options + "o");
  EXPECT_EQ(run("jostle sweep --seeds 2" + options + "s").status, 0);
  EXPECT_EQ(output_of("rm people.csv.gz && mv o moved && jostle zombies moved/scenario.toml --json"),
            outcome);
  EXPECT_EQ(output_of("jostle zombies s/scenario.toml --json"), outcome);
  EXPECT_EQ(run("jostle zombies --resume moved --steps 12").status, 0);
  EXPECT_EQ(read("moved/starts.csv"), table);
  EXPECT_NE(output_of("jostle sweep s/scenario.toml --seeds 3 --out s").find("skipped 2"), std::string::npos);

  write("others.csv", "x,y\n1,1\n");
  EXPECT_TRUE(
      is_refused("jostle sweep s/scenario.toml --set starts=others.csv --out s", "another table of starts"));
  EXPECT_EQ(run("jostle zombies --size 9x9 --humans 3 --steps 1 --out moved --force").status, 0);
  EXPECT_FALSE(std::filesystem::exists(path("moved/starts.csv")));
}

TEST_F(StudyCommands, AUsersOwnTableOfStartsIsNeverReplacedOrRemoved) {
  const std::string table = "x,y\r\n1,1\r\n";
  write("starts.csv", table);
  write("others.csv", "x,y\n2,2\n");
  const std::string command = "jostle zombies --size 9x9 --humans 3 --zombies 1 --steps 1 --out . ";
  EXPECT_TRUE(is_refused(command + "--set starts=others.csv", "starts.csv: already exists"));
  EXPECT_EQ(run(command + "--set starts=starts.csv").status, 0);
  EXPECT_EQ(run("jostle zombies --resume . --steps 2").status, 0);
  EXPECT_EQ(run(command + "--force").status, 0);
  EXPECT_EQ(read("starts.csv"), table);
}

TEST_F(StudyCommands, ATownMayBePacked) {
  write("a.geojson", R"({"type": "Polygon", "coordinates": [[[9, 53], [9.001, 53], [9, 53.001], [9, 53]]]})");
  const std::string invasion = "jostle zombies --humans 20 --steps 3 --json --map ";
  for (const std::string name : {"a.geojson.gz", "b.json.gz", "C.GEOJSONL.GZ"}) {
    EXPECT_EQ(output_of("gzip <a.geojson >" + name), "");
    EXPECT_EQ(output_of("jostle map --json " + name), output_of("jostle map --json a.geojson"));
    EXPECT_EQ(output_of(invasion + name), output_of(invasion + "a.geojson"));
  }
  EXPECT_TRUE(is_refused("head -c 40 a.geojson.gz >cut.geojson.gz && jostle map cut.geojson.gz", "cut off"));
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
