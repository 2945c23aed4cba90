#include <jostle/outbreak/city.hpp>
#include <jostle/outbreak/simulation.hpp>

#include "support/expect.hpp"

#include <algorithm>
#include <limits>
#include <string_view>
#include <vector>

namespace jostle::outbreak {
namespace {

TileGridDef city_of(const std::vector<std::string_view>& rows, double cell_size = 1) {
  TileGridDef city{.columns = static_cast<int>(rows.front().size()),
                   .rows = static_cast<int>(rows.size()),
                   .cell_size = {cell_size, cell_size}};
  for (const std::string_view row : rows) {
    for (const char cell : row) city.solid.push_back(cell == '@' ? 1 : 0);
  }
  return city;
}

// Two areas that touch only at a corner. The larger is the second, of 12 cells from column 3 on.
TileGridDef divided_city(double cell_size) {
  return city_of({"..@....", "..@....", "...@@..", "@@@@@.."}, cell_size);
}

bool touches_wall(const TileGridDef& city, Vec2 center, double radius) {
  for (int i = 0; i < 32; ++i) {
    if (is_blocked(city, center + radius * direction(i * 0.19634954084936207))) return true;
  }
  return is_blocked(city, center);
}

double closest_distance(const std::vector<Agent>& agents) {
  double closest = std::numeric_limits<double>::infinity();
  for (std::size_t a = 0; a < agents.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b)
      closest = std::min(closest, length(agents[a].position - agents[b].position));
  }
  return closest;
}

Counts recount(const std::vector<Agent>& agents) {
  const auto count = [&](State state) {
    return static_cast<std::size_t>(std::count_if(agents.begin(), agents.end(),
                                                  [&](const Agent& agent) { return agent.state == state; }));
  };
  return {count(State::kHuman), count(State::kZombie), count(State::kDestroyed)};
}

Simulation after(int steps, const TileGridDef& city, const Settings& settings) {
  Simulation simulation(city, settings);
  for (int step = 0; step < steps && !simulation.is_over(); ++step) simulation.step();
  return simulation;
}

TEST(City, IsPartlyBuiltGrowsWithItsPeopleAndFollowsTheSeed) {
  const TileGridDef city = generate_city(12000, 1);
  const auto built = static_cast<double>(std::count(city.solid.begin(), city.solid.end(), 1));
  EXPECT_NEAR(built / static_cast<double>(city.solid.size()), 0.5, 0.15);
  EXPECT_EQ(city.solid, generate_city(12000, 1).solid);
  EXPECT_NE(city.solid, generate_city(12000, 2).solid);
  EXPECT_GT(generate_city(48000, 1).solid.size(), 3 * city.solid.size());
  EXPECT_TRUE(fails_with("more people than fit", [] { return generate_city(200'000'000, 1); }));
}

TEST(Placement, KeepsEveryoneClearOfWallsAndEachOtherAtAnyCellSize) {
  for (const double cell_size : {0.25, 0.6, 1.0, 7.0}) {
    TileGridDef city = generate_city(0, 3);
    city.cell_size = {cell_size, cell_size};
    city.origin = {-50, 20};
    const Settings settings{.humans = 600, .zombies = 7};
    const std::vector<Agent> agents = Simulation(city, settings).agents();
    EXPECT_EQ(recount(agents), (Counts{600, 7, 0}));
    EXPECT_GT(closest_distance(agents), 2 * settings.radius) << cell_size;
    for (const Agent& agent : agents) ASSERT_FALSE(touches_wall(city, agent.position, settings.radius));
  }
}

TEST(Placement, FillsTheLargestAreaAndNoMore) {
  const std::vector<Agent> agents = Simulation(divided_city(2), {.humans = 107, .zombies = 1}).agents();
  EXPECT_GT(closest_distance(agents), 0.6);
  for (const Agent& agent : agents) EXPECT_GT(agent.position.x, 6);
  EXPECT_TRUE(fails_with("more people than fit: 109, but the largest connected area has room for 108",
                         [] { return Simulation(divided_city(2), {.humans = 108, .zombies = 1}); }));
  EXPECT_TRUE(fails_with("room for 0", [] { return Simulation(city_of({"@@"}), {}); }));
  EXPECT_TRUE(fails_with("room for 0", [] { return Simulation(open_field({0.5, 100}), {}); }));
}

TEST(Simulation, RefusesBadSettings) {
  EXPECT_TRUE(fails_with("radius is -1", [] { return Simulation(open_field({9, 9}), {.radius = -1}); }));
  EXPECT_TRUE(fails_with("steps_per_look is 0", [] {
    return Simulation(open_field({9, 9}), {.steps_per_look = 0});
  }));
}

TEST(Simulation, SpreadsWithEveryoneAccountedForAndOutOfWalls) {
  const TileGridDef city = generate_city(0, 1);
  const Settings settings{.humans = 2000, .zombies = 10};
  const Simulation simulation = after(600, city, settings);
  const std::vector<Agent> agents = simulation.agents();
  EXPECT_EQ(agents.size(), 2010U);
  EXPECT_EQ(simulation.counts(), recount(agents));
  EXPECT_GT(simulation.counts().zombies, 100U);
  EXPECT_GT(simulation.counts().destroyed, 0U);
  for (const Agent& agent : agents) ASSERT_FALSE(touches_wall(city, agent.position, 0.98 * settings.radius));
}

TEST(Simulation, PacksSinkLittleIntoThemselves) {
  const Settings settings{.humans = 1500, .zombies = 500};
  Simulation simulation(open_field({80, 80}), settings);
  double closest = 2 * settings.radius;
  for (int step = 1; step <= 400; ++step) {
    simulation.step();
    if (step % 20 != 0) continue;
    std::vector<Agent> walkers = simulation.agents();
    std::erase_if(walkers, [](const Agent& agent) { return agent.state == State::kDestroyed; });
    closest = std::min(closest, closest_distance(walkers));
  }
  EXPECT_LT(1 - closest / (2 * settings.radius), 0.15);
}

TEST(Simulation, DependsOnTheSeedAndNotOnTheThreads) {
  const auto run = [](std::uint64_t seed, int threads) {
    return after(80, generate_city(0, 1), {.humans = 5000, .zombies = 200, .seed = seed, .threads = threads});
  };
  const Simulation serial = run(1, 1);
  const Simulation parallel = run(1, 2);
  EXPECT_EQ(serial.hash(), parallel.hash());
  EXPECT_TRUE(serial.agents() == parallel.agents());
  EXPECT_NE(serial.hash(), run(2, 1).hash());
}

TEST(Simulation, ZombiesChaseAndHumansFlee) {
  const auto change_of_distance = [](Traits human, Traits zombie) {
    const Settings settings{.humans = 1, .zombies = 1, .human = human, .zombie = zombie};
    const auto distance_after = [&](int steps) {
      return closest_distance(after(steps, open_field({1000, 1000}), settings).agents());
    };
    return distance_after(60) - distance_after(0);
  };
  const Traits runner{.run_speed = 2, .sight = 2000};
  // Of 3 s at 2 m/s, speeding up costs 0.2 m. The zombie first looks after 0.45 s, and the human after 0.2 s.
  EXPECT_NEAR(change_of_distance({}, runner), -(2 * (3 - 0.45) - 0.2), 0.01);
  EXPECT_NEAR(change_of_distance(runner, {}), 2 * (3 - 0.2) - 0.2, 0.01);
  EXPECT_EQ(change_of_distance({}, {.run_speed = 2, .sight = 1}), 0);
}

TEST(Simulation, TheRatesDecideWhoWins) {
  const auto outcome = [](double bite_rate, double kill_rate) {
    return after(4000, open_field({10, 10}),
                 {.humans = 30, .zombies = 5, .bite_rate = bite_rate, .kill_rate = kill_rate})
        .counts();
  };
  EXPECT_EQ(outcome(3, 0), (Counts{0, 35, 0}));
  EXPECT_EQ(outcome(0, 3), (Counts{30, 0, 5}));
  EXPECT_EQ(outcome(0, 0), (Counts{30, 5, 0}));
}

}  // namespace
}  // namespace jostle::outbreak
