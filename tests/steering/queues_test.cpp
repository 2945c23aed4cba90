// Those who stand and wait go on once they can, and those who have arrived let the rest in.

#include "workloads/journeys.hpp"
#include "world/fixtures.hpp"

namespace jostle::workloads {
namespace {

constexpr double kSpeed = 4;

/// A journey with a crowd that stands on a lattice, a little out of line.
struct Throng : Journey {
  explicit Throng(bool sleep = false, const NavigatorConfig& config = {})
      : Journey(config, {.sleep = sleep}) {
    dt = 1.0 / 30;
  }

  std::vector<BodyId> add_crowd(Vec2 corner, int columns, int rows, double radius = 0.5) {
    std::vector<BodyId> ids = add_block(corner, columns, rows, 3 * radius, radius);
    for (const BodyId id : ids) world.set_position(id, world.position(id) + random.direction() * radius / 2);
    return ids;
  }
  /// Adds a fenced field from x = 0 to 90.
  void add_field() {
    world.add_outline({.points = {{0, 0}, {90, 0}, {90, 40}, {0, 40}, {0, 0}}, .closed = false});
  }
  /// Adds a wall across the field with a gap in its middle, and returns a gate that fits the gap.
  BodyDef add_barrier(double x, double gap) {
    add_wall({{x - 1, 0}, {x + 1, 20 - gap / 2}});
    add_wall({{x - 1, 20 + gap / 2}, {x + 1, 40}});
    return block(x - 1, 20 - gap / 2, x + 1, 20 + gap / 2);
  }
  void run_for(double duration) {
    for (const double end = time + duration; time < end;) step();
  }
  template <class Test>
  [[nodiscard]] std::size_t count_at(const Test& test) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(bodies, [&](BodyId id) { return test(world.position(id)); }));
  }
  [[nodiscard]] std::size_t count_left_of(double x) const {
    return count_at([&](Vec2 place) { return place.x < x; });
  }
  [[nodiscard]] bool all_are(NavigationStatus status) const {
    return std::ranges::all_of(bodies, [&](BodyId id) { return navigator.status(id) == status; });
  }
  [[nodiscard]] bool stands_still() const {
    return std::ranges::all_of(bodies, [&](BodyId id) { return length(world.velocity(id)) < 0.01; });
  }

  Random random{1};
};

BodyId add_leader(World& world, Vec2 position) {
  return world.add({.type = PhysicsType::kKinematic, .position = position});
}

TEST(Queues, AllOfAHordeFollowWhenTheBodyThatTheySurroundLeaves) {
  for (const bool sleep : {false, true}) {
    for (const double within : {0.0, 3.0}) {
      Throng throng(sleep);
      throng.add_crowd({-8, -8}, 12, 12);
      throng.add_crowd({-8, 10}, 18, 3, 0.3);
      const BodyId leader = add_leader(throng.world, {0.25, 0.25});
      throng.navigator.send(throng.bodies, Goal::body(leader, within), kSpeed);
      throng.run_for(25);
      ASSERT_TRUE(throng.stands_still());
      throng.world.set_position(leader, {200, 0});
      throng.run_for(10);
      EXPECT_EQ(throng.count_left_of(15), 0U) << "sleep " << sleep << ", within " << within;
    }
  }
}

TEST(Queues, AllWhoWaitAtAGateGoOnWhenItOpensWhateverTheirGoal) {
  // The larger crowd shares a route table, and sleeps while it waits.
  for (const int columns : {3, 9}) {
    for (std::size_t kind = 0; kind < 4; ++kind) {
      SCOPED_TRACE(testing::Message() << columns << " columns, goal " << kind);
      Throng throng(columns > 3);
      throng.add_field();
      const BodyId gate = throng.world.add(throng.add_barrier(40, 4));
      const std::array goals{Goal::point({60, 10}), Goal::area({{52, 2}, {70, 18}}), Goal::point({60, 10}, 8),
                             Goal::body(add_leader(throng.world, {60, 14}), 8)};
      throng.navigator.send(throng.add_crowd({20, 8}, columns, 8), goals[kind], kSpeed);
      throng.run_for(25);
      ASSERT_TRUE(throng.all_are(NavigationStatus::kUnreachable));
      ASSERT_TRUE(throng.stands_still());
      throng.world.remove(gate);
      EXPECT_LT(throng.run_to_arrival(65), 65);
      EXPECT_EQ(throng.count_left_of(45), 0U);
    }
  }
}

TEST(Queues, AGateThatOpensAndShutsLetsAllThroughInTurnsAndARestoredTwinAgrees) {
  Throng throng;
  throng.add_field();
  const BodyDef gate = throng.add_barrier(40, 3);
  throng.navigator.send(throng.add_crowd({22, 14}, 10, 9), {70, 20}, kSpeed);
  int turns = 0;
  for (; turns < 8 && throng.count_left_of(40) > 0; ++turns) {
    const BodyId shut = throng.world.add(gate);
    throng.run_for(20);
    for (const BodyId id : throng.bodies) {
      const bool is_shut_out = throng.world.position(id).x < 40;
      ASSERT_EQ(throng.navigator.status(id) == NavigationStatus::kUnreachable, is_shut_out);
    }
    throng.world.remove(shut);
    Throng twin;
    twin.world.restore(throng.world.snapshot());
    twin.navigator.restore(throng.navigator.snapshot());
    twin.time = throng.time;
    for (Throng* one : {&throng, &twin}) one->run_for(5);
    ASSERT_EQ(twin.world.hash(), throng.world.hash());
  }
  EXPECT_GT(turns, 1);
  EXPECT_EQ(throng.count_left_of(40), 0U);
}

TEST(Queues, ThoseWithNoWayWaitAtTheNearestPlaceAndMoveOnToANearerOne) {
  for (const int side : {1, 9}) {
    Throng throng;
    throng.add_field();
    const BodyId gate = throng.world.add(throng.add_barrier(40, 4));
    throng.add_wall({{44, 0}, {45, 32}});
    throng.add_wall({{70, 0}, {71, 40}});
    throng.navigator.send(throng.add_crowd({22, 14}, side, side), {80, 16}, kSpeed);
    const auto count_near = [&](Vec2 spot) {
      return throng.count_at([&](Vec2 place) { return length(place - spot) < 1; });
    };
    throng.run_for(20);
    EXPECT_GT(count_near({38.5, 16}), 0U) << side;
    throng.world.remove(gate);
    throng.run_for(45);
    EXPECT_GT(count_near({69.5, 16}), 0U) << side;
    EXPECT_EQ(throng.count_left_of(50), 0U) << side;
  }
}

TEST(Queues, LargeBodiesThatWaitAtADoorLetSmallOnesOfTheSameGoalThrough) {
  Throng throng;
  throng.add_field();
  throng.add_barrier(40, 1.6);
  throng.navigator.send(throng.add_crowd({24, 15}, 3, 4, 1.2), {60, 20}, kSpeed);
  throng.run_for(20);
  throng.bodies.clear();
  throng.navigator.send(throng.add_crowd({15, 17}, 4, 5), {60, 20}, kSpeed);
  EXPECT_LT(throng.run_to_arrival(80), 80);
  EXPECT_EQ(throng.count_left_of(45), 0U);
}

TEST(Queues, AllMoveUpIntoAFullAreaAsItIsEmptied) {
  Throng throng;
  const Aabb area{{-2, -2}, {2, 2}};
  throng.navigator.send(throng.add_crowd({-9, -9}, 13, 13), Goal::area(area), kSpeed);
  throng.run_for(20);
  ASSERT_TRUE(throng.stands_still());
  while (!throng.bodies.empty() && throng.time < 40) {
    throng.step();
    std::erase_if(throng.bodies, [&](BodyId id) {
      return area.contains(throng.world.position(id)) && throng.world.remove(id);
    });
  }
  EXPECT_EQ(throng.bodies.size(), 0U);
}

TEST(Queues, TheRearRanksGetInRangeAndNobodyShovesTheTarget) {
  constexpr double kRange = 8;
  // A body's range is measured between surfaces, and has a quarter of a radius to spare.
  constexpr double kFurthest = kRange + 1 + 0.5 + 0.125;
  for (const PhysicsType type : {PhysicsType::kStatic, PhysicsType::kDynamic}) {
    for (const int side : {5, 10}) {
      Throng throng(side == 5);
      const BodyId target = throng.world.add({.type = type, .shape = Circle{1}});
      throng.navigator.send(throng.add_crowd({-30, -5}, side, side), Goal::body(target, kRange), kSpeed);
      throng.run_for(30);
      EXPECT_TRUE(throng.all_are(NavigationStatus::kArrived)) << side;
      EXPECT_TRUE(throng.stands_still()) << side;
      EXPECT_EQ(throng.count_at([](Vec2 place) { return length(place) > kFurthest; }), 0U) << side;
      EXPECT_LT(length(throng.world.position(target)), 0.1) << side;
    }
  }
}

TEST(Queues, TheRangeOfAPointFillsAndThoseLeftOverStandStill) {
  for (const int side : {8, 15}) {
    Throng throng;
    throng.navigator.send(throng.add_crowd({-35, -8}, side, side), Goal::point({}, 7), kSpeed);
    throng.run_for(45);
    // A hundred cover half of the range.
    EXPECT_GE(throng.count_at([](Vec2 place) { return length(place) <= 7; }), side == 8 ? 64U : 100U);
    EXPECT_TRUE(throng.stands_still()) << side;
  }
}

TEST(Queues, ThoseWhoHaveFledFarEnoughDownAStreetLetTheRestGetAway) {
  Throng throng;
  throng.world.add_outline({.points = {{100, -3}, {-5, -3}, {-5, 3}, {100, 3}}, .closed = false});
  throng.navigator.send(throng.add_crowd({0, -2.25}, 15, 4), Goal::away_from(Goal::point({-3, 0}), 40),
                        kSpeed);
  throng.run_for(30);
  EXPECT_TRUE(throng.all_are(NavigationStatus::kArrived));
  EXPECT_TRUE(throng.stands_still());
}

}  // namespace
}  // namespace jostle::workloads
