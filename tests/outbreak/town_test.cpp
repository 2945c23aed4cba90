#include <jostle/outbreak/checkpoint.hpp>

#include "outbreak/fixtures.hpp"

namespace jostle::outbreak {
namespace {

OutlineDef house(Vec2 from, Vec2 to) { return {{from, {to.x, from.y}, to, {from.x, to.y}}}; }

Simulation in_town(const Scenario& scenario, std::vector<OutlineDef> walls, Vec2 size, int threads = 1) {
  return Simulation::on_map(scenario, {.town = formats::Town{std::move(walls), {{0, 0}, size}}},
                            {.threads = threads});
}

TEST(Town, PeopleStartClearOfWallsAndOnlyInTheLargestArea) {
  // The fence leaves a gap that nobody fits through, and the house is a diamond.
  const std::vector<OutlineDef> walls{{{{10, 0.4}, {10, 30}}, false},
                                      {{{25, 5}, {35, 15}, {25, 25}, {15, 15}}}};
  Simulation simulation = in_town({.humans = 1400, .zombies = 1}, walls, {40, 30});
  EXPECT_EQ(simulation.drop_zombies({5, 15}, 20), 20U);
  for (const Agent& agent : simulation.agents()) {
    ASSERT_GE(agent.position.x, 10.3);
    const Vec2 offset{std::abs(agent.position.x - 25), std::abs(agent.position.y - 15)};
    ASSERT_GE(offset.x + offset.y, 10.3);
    ASSERT_EQ(simulation.world().query_shape(Circle{0.3}, {agent.position}).size(), 1U);
  }
  // The free 700 m² hold at most 1,944 squares of 0.6 m.
  EXPECT_TRUE(fails_with("more people than fit", [&] { return in_town({.humans = 1945}, walls, {40, 30}); }));
}

TEST(Town, AFenceBlocksSight) {
  Scenario scenario{.humans = 1, .zombies = 1};
  scenario.human = {.sight = 0, .start = {{0.35, 0.4}, {0.4, 0.6}}};
  scenario.zombie = {.run_speed = 3, .sight = 12, .start = {{0.6, 0.4}, {0.65, 0.6}}};
  const auto distance_run = [&](double fence_x) {
    Simulation simulation = in_town(scenario, {{{{fence_x, 2}, {fence_x, 18}}, false}}, {20, 20});
    const auto zombie = [](const Simulation& one) {
      return std::ranges::max(one.agents(), {}, &Agent::state).position;
    };
    const Vec2 start = zombie(simulation);
    return length(zombie(after(20, std::move(simulation))) - start);
  };
  EXPECT_EQ(distance_run(10), 0);
  EXPECT_GT(distance_run(2), 1);
}

TEST(Town, ZombiesFindTheWayRoundAHouse) {
  Scenario scenario{.humans = 5, .zombies = 5, .kill_rate = 0};
  scenario.human = {.sight = 0, .start = {{0, 0}, {0.2, 0.3}}};
  scenario.zombie.start = {{0.8, 0}, {1, 0.3}};
  EXPECT_EQ(after(1200, in_town(scenario, {house({10, 0}, {20, 26})}, {30, 30})).counts().humans, 0U);
}

TEST(Town, AFewZombiesFarApartEachFindTheWay) {
  // Two yards, 2 km apart, are joined by a lane.
  const std::vector<OutlineDef> walls{house({30, 2}, {1970, 30}), house({14, 5}, {16, 30}),
                                      house({1984, 5}, {1986, 30})};
  Scenario scenario{.humans = 4, .zombies = 0, .kill_rate = 0};
  scenario.human = {.sight = 0, .start = {{0, 0.5}, {0.005, 1}}};
  scenario.drops = {{0.3, {22, 25}, 1}, {0.3, {1978, 25}, 1}};
  const Simulation simulation = after(600, in_town(scenario, walls, {2000, 30}));
  EXPECT_FALSE(simulation.infections().empty());
  EXPECT_LT(simulation.agents().back().position.x, 1965);
}

TEST(Town, ARunResumesBitForBitOnOtherThreads) {
  const Scenario scenario{.humans = 300, .zombies = 10, .drops = {{1.5, {15, 15}, 5}}};
  const std::vector<OutlineDef> walls{house({5, 5}, {20, 20}), house({20, 5}, {28, 12})};
  const Simulation half = after(20, in_town(scenario, walls, {35, 25}));
  Simulation resumed = load_checkpoint(save_checkpoint(half), {.threads = 2}).simulation;
  expect_same_run(after(50, std::move(resumed)), after(50, in_town(scenario, walls, {35, 25})));
}

TEST(Town, EmptyLandCostsNoMemory) {
  // As tiles of 0.6 m, this would be 7 GB.
  const Simulation simulation =
      in_town({.humans = 20, .zombies = 0}, {house({5, 5}, {20, 20})}, {50'000, 50'000});
  EXPECT_GT(
      std::ranges::max(simulation.agents(), {}, [](const Agent& one) { return one.position.x; }).position.x,
      25'000);
}

}  // namespace
}  // namespace jostle::outbreak
