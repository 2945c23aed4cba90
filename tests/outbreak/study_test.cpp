#include <jostle/outbreak/checkpoint.hpp>

#include "outbreak/fixtures.hpp"

#include <cmath>
#include <set>

namespace jostle::outbreak {
namespace {

TEST(Study, SpeedsHaveTheirMeanAndSpreadAndStayWithThePerson) {
  Scenario scenario = field(20'000, 2000, 0);
  scenario.human.speed_spread = 0.2;
  Simulation simulation(scenario, {.threads = 1});
  const auto speeds_later = [&] {
    for (int step = 0; step < 15; ++step) simulation.step();
    std::vector<double> speeds;
    for (const BodyId body : simulation.world().bodies())
      speeds.push_back(length(simulation.world().velocity(body)));
    return speeds;
  };
  const std::vector<double> first = speeds_later();
  const std::vector<double> second = speeds_later();
  double sum = 0;
  double squares = 0;
  int unchanged = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    sum += first[i];
    squares += (first[i] - 0.8) * (first[i] - 0.8);
    unchanged += std::abs(first[i] - second[i]) < 0.01 ? 1 : 0;
  }
  // The margins are three standard errors.
  EXPECT_NEAR(sum / 2000, 0.8, 0.011);
  EXPECT_NEAR(std::sqrt(squares / 2000), 0.16, 0.008);
  EXPECT_GT(unchanged, 1980);
}

TEST(Study, RecoveryAndWaningFollowTheirExponentials) {
  Scenario scenario = field(200, 0, 3000);
  scenario.time_step = 0.25;
  scenario.bite_rate = scenario.kill_rate = scenario.zombie.walk_speed = 0;
  scenario.recovery_rate = 0.8;
  EXPECT_NEAR(static_cast<double>(after(5, Simulation(scenario)).counts().zombies), 3000 * std::exp(-1.0),
              80);
  scenario.humans = 4000;
  scenario.zombies = 1;
  scenario.recovery_rate = 0;
  scenario.immune_share = 0.75;
  scenario.waning_rate = 0.8;
  const Simulation waned = after(5, Simulation(scenario));
  EXPECT_EQ(waned.history().front().immune, 3000U);
  EXPECT_NEAR(static_cast<double>(waned.counts().immune), 3000 * std::exp(-1.0), 80);
}

TEST(Study, TheImmuneAreNeverBittenAndEndTheRun) {
  Scenario scenario = field(10, 40, 10);
  scenario.kill_rate = 0;
  scenario.immune_share = 0.25;
  const Simulation simulation = after(2000, Simulation(scenario));
  EXPECT_TRUE(simulation.is_decided());
  EXPECT_EQ(simulation.counts(), (Counts{.humans = 10, .zombies = 40, .immune = 10}));
}

TEST(Study, HumansLeaveRoundWallsAndAFullShelterSendsThemOn) {
  Scenario scenario{.humans = 20, .zombies = 0};
  scenario.human.start = {{0, 0}, {0.4, 1}};
  set_setting(scenario, "exits", "[[0, 0, 2, 2, 5], [16, 0, 18, 2]]");
  const TileGridDef city = city_of({"....@....", "....@....", "....@....", "........."}, 2);
  const Simulation simulation = after(2000, Simulation(scenario, city));
  EXPECT_EQ(simulation.counts(), (Counts{.escaped = 20}));
  EXPECT_EQ(std::ranges::count_if(simulation.agents(), [](const Agent& one) { return one.position.x <= 2; }),
            5);
  // The way round the wall is over 15 m.
  EXPECT_GT(simulation.time(), 15 / scenario.human.walk_speed);
  EXPECT_TRUE(
      fails_with("[left, top, right, bottom]", [&] { set_setting(scenario, "exits", "[[2, 0, 1, 2]]"); }));
  scenario.exits = {{{{30, 0}, {32, 2}}}};
  EXPECT_TRUE(fails_with("must reach into the map", [&] { return Simulation(scenario, city); }));
}

TEST(Study, AnExitThatNobodyCanStandInIsRefused) {
  const auto start_with = [](Aabb area) {
    return Simulation({.humans = 3, .zombies = 0, .exits = {{area}}},
                      city_of({"....", ".@@.", ".@@.", "...."}, 2));
  };
  for (const Aabb area : {Aabb{{3, 3}, {5, 5}}, Aabb{{2, 2}, {6, 6}}, Aabb{{-5, 0}, {0.1, 8}}})
    EXPECT_TRUE(fails_with("nobody can stand there", [&] { return start_with(area); }));
  for (const Aabb area : {Aabb{{3, 3}, {5, 6.8}}, Aabb{{-5, 0}, {0.8, 8}}})
    EXPECT_EQ(after(2000, start_with(area)).counts().escaped, 3U);
}

TEST(Study, EverythingResumesBitForBit) {
  Scenario scenario = field(12, 120, 30);
  scenario.incubation = 0.5;
  scenario.recovery_rate = 0.5;
  scenario.waning_rate = 2;
  scenario.human.speed_spread = scenario.zombie.speed_spread = 0.3;
  scenario.exits = {{{{0, 0}, {1, 1}}, 2}, {{{11, 11}, {12, 12}}, 8}};
  scenario.trajectory_every = 7;
  const Simulation half = after(140, Simulation(scenario, {.threads = 1}));
  std::set<std::uint32_t> victims;
  for (const Infection& bite : half.infections()) victims.insert(bite.human);
  ASSERT_LT(victims.size(), half.infections().size()) << "someone must be bitten twice";
  ASSERT_GT(half.counts().escaped * half.counts().immune, 0U);

  const Simulation resumed = after(180, load_checkpoint(save_checkpoint(half), {.threads = 2}).simulation);
  const Simulation whole = after(180, Simulation(scenario, {.threads = 1}));
  expect_same_run(resumed, whole);
  EXPECT_TRUE(resumed.trajectories() == whole.trajectories() && resumed.scenario() == scenario);
}

}  // namespace
}  // namespace jostle::outbreak
