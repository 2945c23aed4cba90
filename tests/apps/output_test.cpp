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
  EXPECT_TRUE(is_refused("jostle pairs -o c.csv < c.csv", "c.csv: the pairs would replace the table"));
  EXPECT_TRUE(is_refused("jostle pairs --png c.csv < c.csv", "c.csv: the plot would replace the table"));
  EXPECT_TRUE(is_refused("mkdir o; cp m.map o/city.map; jostle zombies --map o/city.map -o o --force",
                         "is the map, but results take that name"));
  EXPECT_EQ(read("o/city.map"), read("m.map"));
}

TEST_F(Outputs, NeverReplaceTheUsersScenario) {
  const std::string mine = "humans = 9  # Mine\nsteps = 1\n";
  write("scenario.toml", mine);
  for (const std::string command : {"zombies", "sweep"}) {
    for (const char* force : {"", " --force"}) {
      EXPECT_TRUE(is_refused("jostle " + command + " scenario.toml -o . --humans 5" + force,
                             "scenario.toml: is the scenario, but results take that name"));
    }
  }
  EXPECT_EQ(read("scenario.toml"), mine);
  EXPECT_NE(output_of(kZombies + "-o z; jostle zombies z/scenario.toml -o z --force --seed 2"), "");
  EXPECT_NE(output_of(kSweep + "-o s; jostle sweep s/scenario.toml -o s --force --seeds 1"), "");
}

TEST_F(Outputs, AnOpenFileIsAddedTo) {
  EXPECT_EQ(
      output_of("echo first > log; count='jostle pairs c.csv --count -o'; $count /dev/stdout >> log; "
                "$count /dev/fd/1 >> log; $count /dev/stderr 2>> log; $count /dev/fd/3 3>> log; cat log"),
      "first\n1\n1\n1\n1\n");
}

TEST_F(Outputs, EvenForceSparesTheOtherCommandsResults) {
  ASSERT_NE(output_of(kZombies + "--out z; " + kSweep + "--out s; cp -r z z0; cp -r s s0"), "");
  EXPECT_TRUE(is_refused(kSweep + "--out z --force", "z: holds a single run"));
  EXPECT_TRUE(is_refused(kZombies + "--out s --force", "s: holds a sweep"));
  EXPECT_EQ(output_of("diff -r z z0; diff -r s s0"), "");
}

TEST_F(Outputs, ForceRemovesAnOutdatedMapUnlessItWasChanged) {
  const std::string field = "jostle zombies --size 9x9 --humans 9 --steps 1 --force --out ";
  ASSERT_NE(output_of(kZombies + "--out o; cp -r o changed; cp o/city.map o/mine.map; " + field + 'o'), "");
  EXPECT_EQ(output_of("ls o | grep map"), "mine.map\n");
  const Outcome outcome = run("echo >> changed/city.map; " + field + "changed");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err,
            "jostle: changed/city.map: is from an earlier run, but is kept because it has been changed\n");
  EXPECT_EQ(output_of("ls changed | grep map"), "city.map\n");
}

TEST_F(Outputs, ForceKeepsAResultThatIsNowTheMap) {
  const std::string sweep = "jostle sweep --cell-size 9 --humans 9 --steps 1 --seeds 1 --out o --force ";
  ASSERT_NE(output_of(sweep + "--map m.map"), "");
  EXPECT_NE(output_of(sweep + "--vary map=o/city.map,field"), "");
  EXPECT_EQ(output_of("ls o | grep city"), "city.map\n");
}

TEST_F(Outputs, TheUsersOwnMapNeverBecomesAResult) {
  const std::string small = " --humans 9 --steps 1 -o . ";
  const std::string zombies = "jostle zombies" + small;
  const std::string sweep = "jostle sweep --seeds 1" + small;
  const std::string on_map = "--map city.map --cell-size 9 ";
  for (const std::string& commands :
       {zombies + on_map + "--force; jostle zombies --resume .; " + zombies + "--size 9x9 --force",
        sweep + on_map + "--force; " + sweep + on_map + "; " + sweep + "--size 9x9 --force"}) {
    for (const std::string map : {"type octile\nheight 1\nwidth 3\nmap\n..@\n",
                                  "type octile\r\nheight 1\r\nwidth 3\r\nmap\r\n..@\r\n"}) {
      write("city.map", map);
      EXPECT_NE(output_of("rm -f checkpoint.bin report.html; " + commands), "");
      EXPECT_EQ(read("city.map"), map) << commands;
    }
  }
}

TEST_F(Outputs, ResumingReplacesAChangedFileOnlyIfForced) {
  ASSERT_NE(output_of(kZombies + "--out z"), "");
  for (const std::string name : {"scenario.toml", "agents.csv", "city.map"}) {
    const std::string file = "z/" + name;
    const std::string result = read(file);
    write(file, "mine");
    EXPECT_TRUE(is_refused("jostle zombies --resume z", file + ": would be replaced"));
    EXPECT_EQ(read(file), "mine");
    EXPECT_NE(output_of("jostle zombies --resume z --force"), "");
    EXPECT_EQ(read(file), result);
  }
  write("z/report.html", "mine");
  EXPECT_TRUE(is_refused("jostle zombies --resume z", "give --force"));
  EXPECT_EQ(read("z/report.html"), "mine");
  // With the report gone, nothing shows that the map is not the user's.
  EXPECT_NE(output_of("jostle zombies --resume z --force"), "");
  EXPECT_NE(read("z/report.html").find(" agents.csv/"), std::string::npos);
  EXPECT_EQ(read("z/report.html").find(" city.map/"), std::string::npos);
}

TEST_F(Outputs, ContinuingASweepReplacesNoChangedFile) {
  ASSERT_NE(output_of(kSweep + "--out s"), "");
  for (const std::string file : {"s/scenario.toml", "s/summary.csv", "s/outcome.svg"}) {
    const std::string result = read(file);
    write(file, result + "# Mine\n");
    EXPECT_TRUE(is_refused(kSweep + "--out s", file + ": would be replaced"));
    EXPECT_EQ(read(file), result + "# Mine\n");
    write(file, result);
  }
  // As a killed sweep leaves it.
  EXPECT_TRUE(
      output_of("rm s/*.html s/*.svg s/summary.csv; " + kSweep + "--out s").starts_with("Did 0 of 2"));
}

TEST_F(Outputs, FlagsAndColumnsHaveOneMeaning) {
  EXPECT_TRUE(is_refused("jostle pairs c.csv --output o.csv", "--output"));
  EXPECT_TRUE(is_refused("jostle map m.tmx --plot -", "-: cannot take both the plot and the summary"));
  EXPECT_TRUE(output_of("echo 0,0,1 | jostle pairs --x 1 --y 2 --by 3 --radius 1").starts_with("by,src,"));
  write("s.csv", "src,x,y\n1,0,0\n");
  EXPECT_TRUE(output_of("jostle pairs s.csv --by src --radius 1").starts_with("by,src,"));
  const std::string help = output_of("jostle sweep --help");
  EXPECT_NE(help.find("(required)"), std::string::npos);
  EXPECT_NE(help.find("Runs at a time"), std::string::npos);
}

TEST_F(Outputs, SolidNamesTheWallsOfARunOrASweep) {
  const std::string options = " --map m.tmx --cell-size 9 --humans 9 --steps 1 --solid ";
  EXPECT_NE(output_of("jostle zombies --print-scenario" + options + "a,b --solid c").find(R"(["a,b", "c"])"),
            std::string::npos);
  EXPECT_TRUE(is_refused("jostle zombies" + options + "Floor", R"(no layer "Floor")"));
  EXPECT_NE(output_of("jostle sweep --seeds 1 -o s" + options + "Walls"), "");
  EXPECT_NE(read("s/scenario.toml").find(R"(["Walls"])"), std::string::npos);
}

TEST_F(Outputs, ABadDropIsBlamedOnItsSource) {
  write("d.toml", "drops = [[1, -5, 5, 2]]");
  EXPECT_TRUE(is_refused(kZombies + "d.toml", "jostle: d.toml: a drop's position"));
  EXPECT_TRUE(is_refused(kSweep + "d.toml -o s", "jostle: d.toml: a drop's position"));
  EXPECT_TRUE(is_refused(kZombies + "d.toml --set drops=[[1,-6,5,2]]", "jostle: a drop's position"));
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

class NamedFormat : public ProgramTest {
 protected:
  void SetUp() override {
    ProgramTest::SetUp();
    write("t.csv", "f,id,x,y,r\n7,\"a,\tb\",0,0,1\n7,c,1.5,0,1\n");
    write("m.tmx", R"(<map width="1" height="1" tilewidth="8" tileheight="8">
      <objectgroup name="Walls"><object width="4" height="4"/></objectgroup></map>)");
  }
};

TEST_F(NamedFormat, AGzNameGetsGzip) {
  std::string heap = "x,y,r\n";
  for (int i = 0; i < 200; ++i) heap += std::to_string(i % 17) + ',' + std::to_string(i) + ",200\n";
  write("heap.csv", heap);
  const std::string pairs = output_of("jostle pairs heap.csv");
  EXPECT_GT(pairs.size(), 500'000U);
  EXPECT_TRUE(output_of("jostle pairs heap.csv -o o.CSV.GZ && gzip -dc <o.CSV.GZ") == pairs);
  EXPECT_LT(read("o.CSV.GZ").size(), pairs.size() / 2);
  EXPECT_EQ(output_of("jostle pairs t.csv --count -o n.gz && gzip -dc n.gz"), "1\n");
  EXPECT_NE(output_of("jostle map m.tmx --plot p.png.gz && gzip -d p.png.gz"), "");
  EXPECT_GT(count_pixels("p.png", {255, 255, 255}), 0);
}

TEST_F(NamedFormat, ATsvNameGetsTabs) {
  const std::string table =
      "f\tsrc\tdst\tnormal_x\tnormal_y\tdepth\tside\n7\t\"a,\tb\"\tc\t1\t0\t0.5\tright\n";
  EXPECT_EQ(output_of("jostle pairs t.csv --id id --by f -o o.tsv && cat o.tsv"), table);
  EXPECT_EQ(output_of("jostle pairs t.csv --id id --by f -o o.tsv.gz && gzip -dc o.tsv.gz"), table);
}

TEST_F(NamedFormat, ANameThatPromisesNothingElseIsTaken) {
  const std::string pairs = output_of("jostle pairs t.csv");
  for (const std::string name : {"o", "o.txt", "o.dat", "o.0.5", "o.json.csv", "o.par", ".zip"})
    EXPECT_EQ(output_of("jostle pairs t.csv -o " + name + " && cat " + name), pairs) << name;
  EXPECT_EQ(output_of("jostle pairs t.csv --count -o n.json --plot picture && cat n.json"), "1\n");
  EXPECT_GT(count_pixels("picture", {255, 255, 255}), 0);
  for (const char* folder : {"run.1", "run.csv/", "run.csv --force"})
    EXPECT_NE(output_of(std::string("jostle zombies --size 9x9 --humans 5 --steps 1 -o ") + folder), "");
}

TEST_F(NamedFormat, AnotherFormatIsRefusedAndNothingIsWritten) {
  for (const std::string name :
       {"o.parquet", "o.XLSX", "o.json", "o.png", "o.csv.xz", "o.csv.zst", "o.tar.gz"})
    EXPECT_TRUE(is_refused("jostle pairs t.csv --plot p.png -o " + name,
                           name + ": the pairs cannot be written as ."));
  EXPECT_TRUE(is_refused("jostle pairs t.csv --count -o n.npy", "the count cannot be written as .npy"));
  EXPECT_TRUE(is_refused("jostle pairs t.csv -o o.csv --plot p.svg", "as .svg; end the name in .png"));
  EXPECT_TRUE(is_refused("jostle map m.tmx --png p.jpg", "p.jpg: the plot cannot be written as .jpg"));
  EXPECT_TRUE(is_refused("jostle zombies --size 9x9 --humans 5 -o o.zip", "are a folder, not a .zip file"));
  EXPECT_TRUE(is_refused("jostle sweep --size 9x9 --humans 5 -o o.csv.gz", "are a folder, not a .gz file"));
  EXPECT_EQ(output_of("ls -A"), "m.tmx\nt.csv\n");
}

}  // namespace
}  // namespace jostle
