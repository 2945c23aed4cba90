#include "apps/program.hpp"

namespace jostle {
namespace {

const std::string kHeader = "src,dst,normal_x,normal_y,depth,side\n";

class Pairs : public ProgramTest {
 protected:
  void SetUp() override {
    ProgramTest::SetUp();
    write("c.csv", "name,x,y,r\n007,0,0,1\n=A1,1.5,0,1\n\"c,d\",0,-1,0.5\nfar,3.5,0,1\n");
  }

  // 300 circles at one point, whose pairs overflow any pipe or buffer.
  void write_heap() const {
    std::string table = "x,y,r\n";
    for (int i = 0; i < 300; ++i) table += "0,0,1\n";
    write("heap.csv", table);
  }
};

TEST_F(Pairs, ListsOverlapsInOrderOnEitherIndex) {
  const std::string expected = kHeader + "1,2,1,0,0.5,right\n1,3,0,-1,0.5,top\n";
  EXPECT_EQ(output_of("jostle pairs c.csv"), expected);
  EXPECT_EQ(output_of("jostle pairs c.csv --index quadtree --threads 1"), expected);
  EXPECT_EQ(output_of("cat c.csv | jostle pairs -"), expected);
  EXPECT_EQ(output_of("jostle pairs --x 2 --y 3 --radius-column 4 < c.csv"), expected);
  EXPECT_EQ(output_of("jostle pairs c.csv -o out.csv"), "");
  EXPECT_EQ(read("out.csv"), expected);
}

// Enough pairs to be found in several batches. Rows are 1 apart on a line, in a scattered order.
class SlowPairs : public Pairs {};
TEST_F(SlowPairs, AHeapComesOutWholeAndInOrder) {
  const std::string rows =
      "awk 'BEGIN { for (i = 0; i < 4000; i++) print i * 7 % 4000, 0, 0.5, 0.5 }' | jostle pairs ";
  const std::string count_in_order =
      " | awk -F, 'NR > 1 && $1 < $2 && (key = $1 * 1e4 + $2) > last { n++; last = key } END { print n, NR "
      "}'";
  // 1300 * 4000 - 1300 * 1301 / 2 pairs are at most 1300 apart.
  EXPECT_EQ(output_of(rows + "--x 1 --y 2 --within 1300" + count_in_order), "4354350 4354351\n");
  EXPECT_EQ(output_of(rows + "--box 1,2,3,4 --within 1300 --index quadtree" + count_in_order),
            "4354350 4354351\n");
}

TEST_F(Pairs, ACommentIsTheHeaderEvenIfColumnsAreChosenByNumber) {
  write("t.txt", "# frame x/m y/m\n# Source: camera 2 of 3\n7 0 0\n7 1 0\n");
  EXPECT_EQ(output_of("jostle pairs t.txt --x 2 --y 3 --by frame --radius 1 --count"), "1\n");
}

TEST_F(Pairs, YUpSwapsTopAndBottom) {
  EXPECT_EQ(output_of("jostle pairs c.csv --y-up"), kHeader + "1,2,1,0,0.5,right\n1,3,0,-1,0.5,bottom\n");
}

TEST_F(Pairs, IdsComeOutAsTheyWentInButNotAsFormulas) {
  EXPECT_EQ(output_of("jostle pairs c.csv --id name"),
            kHeader + "007,'=A1,1,0,0.5,right\n007,\"c,d\",0,-1,0.5,top\n");
}

TEST_F(Pairs, WithinIncludesTouchingAndGivesGapsAsNegativeDepths) {
  EXPECT_EQ(output_of("jostle pairs c.csv --count"), "2\n");
  EXPECT_EQ(output_of("jostle pairs c.csv --within 0 --count"), "3\n");
  EXPECT_EQ(output_of("jostle pairs c.csv --radius 0.6 --count"), "1\n");
  write("points.csv", "x,y\n0,0\n0,5\n0,11\n");
  EXPECT_EQ(output_of("jostle pairs points.csv --within 5"), kHeader + "1,2,0,1,-5,bottom\n");
  EXPECT_TRUE(is_refused("jostle pairs points.csv", "points.csv: has no column r or radius"));
}

TEST_F(Pairs, ByPairsOnlyWithinAGroupAndSortsGroupsByValue) {
  write("t.csv", "frame,x,y\n10,0,0\n9,0,0\n10,1,0\n9,-1,0\n11,0,0\n");
  EXPECT_EQ(output_of("jostle pairs t.csv --by frame --radius 1"),
            "frame," + kHeader + "9,2,4,-1,0,1,left\n10,1,3,1,0,1,right\n");
}

TEST_F(Pairs, BoxesAreGivenByTheirCorner) {
  write("b.csv", "l,t,w,h\n0,0,4,4\n3,1,10,2\n0,4,1,1\n");
  EXPECT_EQ(output_of("jostle pairs b.csv --box l,t,w,h"), kHeader + "1,2,1,0,1,right\n");
  EXPECT_EQ(output_of("jostle pairs b.csv --box 1,2,3,4 --within 0 --count --index quadtree"), "2\n");
}

TEST_F(Pairs, PlotsInRedOnlyWhatIsPaired) {
  constexpr Pixel kRed{214, 48, 39};
  EXPECT_EQ(output_of("jostle pairs c.csv --count --plot p.png"), "2\n");
  EXPECT_GT(count_pixels("p.png", kRed), 100);
  EXPECT_EQ(output_of("jostle pairs c.csv --count --radius 0.1 --plot p.png"), "0\n");
  EXPECT_EQ(count_pixels("p.png", kRed), 0);
}

TEST_F(Pairs, EmptyCellsAreAnErrorUnlessSkipped) {
  write("e.csv", "x,y,r\n0,0,1\n,0,1\n1,0,1\n");
  EXPECT_TRUE(is_refused("jostle pairs e.csv", "e.csv:3: column \"x\" is empty"));
  const Outcome outcome = run("jostle pairs e.csv --skip-empty");
  EXPECT_EQ(outcome.out, kHeader + "1,3,1,0,1,right\n");
  EXPECT_EQ(outcome.err, "jostle: e.csv: skipped 1 of 3 rows for an empty cell\n");
}

TEST_F(Pairs, AnAmbiguousNumberNamesTheOptionThatSettlesIt) {
  write("a.csv", "x;y;r\n0;0;1\n1,500;0;1\n");
  EXPECT_TRUE(is_refused("jostle pairs a.csv", "give --decimal-mark"));
  EXPECT_EQ(output_of("jostle pairs a.csv --count --decimal-mark comma"), "1\n");
  EXPECT_EQ(output_of("jostle pairs a.csv --count --decimal-mark point --delimiter ';'"), "0\n");
}

TEST_F(Pairs, BadInputLeavesNoOutput) {
  write("bad.csv", "x,y,r\n0,0,1\n1,0,-1\n");
  EXPECT_TRUE(
      is_refused("jostle pairs bad.csv -o out.csv", "bad.csv:3: column \"r\" is \"-1\", but must be"));
  EXPECT_TRUE(is_refused("jostle pairs absent.csv -o out.csv", "absent.csv: cannot be read"));
  EXPECT_TRUE(is_refused("jostle pairs c.csv --x lon -o out.csv", "c.csv:1: there is no column \"lon\""));
  EXPECT_TRUE(is_refused("jostle pairs c.csv --x name -o out.csv", "c.csv:3: column \"name\" is \"=A1\""));
  EXPECT_TRUE(is_refused("jostle pairs c.csv -o out.csv --plot no/p.png", "no/p.png: cannot be written"));
  EXPECT_EQ(output_of("ls -A"), "bad.csv\nc.csv\n");
}

TEST_F(Pairs, RowsAboveTheHeaderAreNotDropped) {
  write("joined.csv", "0,0,1\n1,0,1\nx,y,r\n5,5,1\n");
  EXPECT_TRUE(is_refused("jostle pairs joined.csv", "joined.csv:1: this row is above the header on line 3"));
  write("titled.csv", "run,7,2024\nx,y,r\n0,0,1\n1,0,1\n");
  EXPECT_EQ(output_of("jostle pairs titled.csv --count"), "1\n");
}

TEST_F(Pairs, AFailedWriteKeepsTheOldFile) {
  write_heap();
  write("out.csv", "old");
  EXPECT_TRUE(is_refused("ulimit -f 8; jostle pairs heap.csv -o out.csv", "out.csv: cannot be written"));
  EXPECT_EQ(read("out.csv"), "old");
  EXPECT_EQ(output_of("ls -A"), "c.csv\nheap.csv\nout.csv\n");
  EXPECT_TRUE(
      is_refused("ulimit -f 8; jostle pairs heap.csv > big.csv", "standard output: cannot be written"));
}

TEST_F(Pairs, ThePlotAndThePairsCannotShareAPlace) {
  EXPECT_TRUE(is_refused("jostle pairs c.csv -o p.png --plot ./p.png", "both the plot and the pairs"));
  EXPECT_TRUE(is_refused("jostle pairs c.csv --plot -", "both the plot and the pairs"));
  EXPECT_EQ(output_of("ls -A"), "c.csv\n");
}

TEST_F(Pairs, AnInterruptionLeavesNoDraft) {
  // Opening the pipe waits until the program has opened it too, which follows the draft. The plot is larger
  // than a pipe holds, so the program cannot finish.
  const Outcome outcome =
      run("mkfifo pipe; seq 5000 | awk '{ print 1000 * rand(), 1000 * rand() }' > many; '" JOSTLE_PROGRAM
          "' pairs many --x 1 --y 2 --radius 5 -o out.csv --plot pipe & exec 3< pipe; kill $!; wait $!");
  EXPECT_EQ(outcome.status, 143);
  EXPECT_EQ(output_of("ls -A"), "c.csv\nmany\npipe\n");
}

TEST_F(Pairs, AClosedPipeEndsItQuietly) {
  write_heap();
  EXPECT_EQ(output_of("(jostle pairs heap.csv --plot p.png; echo $? > status) | head -n 1"), kHeader);
  EXPECT_EQ(read("status"), "0\n");
  EXPECT_TRUE(std::filesystem::exists(path("p.png")));
}

TEST_F(Pairs, WritesThroughLinksAndPipesWithoutReplacingThem) {
  write("real", "old");
  EXPECT_EQ(output_of("ln -s real link && jostle pairs c.csv --count -o link && cat real"), "2\n");
  EXPECT_EQ(output_of("mkfifo pipe; cat pipe & jostle pairs c.csv --count -o pipe; wait"), "2\n");
}

TEST_F(ProgramTest, ExplainsItself) {
  EXPECT_TRUE(output_of("jostle --version").starts_with("jostle 0."));
  EXPECT_NE(output_of("jostle --help").find("Examples:\n  jostle pairs"), std::string::npos);
  EXPECT_NE(output_of("jostle zombies --help").find("Examples:\n  jostle zombies"), std::string::npos);
}

TEST_F(ProgramTest, UsageErrorsAreOneLine) {
  EXPECT_TRUE(is_refused("jostle", "a command is needed"));
  EXPECT_TRUE(is_refused("jostle pears", "pears"));
  EXPECT_TRUE(is_refused("jostle pairs --radius nan", "--radius is \"nan\""));
  EXPECT_TRUE(is_refused("jostle pairs --radius 1 --radius-column r", "excludes"));
  EXPECT_TRUE(is_refused("jostle pairs --box a,b,c", "four columns"));
  EXPECT_TRUE(is_refused("jostle pairs --index tree", "grid or quadtree"));
  EXPECT_TRUE(is_refused("jostle zombies --humans -5", "humans is -5, but must be a whole number"));
  EXPECT_TRUE(is_refused("jostle zombies --size 100", "--size is \"100\""));
}

// The counts are those of SciPy's cKDTree.query_pairs.
TEST_F(OutsideDataTest, PairCountsMatchScipy) {
  for (const std::string index : {" --index grid", " --index quadtree"}) {
    const std::string zip =
        "jostle pairs \"$data\"/tables/us_zipcodes.csv --x longitude --y latitude" + index;
    const std::string crowd =
        "jostle pairs \"$data\"/tables/juelich_bottleneck_040_c_56_h-.txt --radius 0.2" + index;
    for (const auto& [within, count] : {std::pair("0.05", "333454\n"), std::pair("0", "263769\n")}) {
      const Outcome outcome = run(zip + " --count --within " + within);
      EXPECT_EQ(outcome.status, 0);
      EXPECT_EQ(outcome.out, count);
      EXPECT_TRUE(outcome.err.ends_with("give --lon-lat to measure in metres on the Earth\n")) << outcome.err;
    }
    EXPECT_EQ(output_of(crowd + " --x 3 --y 4 --by 2 --count"), "44781\n");
    EXPECT_EQ(output_of(crowd + " --by frame | grep -c -v src"), "44781\n");
  }
}

}  // namespace
}  // namespace jostle
