#include <jostle/core/random.hpp>

#include "outbreak/fixtures.hpp"
#include "outbreak/model.hpp"
#include "outbreak/sight.hpp"

#include <cmath>
#include <limits>

namespace jostle::outbreak {
namespace {

// Two areas that touch only at a corner. The larger is the second, of 12 cells from column 3 on.
TileGridDef divided_city() { return city_of({"..@....", "..@....", "...@@..", "@@@@@.."}, 2); }

bool touches_wall(const TileGridDef& city, Vec2 center, double radius) {
  for (int i = 0; i < 32; ++i) {
    if (is_blocked(city, center + radius * direction(i * 0.19634954084936207))) return true;
  }
  return is_blocked(city, center);
}

// Negative where two overlap.
double smallest_gap(std::vector<Agent> agents) {
  std::erase_if(agents, [](const Agent& agent) { return agent.state == State::kDestroyed; });
  double gap = std::numeric_limits<double>::infinity();
  for (std::size_t a = 0; a < agents.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      gap = std::min(gap,
                     length(agents[a].position - agents[b].position) - agents[a].radius - agents[b].radius);
    }
  }
  return gap;
}

Counts recount(const std::vector<Agent>& agents) {
  Counts counts;
  for (const Agent& agent : agents) {
    if (agent.state == State::kHuman) ++counts.humans;
    if (agent.state == State::kZombie) ++counts.zombies;
    if (agent.state == State::kDestroyed) ++counts.destroyed;
    if (agent.bitten) ++counts.bitten;
  }
  return counts;
}

TEST(City, IsPartlyBuiltGrowsWithItsPeopleAndFollowsItsSeed) {
  const TileGridDef city = make_city({});
  const auto built = static_cast<double>(std::count(city.solid.begin(), city.solid.end(), 1));
  EXPECT_NEAR(built / static_cast<double>(city.solid.size()), 0.5, 0.15);
  EXPECT_EQ(city.solid, make_city({.seed = 2}).solid);
  EXPECT_NE(city.solid, make_city({.map_seed = 2}).solid);
  EXPECT_GT(make_city({.humans = 48000}).solid.size(), 3 * city.solid.size());
  EXPECT_TRUE(fails_with("more people than fit", [] { return make_city({.humans = 200'000'000}); }));
  EXPECT_TRUE(fails_with("at least 40 cells", [] { return make_city({.width = 30}); }));
}

TEST(City, CanBeGeneratedInAnyProportions) {
  for (const char* map : {"city", "fort"}) {
    for (const Vec2 size : {Vec2{40, 40}, Vec2{40, 300}, Vec2{300, 40}, Vec2{73, 91}}) {
      const Scenario scenario{.humans = 100, .map = map, .width = size.x, .height = size.y};
      EXPECT_EQ(Simulation(scenario).city().bounds().size(), size);
    }
  }
}

TEST(City, SightAgreesWithTheWorldsRays) {
  TileGridDef city = make_city({.width = 80, .height = 60});
  city.cell_size = {0.7, 1.3};
  city.origin = {-20, 5};
  World world;
  world.add_tiles(city);
  Random random(1);
  int seen = 0;
  for (int i = 0; i < 3000; ++i) {
    const Vec2 from = random.point_in(city.bounds());
    const Vec2 to = random.point_in(city.bounds());
    if (is_blocked(city, from)) continue;
    ASSERT_EQ(is_in_sight(city, from, to), !world.raycast(from, to)) << from << to;
    seen += is_in_sight(city, from, to) ? 1 : 0;
  }
  EXPECT_GT(seen, 100);
  EXPECT_FALSE(is_in_sight(city_of({".@", "@."}), {0.5, 0.5}, {1.5, 1.5}));
}

TEST(Placement, KeepsEveryoneClearOfWallsAndEachOtherAtAnyCellSize) {
  for (const double cell_size : {0.25, 0.6, 1.0, 7.0}) {
    Scenario scenario{.humans = 600, .zombies = 70, .cell_size = cell_size};
    scenario.zombie.radius = 0.4;
    TileGridDef city = make_city(scenario);
    city.origin = {-50, 20};
    const std::vector<Agent> agents = Simulation(scenario, city).agents();
    EXPECT_EQ(recount(agents), (Counts{600, 70, 0}));
    EXPECT_GT(smallest_gap(agents), 0) << cell_size;
    for (const Agent& agent : agents) ASSERT_FALSE(touches_wall(city, agent.position, agent.radius));
  }
}

TEST(Placement, FillsTheLargestAreaAndNoMore) {
  const std::vector<Agent> agents = Simulation({.humans = 107, .zombies = 1}, divided_city()).agents();
  EXPECT_GT(smallest_gap(agents), 0);
  for (const Agent& agent : agents) EXPECT_GT(agent.position.x, 6);
  EXPECT_TRUE(fails_with("more people than fit: 109, but the largest connected area has room for 108",
                         [] { return Simulation({.humans = 108, .zombies = 1}, divided_city()); }));
  EXPECT_TRUE(fails_with("room for 0", [] { return Simulation({}, city_of({"@@"})); }));
  EXPECT_TRUE(fails_with("room for 0", [] { return Simulation(field(0.5, 1, 1)); }));
}

TEST(Placement, StartsEachSideInItsOwnPartOfTheMap) {
  Scenario scenario = field(30, 500, 300);
  scenario.human.start = {{0.3, 0}, {1, 0.5}};
  scenario.zombie.start = {{0, 0.2}, {0.5, 1}};
  const std::vector<Agent> agents = Simulation(scenario).agents();
  EXPECT_EQ(recount(agents), (Counts{500, 300, 0}));
  EXPECT_GT(smallest_gap(agents), 0);
  for (const Agent& agent : agents) {
    const Aabb start = (agent.state == State::kHuman ? scenario.human : scenario.zombie).start;
    ASSERT_TRUE(expanded(start, 0.01).contains(agent.position / 30)) << agent.position;
  }
  scenario.zombie.start = {{0, 0}, {0.1, 0.1}};
  EXPECT_TRUE(fails_with("zombie.start has room for 25", [&] { return Simulation(scenario); }));
}

TEST(Simulation, SpreadsWithEveryoneAccountedForAndOutOfWalls) {
  const Simulation simulation = after(500, Simulation({.humans = 2000, .zombies = 10, .incubation = 1}));
  const std::vector<Agent> agents = simulation.agents();
  EXPECT_EQ(agents.size(), 2010U);
  EXPECT_EQ(simulation.counts(), recount(agents));
  EXPECT_EQ(simulation.history().size(), 501U);
  EXPECT_EQ(simulation.world().size(), 2010 - simulation.counts().destroyed);
  EXPECT_GT(simulation.counts().zombies, 100U);
  EXPECT_GT(simulation.counts().destroyed, 0U);
  for (const Agent& agent : agents)
    ASSERT_FALSE(touches_wall(simulation.city(), agent.position, 0.98 * agent.radius));
}

TEST(Simulation, PacksSinkLittleIntoThemselves) {
  Simulation simulation(field(80, 1500, 500));
  double gap = 0;
  while (!simulation.is_decided() && simulation.steps() < 400) {
    simulation.step();
    if (simulation.steps() % 20 == 0) gap = std::min(gap, smallest_gap(simulation.agents()));
  }
  EXPECT_LT(-gap / 0.6, 0.15);
}

TEST(Simulation, DependsOnTheSeedAndNotOnTheThreadsOrTheIndex) {
  const auto run = [](std::uint64_t seed, const Execution& execution) {
    return after(50, Simulation({.humans = 7000, .zombies = 200, .seed = seed}, execution));
  };
  const Simulation serial = run(1, {1});
  expect_same_run(serial, run(1, {2}));
  expect_same_run(serial, run(1, {1, Index::kQuadtree}));
  EXPECT_NE(serial.hash(), run(2, {1}).hash());
}

TEST(Simulation, RunsOnYourOwnExecutor) {
  struct Backwards final : Executor {
    void run(std::size_t count, FunctionRef<void(std::size_t)> task) override {
      for (tasks += count; count > 0;) task(--count);
    }
    [[nodiscard]] int concurrency() const override { return 3; }
    std::size_t tasks = 0;
  };
  const auto executor = std::make_shared<Backwards>();
  const Scenario scenario{.humans = 20'000};
  expect_same_run(after(3, Simulation(scenario, {.executor = executor})), after(3, Simulation(scenario)));
  EXPECT_GT(executor->tasks, 0U);
}

// A change to the model or the solver must update this; a change of compiler or processor must not.
TEST(Simulation, HasTheSameBitsEverywhere) {
  const Scenario scenario{.humans = 400, .zombies = 40, .steps = 100, .width = 60, .incubation = 1};
  EXPECT_EQ(finished(scenario).hash(), 0x5b5e801cd081d209U);
}

TEST(Simulation, ZombiesChaseAndHumansFlee) {
  const auto change_of_distance = [](Traits human, Traits zombie) {
    Scenario scenario = field(1000, 1, 1);
    scenario.reaction_time = scenario.time_step;
    scenario.human = human;
    scenario.zombie = zombie;
    return smallest_gap(after(60, Simulation(scenario)).agents()) -
           smallest_gap(Simulation(scenario).agents());
  };
  const Traits runner{.run_speed = 2, .sight = 2000};
  // Of 3 s at 2 m/s, speeding up costs 0.2 m.
  EXPECT_NEAR(change_of_distance({}, runner), -5.8, 0.01);
  EXPECT_NEAR(change_of_distance(runner, {}), 5.8, 0.01);
  EXPECT_EQ(change_of_distance({}, {.run_speed = 2, .sight = 1}), 0);
}

TEST(Simulation, WallsHideBothSidesButZombiesFindTheWayRound) {
  const TileGridDef city = city_of({".@...@.", ".@.@.@.", ".@.@.@.", ".@.@.@.", "...@..."}, 2);
  Scenario scenario{.humans = 1, .zombies = 1, .kill_rate = 0};
  scenario.human = {.run_speed = 1, .sight = 100, .start = {{0.86, 0}, {1, 0.2}}};
  scenario.zombie = {.run_speed = 3, .sight = 100, .start = {{0, 0}, {0.14, 0.2}}};
  EXPECT_TRUE(after(100, Simulation(scenario, city)).agents() == Simulation(scenario, city).agents());
  scenario.zombie.walk_speed = 2;
  // The way is 40 m, or 20 s.
  EXPECT_EQ(after(600, Simulation(scenario, city)).counts(), (Counts{0, 2, 0}));
}

TEST(Perception, FindsTheNearestHumanThatNoWallHides) {
  const TileGridDef city = make_city({.width = 90, .height = 60});
  Random random(2);
  Walkers walkers;
  for (std::uint32_t i = 0; i < 300; ++i)
    walkers.add(i, {}, static_cast<int>(i % 3), random.point_in(city.bounds()));
  Perception perception;
  perception.survey(walkers, city.bounds());
  for (int trial = 0; trial < 1000; ++trial) {
    const Vec2 eye = random.point_in(city.bounds());
    const double sight = random.uniform(0, 60);
    std::optional<Vec2> expected;
    for (std::size_t i = kHumanLayer; i < 300; i += 3) {
      const Vec2 human = walkers.positions[i];
      if (length(human - eye) <= (expected ? length(*expected - eye) : sight) &&
          is_in_sight(city, eye, human))
        expected = human;
    }
    ASSERT_EQ(perception.nearest_human(Walls(city), eye, sight), expected);
  }
}

TEST(WideField, EachZombieHeadsForItsNearestHuman) {
  Scenario scenario = field(100'000, 100, 31);
  scenario.zombie.start = {{0, 0}, {1, 1}};
  const std::vector<Agent> before = Simulation(scenario).agents();
  const std::vector<Agent> later = after(20, Simulation(scenario)).agents();
  std::vector<Agent> humans = before;
  EXPECT_EQ(std::erase_if(humans, [](const Agent& one) { return one.state != State::kHuman; }), 31U);
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (before[i].state == State::kHuman) continue;
    const auto way_to = [&](const Agent& human) { return human.position - before[i].position; };
    const Agent prey =
        std::ranges::min(humans, {}, [&](const Agent& human) { return length(way_to(human)); });
    EXPECT_GT(dot(normalized(later[i].position - before[i].position), normalized(way_to(prey))), 0.99) << i;
  }
}

TEST(Drops, LandFreeOfOverlapAndRepeatFromTheScenario) {
  Simulation live =
      after(7, Simulation({.humans = 900, .zombies = 1, .width = 80, .drops = {{1, {40, 3}, 5}}}));
  const std::size_t before = live.agents().size();
  EXPECT_EQ(live.drop_zombies({20, 26}, 40), 40U);
  EXPECT_EQ(live.history().back(), recount(live.agents()));
  const std::vector<Agent> agents = live.agents();
  for (std::size_t i = before; i < agents.size(); ++i) {
    EXPECT_FALSE(touches_wall(live.city(), agents[i].position, agents[i].radius));
    for (std::size_t other = 0; other < i; ++other) ASSERT_GE(smallest_gap({agents[i], agents[other]}), 0);
  }
  EXPECT_TRUE(fails_with("within the map", [&] { return live.drop_zombies({-1, 0}); }));
  live = after(60, std::move(live));
  EXPECT_EQ(live.agents().size(), 946U);
  expect_same_run(live, after(60, Simulation(live.scenario())));
}

TEST(Drops, KeepARunGoingAndStopWhereThereIsNoRoom) {
  Scenario scenario = field(3, 1, 0);
  EXPECT_LT(Simulation(scenario).drop_zombies({1, 1}, 100), 25U);
  scenario.drops = {{5, {1, 1}, 1}};
  scenario.kill_rate = 0;
  EXPECT_EQ(finished(scenario).counts(), (Counts{0, 2, 0}));
}

}  // namespace
}  // namespace jostle::outbreak
