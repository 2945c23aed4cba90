#include "apps/program.hpp"

namespace jostle {
namespace {

const std::string kZombies = "jostle zombies --map m.map --cell-size 9 --humans 9 --steps 2 ";
const std::string kSweep = "jostle sweep --size 9x9 --humans 9 --steps 2 --seeds 2 ";

class Outputs : public ProgramTest {
 protected:
  void SetUp() override {
    ProgramTest::SetUp();
    write("c.csv", "x,y,r\n0,0,1\n1,0,1\n");
    write("m.map", "height 1\nwidth 3\nmap\n..T\n");
    write("m.tmx",
          "<map width='2' height='2' tilewidth='9' tileheight='9'><objectgroup name='Walls'><object "
          "width='5' height='5'/></objectgroup></map>");
  }

  static std::vector<std::string> commands() {
    return {"jostle --help",
            "jostle pairs c.csv",
            "jostle pairs c.csv --count",
            "jostle map m.tmx",
            "jostle zombies --print-scenario",
            kZombies + "--json",
            kSweep + "--out s"};
  }
};

TEST_F(Outputs, EveryCommandReportsAFullDisk) {
  if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "there is no /dev/full";
  for (const std::string& command : commands()) {
    EXPECT_TRUE(is_refused(command + " >/dev/full", "standard output: cannot be written: No space"))
        << command;
  }
  EXPECT_TRUE(is_refused("jostle pairs c.csv --plot p.png -o /dev/full", "/dev/full: cannot be written"));
  EXPECT_TRUE(is_refused("jostle map m.tmx --plot p.png >/dev/full", "cannot be written"));
  EXPECT_TRUE(is_refused("ulimit -f 1; jostle map m.tmx --png p.png", "p.png: cannot be written"));
  EXPECT_EQ(output_of("ls -A"), "c.csv\nm.map\nm.tmx\ns\n");
  EXPECT_EQ(output_of("echo ,1,1 >> c.csv; jostle pairs c.csv --count --skip-empty 2>/dev/full"), "1\n");
}

TEST_F(Outputs, EveryCommandEndsQuietlyAtAClosedPipe) {
  for (const std::string& command : commands()) {
    // Descriptor 4 writes to a pipe whose only reader has been closed.
    EXPECT_EQ(output_of("mkfifo p; exec 3<>p 4>p 3<&-; rm p; " + command + " >&4"), "");
  }
}

TEST_F(Outputs, NeverReplaceTheInput) {
  EXPECT_TRUE(is_refused("jostle pairs c.csv --out ./c.csv", "would replace the table"));
  EXPECT_TRUE(is_refused("mkdir o; cp m.map o/city.map; jostle zombies --map o/city.map -o o --force",
                         "is the map, but results take that name"));
  EXPECT_EQ(read("o/city.map"), read("m.map"));
}

TEST_F(Outputs, ForceRemovesTheOtherCommandsResults) {
  ASSERT_NE(output_of(kZombies + "--out o; " + kZombies + "--out z; " + kSweep + "--out s"), "");
  EXPECT_NE(output_of(kSweep + "--out o --force"), "");
  EXPECT_EQ(output_of("diff -r o s"), "");
  EXPECT_NE(output_of(kZombies + "--out o --force"), "");
  EXPECT_EQ(output_of("diff -r o z"), "");
}

TEST_F(Outputs, ForceKeepsWhatSomeoneHasChangedOrPutThere) {
  ASSERT_NE(output_of(kSweep +
                      "--out o; echo note >> o/runs.csv; cp m.map o/city.map; cp o/summary.csv o/mine.csv"),
            "");
  const Outcome outcome = run("jostle zombies --size 9x9 --humans 9 --steps 1 --out o --force");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err,
            "jostle: o/runs.csv: is from an earlier run, but is kept because it has been changed\n");
  EXPECT_EQ(output_of("ls o | grep -E 'runs|map|mine|summary|svg'"), "city.map\nmine.csv\nruns.csv\n");
}

TEST_F(Outputs, ForceKeepsAResultThatIsNowTheMap) {
  ASSERT_NE(output_of(kZombies + "--out o"), "");
  EXPECT_NE(output_of("jostle sweep --vary map=o/city.map,field --cell-size 9 --humans 9 --steps 1 --seeds 1 "
                      "--out o --force"),
            "");
  EXPECT_EQ(output_of("ls o | grep city"), "city.map\n");
}

TEST_F(Outputs, NamesAndValuesBecomeNeitherMarkupNorFormulas) {
  const std::string map = "=<script>.map";
  write(map, read("m.map"));
  ASSERT_NE(output_of("jostle zombies --cell-size 9 --humans 9 --steps 1 --out z --map '" + map + "'"), "");
  ASSERT_NE(output_of("jostle sweep --humans 9 --steps 1 --seeds 1 --out s --cell-size 9 --vary "
                      "'name=@<script>,+b' --vary 'map=field," +
                      map + "'"),
            "");
  for (const char* page : {"z/report.html", "s/report.html", "s/outcome.svg"}) {
    EXPECT_EQ(read(page).find("<script"), std::string::npos) << page;
    EXPECT_NE(read(page).find("&#60;script"), std::string::npos) << page;
  }
  for (const char* table : {"s/runs.csv", "s/summary.csv"}) {
    EXPECT_NE(read(table).find("\n'@<script>,'=<script>.map,"), std::string::npos) << table;
  }
  write("g.csv", "=g,x,y\n-a,0,0\n-a,1,0\n");
  EXPECT_TRUE(output_of("jostle pairs g.csv --by 1 --radius 1 | cut -d, -f1").starts_with("'=g\n'-a\n"));
}

}  // namespace
}  // namespace jostle
