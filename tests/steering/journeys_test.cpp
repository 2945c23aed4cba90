// The scenes by which navigation is judged, with their right results.

#include "workloads/journeys.hpp"
#include "steering/moving_ai.hpp"
#include "world/fixtures.hpp"

namespace jostle::workloads {
namespace {

double top_speed(const Journey& journey) {
  double most = 0;
  for (const BodyId id : journey.bodies) most = std::max(most, length(journey.world.velocity(id)));
  return most;
}

/// Steps until all have arrived, and returns how far they have walked together.
double walk_to_arrival(Journey& journey, double most_time) {
  std::vector<Vec2> before(journey.bodies.size());
  std::vector<Vec2> after(before.size());
  double walked = 0;
  journey.world.positions(journey.bodies, before);
  while (journey.arrived() < journey.bodies.size() && journey.time < most_time) {
    journey.step();
    journey.world.positions(journey.bodies, after);
    for (std::size_t i = 0; i < after.size(); ++i) walked += length(after[i] - before[i]);
    before = after;
  }
  EXPECT_EQ(journey.arrived(), journey.bodies.size());
  return walked;
}

TEST(Journeys, ABodyInTheOpenGoesStraightAtAnyAngleAndStopsAtItsGoal) {
  for (int degrees = 0; degrees < 360; degrees += 5) {
    Journey journey;
    journey.add_wall({{-31, -30}, {-30, 30}});
    const Vec2 goal = direction(degrees * std::numbers::pi / 180) * 12;
    journey.navigator.send(journey.add_block({}, 1, 1, 0), goal, 3);
    const double walked = walk_to_arrival(journey, 5);
    EXPECT_LT(walked + length(journey.world.position(journey.bodies[0]) - goal), 1.01 * 12) << degrees;
    while (journey.time < 5) journey.step();
    EXPECT_TRUE(is_near(journey.world.position(journey.bodies[0]), goal, 0.1));
    EXPECT_EQ(top_speed(journey), 0);
  }
}

void expect_short_walks(const std::string& name, std::size_t stride) {
  const std::optional<StreetTasks> streets = read_street_tasks(name);
  if (!streets) GTEST_SKIP() << JOSTLE_OUTSIDE_DATA " is absent";
  Journey journey({}, {.bounds = streets->grid.bounds()});
  journey.world.add_tiles(streets->grid);
  journey.world.set_rule(0, 0, kIgnored);
  double optimal = 0;
  for (std::size_t i = 0; i < streets->tasks.size(); i += stride) {
    const auto [start, goal, length] = streets->tasks[i];
    journey.navigator.send(journey.add_block(start + Vec2{0.5, 0.5}, 1, 1, 0, 0.3), goal + Vec2{0.5, 0.5}, 3);
    optimal += length;
  }
  EXPECT_LT(walk_to_arrival(journey, 300), 0.97 * optimal);
}

TEST(Journeys, WalksInBerlinAreShorterThanOnEightNeighbours) { expect_short_walks("Berlin_0_256.map", 30); }
TEST(SlowJourneys, AllWalksInBerlinArrive) { expect_short_walks("Berlin_0_256.map", 1); }
TEST(SlowJourneys, AllWalksInBostonArrive) { expect_short_walks("Boston_0_512.map", 1); }

TEST(Journeys, TwoPassHeadOn) {
  Journey journey;
  swap(journey);
  EXPECT_LT(journey.run_to_arrival(9), 9);
}

TEST(Journeys, TwoCrowdsPassInACorridor) {
  Journey journey;
  corridor(journey);
  std::size_t through = 0;
  while (through < 392 && journey.time < 90) {
    journey.step();
    through = 0;
    for (std::size_t i = 0; i < journey.bodies.size(); ++i) {
      const double x = journey.world.position(journey.bodies[i]).x;
      through += (i < 200 ? x > 60 : x < 0) ? 1U : 0U;
    }
  }
  EXPECT_GE(through, 392U);
}

TEST(Journeys, OneSideGivesWayInASingleFile) {
  for (const int count : {1, 5}) {
    for (const double width : {1.05, 1.5, 1.95}) {
      Journey journey;
      single_file(journey, width, count);
      // To go round would take 140.
      EXPECT_LT(journey.run_to_arrival(50), 50) << count << " through " << width;
    }
  }
}

TEST(Journeys, TheHigherPriorityGoesFirstInASingleFile) {
  for (const std::size_t favored : {0U, 1U}) {
    Journey journey;
    single_file(journey);
    journey.navigator.set_priority(journey.bodies[favored], 1);
    while (journey.arrived() == 0 && journey.time < 30) journey.step();
    EXPECT_TRUE(journey.navigator.has_arrived(journey.bodies[favored]));
  }
}

TEST(SlowJourneys, ARingChangesSidesSoonerThanWithRvo2) {
  constexpr double kTimeOfRvo2 = 354;
  Journey journey;
  ring(journey);
  EXPECT_LT(journey.run_to_arrival(kTimeOfRvo2), kTimeOfRvo2);
}

TEST(Journeys, LargeBodiesGoRoundByTheGapThatFitsThem) {
  Journey journey;
  journey.dt = 1.0 / 30;
  sizes(journey);
  EXPECT_LT(journey.run_to_arrival(120), 120);
  for (const BodyId id : journey.bodies) EXPECT_GT(journey.world.position(id).x, 2);
}

void expect_to_gather(int side) {
  Journey journey;
  gather(journey, side);
  ASSERT_LT(journey.run_to_arrival(20 + 3 * side), HUGE_VAL);
  for (const double end = journey.time + 10; journey.time < end;) journey.step();
  EXPECT_EQ(journey.arrived(), journey.bodies.size());
  EXPECT_LT(top_speed(journey), 0.01);
  double reach = 0;
  for (const BodyId id : journey.bodies) reach = std::max(reach, length(journey.world.position(id)) + 0.5);
  const double closely_packed = side * side * 0.25 / (std::numbers::pi / std::sqrt(12));
  EXPECT_LT(reach * reach, 2 * closely_packed);
}

TEST(Journeys, AHundredGatherAndStandStill) { expect_to_gather(10); }
TEST(SlowJourneys, TenThousandGatherAndStandStill) { expect_to_gather(100); }

void expect_to_keep_ranks(int side, double pitch, double time) {
  Journey journey;
  march(journey, side, pitch);
  std::vector<Vec2> places(journey.bodies.size());
  const auto count_neighbors = [&] {
    journey.world.positions(journey.bodies, places);
    return static_cast<double>(find_pairs(places, std::vector(places.size(), 1.0)).size());
  };
  const double at_start = count_neighbors();
  const std::vector<Vec2> starts = places;
  while (journey.time < time) journey.step();
  EXPECT_LT(count_neighbors(), 1.25 * at_start);
  double gained = 0;
  for (std::size_t i = 0; i < places.size(); ++i) gained += places[i].x - starts[i].x;
  EXPECT_GT(gained / static_cast<double>(places.size()) / time, 0.9 * 3);
}

TEST(Journeys, ABlockKeepsItsRanksAndItsSpeedOnOpenGround) {
  for (const double pitch : {1.3, 1.9}) expect_to_keep_ranks(12, pitch, 80);
}

TEST(SlowJourneys, TenThousandKeepTheirRanks) {
  for (const double pitch : {1.3, 1.9}) expect_to_keep_ranks(100, pitch, 100);
}

/// The middle of what Kretz (2006), Seyfried (2009) and Liddle (2009) measured, in people a second.
constexpr std::array<Vec2, 5> kMeasuredFlows{{{0.8, 1.36}, {1, 1.875}, {1.2, 2.255}, {2, 3.55}, {2.5, 5.12}}};

void expect_measured_flows(double length, double dt) {
  for (const auto [width, flow] : kMeasuredFlows)
    EXPECT_NEAR(door_flow(NavigatorConfig::pedestrians(), width, length, dt, 77), flow, 0.2 * flow) << width;
}

TEST(Pedestrians, PassDoorsAsPeopleDo) { expect_measured_flows(0.4, 0.1); }

TEST(SlowPedestrians, PassLongDoorsAndAtShortSteps) {
  expect_measured_flows(3, 0.1);
  expect_measured_flows(0.4, 1.0 / 60);
  expect_measured_flows(3, 1.0 / 60);
}

TEST(SlowPedestrians, NeverArchOverANarrowDoor) {
  for (std::uint64_t seed = 0; seed < 60; ++seed)
    EXPECT_NEAR(door_flow(NavigatorConfig::pedestrians(), 0.8, 3, 1.0 / 60, seed), 1.36, 0.2 * 1.36) << seed;
}

TEST(Pedestrians, CanFollowWeidmannsCurve) {
  for (const double density : {0.5, 1.0, 1.5, 2.0, 3.0, 4.0}) {
    EXPECT_NEAR(corridor_speed(NavigatorConfig::weidmann(), density, 3, 0.1),
                1.34 * (1 - std::exp(-1.913 * (1 / density - 1 / 5.4))), 0.15)
        << density;
  }
}

}  // namespace
}  // namespace jostle::workloads
