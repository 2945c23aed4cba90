#include "outbreak/fixtures.hpp"

#include <cmath>
#include <numeric>

namespace jostle::outbreak {
namespace {

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

TEST(Fights, TheRatesDecideWhoWins) {
  const auto outcome = [](double bite_rate, double kill_rate) {
    Scenario scenario = field(10, 30, 5);
    scenario.steps = 2000;
    scenario.bite_rate = bite_rate;
    scenario.kill_rate = kill_rate;
    return finished(scenario).counts();
  };
  EXPECT_EQ(outcome(3, 0), (Counts{0, 35, 0}));
  EXPECT_EQ(outcome(0, 3), (Counts{30, 0, 5}));
  EXPECT_EQ(outcome(0, 0), (Counts{30, 5, 0}));
}

// Two in a corridor just long enough for them touch from the start, so a bite comes after 1 / rate on
// average.
TEST(Fights, LastAsLongAtAnyTimeStep) {
  constexpr int kRuns = 400;
  for (const double time_step : {0.02, 0.5}) {
    Scenario scenario{.humans = 1, .zombies = 1, .time_step = time_step, .bite_rate = 4, .kill_rate = 0};
    scenario.human.sight = scenario.human.walk_speed = 0;
    scenario.reaction_time = time_step;
    std::vector<double> times;
    for (scenario.seed = 0; scenario.seed < kRuns; ++scenario.seed) {
      Simulation simulation(scenario, city_of({".."}, 0.6007), {.threads = 1});
      simulation.run();
      times.push_back(simulation.infections().front().time);
    }
    EXPECT_NEAR(mean_of(times), 0.25, 3.5 * 0.25 / std::sqrt(kRuns)) << time_step;
  }
}

TEST(Fights, TheBittenTurnAfterTheIncubationAndOnlyThenBite) {
  Scenario scenario = field(15, 100, 3);
  scenario.incubation = 2;
  const Simulation simulation = finished(scenario);
  const std::span<const Infection> bites = simulation.infections();
  ASSERT_EQ(bites.size(), 100U);
  EXPECT_TRUE(std::ranges::is_sorted(bites, {}, &Infection::time));
  for (const Infection& bite : bites) {
    const auto own = std::ranges::find(bites, bite.zombie, &Infection::human);
    EXPECT_GE(bite.time, own == bites.end() ? 0 : own->time + 2);
  }
  for (std::size_t step = 0; step < simulation.history().size(); ++step) {
    const auto bitten_by = [&](double time) {
      return static_cast<std::size_t>(
          std::ranges::count_if(bites, [&](const Infection& b) { return b.time <= time; }));
    };
    const double now = static_cast<double>(step) * scenario.time_step;
    ASSERT_EQ(simulation.history()[step].humans, 100 - bitten_by(now - 2));
    ASSERT_EQ(simulation.history()[step].bitten, bitten_by(now) - bitten_by(now - 2));
  }
}

// The SZR model of Alemi, Bierbaum, Myers and Sethna: from one zombie, an outbreak dies out with probability
// alpha, and otherwise leaves a number of zombies whose mean and deviation are known exactly.
void expect_szr(double alpha, double time_step, int runs) {
  const double mean = alpha == 0.3 ? 140.86 : 83.00;
  const double deviation = alpha == 0.3 ? 8.7 : 13.4;
  Scenario scenario = field(20, 199, 1);
  scenario.time_step = time_step;
  scenario.kill_rate = alpha * scenario.bite_rate;
  std::vector<double> winners;
  for (int run = 0; run < runs; ++run, ++scenario.seed) {
    const Simulation simulation = finished(scenario);
    ASSERT_TRUE(simulation.is_decided());
    if (simulation.counts().humans == 0) winners.push_back(static_cast<double>(simulation.counts().zombies));
  }
  const auto wins = static_cast<double>(winners.size());
  EXPECT_NEAR(1 - wins / runs, alpha, 3.5 * std::sqrt(alpha * (1 - alpha) / runs));
  EXPECT_NEAR(mean_of(winners), mean, 3.5 * deviation / std::sqrt(wins));
}

TEST(Fights, FollowTheSzrModel) { expect_szr(0.3, 0.1, 60); }

TEST(SlowFights, FollowTheSzrModelCloselyAtTwoTimeSteps) {
  for (const double alpha : {0.3, 0.6}) {
    for (const double time_step : {0.025, 0.1}) expect_szr(alpha, time_step, 500);
  }
}

}  // namespace
}  // namespace jostle::outbreak
