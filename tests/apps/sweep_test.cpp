#include "apps/program.hpp"
#include "apps/tables.hpp"

namespace jostle {
namespace {

using Sweep = ProgramTest;

std::string sweep(const std::string& options) {
  return "jostle sweep --size 9x9 --humans 20 --zombies 1 " + options;
}

TEST_F(Sweep, EachRowIsTheRunThatZombiesWouldMake) {
  ASSERT_EQ(run(sweep("--vary kill_rate=0.20,1 --vary humans=5,30 --seed 7 --seeds 3 --out o")).status, 0);
  const Lines rows = split(read("o/runs.csv"), '\n');
  ASSERT_EQ(rows.size(), 13U);
  EXPECT_EQ(
      rows[0],
      "kill_rate,initial_humans,seed,steps,humans,zombies,destroyed,duration,peak_zombies,peak_time,escaped");
  EXPECT_TRUE(rows[1].starts_with("0.2,5,7,"));
  for (const std::size_t row : {1, 6, 12}) {
    const Lines cells = split(rows[row], ',');
    const std::string single = output_of("jostle zombies o/scenario.toml --set kill_rate=" + cells[0] +
                                         " --humans " + cells[1] + " --seed " + cells[2]);
    EXPECT_TRUE(single.starts_with("After " + cells[3] + " steps: " + cells[4] + " humans, " + cells[5] +
                                   " zombies, " + cells[6] + " destroyed"))
        << single << rows[row];
  }
  EXPECT_NE(read("o/outcome.svg").find(">humans=30</text>"), std::string::npos);
  EXPECT_NE(read("o/report.html").find(read("o/outcome.svg")), std::string::npos);
}

// With Student's t at 2.7764 for five runs, and 3.1824 for four.
TEST_F(Sweep, SummarisesWithWilsonAndStudentIntervals) {
  ASSERT_EQ(run(sweep("--seeds 1 --out o")).status, 0);
  write("o/runs.csv",
        "seed,steps,humans,zombies,destroyed\n1,9,20,0,1\n2,9,0,10,11\n3,9,0,12,9\n4,9,0,14,7\n5,9,0,16,5\n");
  ASSERT_EQ(run(sweep("--seeds 5 --out o")).status, 0);
  const Lines cells = split(split(read("o/summary.csv"), '\n').at(1), ',');
  const std::vector<double> expected{5,     0.2,    0.0362, 0.6245, 4,      0,    15.106, 10.4,
                                     2.665, 18.135, 13,     8.891,  17.109, 0.45, 0.45,   0.45};
  // These rows are as release 0.1 wrote them, so they tell nothing of the peak.
  EXPECT_TRUE(read("o/summary.csv").ends_with(",0.45,,,,,,\n"));
  ASSERT_EQ(std::ranges::count_if(cells, [](const std::string& cell) { return !cell.empty(); }),
            std::ssize(expected));
  for (std::size_t i = 0; i < expected.size(); ++i) EXPECT_NEAR(std::stod(cells[i]), expected[i], 0.005) << i;
}

// The one zombie falls in most runs, and with so long an incubation nobody turns in time.
TEST_F(Sweep, AnOutbreakWithBittenHumansHasNotDiedOut) {
  const std::string settings = "--set incubation=1000 --set kill_rate=3 --steps 200 ";
  ASSERT_EQ(run(sweep(settings + "--seeds 8 --out o")).status, 0);
  int died_out = 0;
  int incubating = 0;
  for (int seed = 1; seed <= 8; ++seed) {
    ASSERT_EQ(run("jostle zombies o/scenario.toml --force --out one --seed " + std::to_string(seed)).status,
              0);
    const Lines last = split(split(read("one/counts.csv"), '\n').back(), ',');
    if (last.at(3) == "0") ++(last.at(5) == "0" ? died_out : incubating);
  }
  ASSERT_GT(died_out, 0);
  EXPECT_NE(read("o/outcome.svg").find("that they won: no data"), std::string::npos);
  ASSERT_GT(incubating, 0);
  EXPECT_EQ(std::stod(split(split(read("o/summary.csv"), '\n').at(1), ',').at(1)), died_out / 8.0);
  EXPECT_NE(read("o/report.html").find(std::to_string(8 - died_out) + " of 8 runs reached the step limit"),
            std::string::npos);
}

TEST_F(Sweep, RepeatsARunWhoseWallsWereVaried) {
  write("town.tmx", R"(<map width="8" height="8" tilewidth="10" tileheight="10">
    <objectgroup name="Houses"><object x="20" y="20" width="30" height="30"/></objectgroup>
    <objectgroup name="River"><object x="60" width="10" height="80"/></objectgroup></map>)");
  const std::string command =
      "jostle sweep --map town.tmx --humans 15 --zombies 2 --vary solid_layers=Houses,River --out o --seeds ";
  ASSERT_NE(output_of(command + "1"), "");
  const Lines rows = split(read("o/runs.csv"), '\n');
  for (const std::size_t row : {1, 2}) {
    const Lines cells = split(rows.at(row), ',');
    EXPECT_TRUE(
        output_of("jostle zombies o/scenario.toml --set solid_layers=" + cells[0])
            .starts_with("After " + cells[2] + " steps: " + cells[3] + " humans, " + cells[4] + " zombies"));
  }
  EXPECT_TRUE(output_of(command + "2").starts_with("Did 2 of 4 runs"));
}

TEST_F(Sweep, SkipsFinishedRunsAndEndsWithTheSameFiles) {
  const std::string values = "--vary 'zombie.start=[0,0,0.5,1],[0.5,0,1,1]' ";
  ASSERT_EQ(run(sweep(values + "--seeds 4 --threads 1 --out whole")).status, 0);
  ASSERT_EQ(run(sweep(values + "--seeds 2 --out parts") + "; truncate -s -2 parts/runs.csv").status, 0);
  EXPECT_TRUE(output_of(sweep(values + "--seeds 4 --threads 3 --out parts"))
                  .starts_with("Did 5 of 8 runs, and skipped 3"));
  EXPECT_EQ(output_of("diff -r whole parts"), "");
}

TEST_F(Sweep, StreamsItsRowsAndKeepsThemWhenStopped) {
  const Outcome stopped =
      run("'" JOSTLE_PROGRAM
          "' sweep --size 9x9 --humans 20 --seeds 1000000 --out o & "
          "until [ \"$(cat o/runs.csv | wc -l)\" -gt 3 ]; do sleep 0.01; done 2>/dev/null; "
          "jostle sweep --out o --force --humans 9; kill $!; wait $!");
  EXPECT_EQ(stopped.status, 143);
  EXPECT_NE(stopped.err.find("o: is in use by another run"), std::string::npos) << stopped.err;
  const std::string runs = std::to_string(split(read("o/runs.csv"), '\n').size() - 1);
  EXPECT_TRUE(stopped.out.starts_with("Did " + runs + " of")) << stopped.out;
  EXPECT_TRUE(split(read("o/summary.csv"), '\n').at(1).starts_with(runs + ','));
}

TEST_F(Sweep, TakesRanges) {
  ASSERT_EQ(run(sweep("--vary kill_rate=0.3:0:-0.1,2 --seeds 1 --steps 0 --out o")).status, 0);
  EXPECT_EQ(output_of("cut -d, -f1 o/runs.csv | xargs"), "kill_rate 0.3 0.2 0.1 0 2\n");
  for (const std::string range : {"0:1", "0:1:0", "1:0:1"})
    EXPECT_TRUE(is_refused(sweep("--out p --vary kill_rate=" + range), "must be FIRST:LAST:STEP"));
  EXPECT_TRUE(is_refused(sweep("--out p --vary kill_rate=0:1:1e-30"), "limit of 10000"));
}

TEST_F(Sweep, ReportsTheDurationAndThePeakOfTheSingleRun) {
  ASSERT_EQ(run(sweep("--set zombies=4 --set recovery_rate=0.2 --seeds 1 --out o") +
                " && jostle zombies o/scenario.toml --out one")
                .status,
            0);
  const Lines cells = split(split(read("o/runs.csv"), '\n').at(1), ',');
  EXPECT_EQ(output_of("tail -n 1 one/counts.csv | cut -d, -f2"), cells.at(5) + '\n');
  EXPECT_EQ(output_of("sort -s -t, -k4,4nr one/counts.csv | sed -n 1p | cut -d, -f2,4"),
            cells.at(7) + ',' + cells.at(6) + '\n');
  EXPECT_GT(std::stoi(cells.at(6)), 4);
}

TEST_F(Sweep, GoesOnFromAKilledSweepOfTheFirstRelease) {
  EXPECT_TRUE(output_of("mkdir o && cp '" JOSTLE_PROJECT_DIRECTORY
                        "'/tests/releases/0.1/stored/sweep/* o && rm o/[so]u* o/report.html && "
                        "jostle sweep --size 9x9 --humans 20 --zombies 2 --steps 40 --vary kill_rate=0.5,3 "
                        "--seeds 3 --out o")
                  .starts_with("Did 2 of 6"));
}

TEST_F(Sweep, NeverMixesTwoSweeps) {
  ASSERT_EQ(run(sweep("--vary kill_rate=1 --seeds 2 --out o") + "; cp -r o copy").status, 0);
  EXPECT_TRUE(is_refused(sweep("--vary kill_rate=1 --set bite_rate=9 --out o"), "with bite_rate=3, not 9"));
  EXPECT_TRUE(is_refused(sweep("--vary bite_rate=1 --out o"), "runs.csv:1: the columns are not"));
  EXPECT_EQ(output_of("diff -r o copy"), "");
  EXPECT_TRUE(output_of(sweep("--vary bite_rate=1 --seeds 1 --out o --force")).starts_with("Did 1 of 1"));
}

TEST_F(Sweep, RefusesABadPlanBeforeAnyRun) {
  EXPECT_TRUE(is_refused(sweep("--vary kill=1,2 --out o"), "did you mean \"kill_rate\""));
  EXPECT_TRUE(is_refused(sweep("--vary kill_rate=1,x --out o"), "kill_rate is \"x\""));
  EXPECT_TRUE(is_refused(sweep("--vary kill_rate=1,1.0 --out o"), "kill_rate=1 twice"));
  EXPECT_TRUE(
      is_refused(sweep("--vary humans=9,9000 --out o"), "with humans=9000: there are more people than fit"));
  EXPECT_TRUE(is_refused(sweep("--vary seed=1,2 --out o"), "--seeds"));
  EXPECT_TRUE(is_refused(sweep(""), "--out is required"));
  EXPECT_EQ(output_of("ls -A"), "");
}

TEST_F(Sweep, AFullDiskLeavesWholeRows) {
  EXPECT_TRUE(
      is_refused("ulimit -f 8; " + sweep("--steps 0 --seeds 5000 --out o"), "runs.csv: cannot be written"));
  EXPECT_TRUE(read("o/runs.csv").ends_with(",0,20,1,0,0,1,0,0\n"));
}

}  // namespace
}  // namespace jostle
