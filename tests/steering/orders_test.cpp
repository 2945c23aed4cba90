// What each kind of order makes a body do.

#include "workloads/journeys.hpp"
#include "world/fixtures.hpp"

namespace jostle::workloads {
namespace {

void run_for(Journey& journey, double time) {
  for (const double end = journey.time + time; journey.time < end;) journey.step();
}

Vec2 place_of(const Journey& journey, std::size_t body = 0) {
  return journey.world.position(journey.bodies[body]);
}

TEST(Orders, TheNearestGoalIsTheNearestByTheWalk) {
  for (const std::size_t far_ones : {0U, 50U}) {
    Journey journey;
    journey.add_wall({{2, -30}, {3, 30}});
    std::vector<Vec2> goals{{5, 0}, {-20, 0}};
    for (std::size_t i = 0; i < far_ones; ++i) goals.push_back({-40, static_cast<double>(i)});
    journey.navigator.send(journey.add_block({}, 1, 1, 0), Goal::nearest_of(goals), 3);
    run_for(journey, 9);
    EXPECT_TRUE(is_near(place_of(journey), {-20, 0}, 0.1));
  }
}

TEST(Orders, ACrowdFillsAnAreaAndOneWithARangeStopsAtThat) {
  Journey journey;
  journey.add_wall({{20, -10}, {21, 10}});
  const Aabb area{{30, -8}, {46, 8}};
  journey.navigator.send(journey.add_block({0, -4}, 8, 8, 1.2), Goal::area(area), 3);
  journey.navigator.send(journey.add_block({0, 30}, 1, 1, 0), Goal::point({40, 30}, 15), 3);
  EXPECT_LT(journey.run_to_arrival(40), 40);
  run_for(journey, 10);
  for (std::size_t i = 0; i < 64; ++i) EXPECT_TRUE(area.contains(place_of(journey, i)));
  EXPECT_NEAR(place_of(journey, 64).x, 25, 1);
}

TEST(Orders, EachTakesOneBodyAndEachStatusHasAName) {
  Journey journey;
  const BodyId id = journey.add_block({}, 1, 1, 0)[0];
  const auto status_soon = [&] {
    run_for(journey, 1);
    return to_string(journey.navigator.status(id));
  };
  journey.navigator.walk(id, {0, 2});
  EXPECT_EQ(status_soon(), "moving");
  EXPECT_TRUE(is_near(journey.world.velocity(id), {0, 2}, 1e-3));
  journey.navigator.stop(id);
  EXPECT_EQ(status_soon(), "idle");
  journey.navigator.send(id, place_of(journey), 2);
  EXPECT_EQ(status_soon(), "arrived");
  journey.navigator.release(id);
  EXPECT_EQ(status_soon(), "none");
  EXPECT_EQ(to_string(NavigationStatus::kUnreachable), "unreachable");
}

TEST(Orders, ABodyIsFollowedRoundWallsUntilItIsRemoved) {
  Journey journey;
  journey.add_wall({{10, -15}, {11, 15}});
  const BodyId prey =
      journey.world.add({.type = PhysicsType::kKinematic, .position = {20, 0}, .velocity = {0.5, 1}});
  const BodyId hunter = journey.add_block({}, 1, 1, 0)[0];
  journey.navigator.send(hunter, Goal::body(prey), 3);
  EXPECT_LT(journey.run_to_arrival(20), 20);
  EXPECT_LT(length(place_of(journey) - journey.world.position(prey)), 1.3);
  run_for(journey, 10);
  EXPECT_LT(length(place_of(journey) - journey.world.position(prey)), 2);
  journey.world.remove(prey);
  run_for(journey, 2);
  EXPECT_EQ(journey.navigator.status(hunter), NavigationStatus::kUnreachable);
  EXPECT_EQ(journey.world.velocity(hunter), Vec2{});
}

TEST(Orders, AStaticBodyIsReachedFromOutside) {
  Journey journey;
  journey.add_wall({{10, -15}, {11, 15}});
  const BodyId keep = journey.world.add(block(20, -4, 28, 4));
  journey.navigator.send(journey.add_block({}, 1, 1, 0), Goal::body(keep), 3);
  EXPECT_LT(journey.run_to_arrival(20), 20);
}

TEST(Orders, ABodyFleesOutOfADeadEndsSideDoorAndStopsOnceItIsSafe) {
  Journey journey;
  journey.world.add_outline({.points = {{-30, -6}, {14, -6}, {14, 6}, {6, 6}}, .closed = false});
  journey.world.add_outline({.points = {{-30, 6}, {3, 6}}, .closed = false});
  journey.navigator.send(journey.add_block({}, 1, 1, 0), Goal::away_from(Goal::point({-10, 0}), 40), 3);
  EXPECT_LT(journey.run_to_arrival(20), 20);
  run_for(journey, 2);
  EXPECT_GT(place_of(journey).y, 6);
  EXPECT_NEAR(journey.navigator.find_path({-10, 0}, place_of(journey), 0.5).length(), 40, 5);
}

TEST(Orders, AShutInGoalIsReportedAndIsReachedOnceADoorOpens) {
  for (const PhysicsType type : {PhysicsType::kStatic, PhysicsType::kKinematic}) {
    Journey journey;
    journey.world.add_outline(
        {.points = {{20, 2}, {20, 10}, {40, 10}, {40, -10}, {20, -10}, {20, -2}}, .closed = false});
    const BodyId door = journey.world.add(block(19.5, -2, 20.5, 2, type));
    const BodyId id = journey.add_block({}, 1, 1, 0)[0];
    journey.navigator.send(id, {38, 0}, 3);
    run_for(journey, 25);
    EXPECT_EQ(journey.navigator.status(id), NavigationStatus::kUnreachable);
    EXPECT_LT(length(place_of(journey) - Vec2{38, 0}), 5);
    EXPECT_EQ(journey.world.velocity(id), Vec2{});
    journey.world.set_position(door, {20, 5});
    EXPECT_LT(journey.run_to_arrival(55), 55);
  }
}

TEST(Orders, ANewWallIsWalkedRoundWithoutBeingTouched) {
  Journey journey;
  const BodyId grid = journey.world.add_tiles({.columns = 40, .rows = 40});
  journey.navigator.send(journey.add_block({2, 20}, 1, 1, 0), {38, 20}, 3);
  run_for(journey, 2);
  for (int row = 8; row < 40; ++row) journey.world.set_tile(grid, {14, row}, true);
  while (journey.arrived() == 0 && journey.time < 18) {
    journey.step();
    ASSERT_TRUE(
        journey.world.query_shape(Circle{0.48}, {place_of(journey)}, {.ignore = journey.bodies[0]}).empty());
  }
  EXPECT_EQ(journey.arrived(), 1U);
}

TEST(Orders, ACrowdTurnsBackFromAGateThatIsWalledUp) {
  Journey journey({}, {.bounds = Aabb{{0, 0}, {80, 60}}});
  const BodyId grid = journey.world.add_tiles({.columns = 80, .rows = 60});
  for (int row = 0; row < 52; ++row) journey.world.set_tile(grid, {40, row}, row < 8 || row > 14);
  journey.navigator.send(journey.add_block({5, 5}, 10, 10, 1.3), {70, 10}, 3);
  run_for(journey, 4);
  for (int row = 8; row <= 14; ++row) journey.world.set_tile(grid, {40, row}, true);
  EXPECT_LT(journey.run_to_arrival(65), 65);
  for (const BodyId id : journey.bodies) EXPECT_GT(journey.world.position(id).x, 41);
}

TEST(Orders, AHordeThatIsSentAnewInEveryStepKeepsUp) {
  for (const int side : {2, 10}) {
    Journey journey;
    journey.add_wall({{20, -25}, {21, 25}});
    journey.add_block({0, -4}, side, side, 1.3);
    Vec2 goal{30, -20};
    while (journey.time < 45) {
      goal.y += journey.dt;
      journey.navigator.send(journey.bodies, goal, 3);
      journey.step();
    }
    for (const BodyId id : journey.bodies)
      EXPECT_LT(length(journey.world.position(id) - goal), 1 + side) << side;
  }
}

TEST(Orders, AHordeWithoutAvoidanceTouchesItsPrey) {
  Journey journey({.avoid = false});
  const BodyId prey = journey.world.add({.type = PhysicsType::kKinematic, .position = {6, 0}});
  journey.navigator.send(journey.add_block({}, 1, 1, 0), Goal::body(prey), 3);
  run_for(journey, 4);
  EXPECT_NEAR(place_of(journey).x, 5, 0.02);
}

void add_gate(Journey& journey, double x, double width) {
  journey.add_wall({{x, -200}, {x + 1, -width / 2}});
  journey.add_wall({{x, width / 2}, {x + 1, 200}});
}

TEST(Orders, AQueueAtAGateDoesNotCountAsArrivedWhileThereIsRoomBeyond) {
  for (const Goal& goal : {Goal::point({24, 0}), Goal::point({33, 0}), Goal::area({{22, -10}, {50, 10}})}) {
    Journey journey;
    add_gate(journey, 20, goal.points == std::vector<Vec2>{{33, 0}} ? 1.4 : 2);
    journey.navigator.send(journey.add_block({0, -5}, 10, 8, 1.3), goal, 3);
    EXPECT_LT(journey.run_to_arrival(150), 150);
    for (const BodyId id : journey.bodies) ASSERT_GT(journey.world.position(id).x, 20);
  }
}

TEST(Orders, ACrowdLetsGoOfALargeBodyThatItHasPressedIntoANarrowGate) {
  Journey journey;
  add_gate(journey, 20, 3);
  const BodyId large = journey.add_block({18.6, 0}, 1, 1, 0, 2)[0];
  journey.navigator.send(large, {10, 40}, 3);
  journey.navigator.send(journey.add_block({5, -6}, 11, 12, 1.05), {50, 0}, 3);
  EXPECT_LT(journey.run_to_arrival(90), 90);
}

TEST(Orders, ThoseWithRivalGoalsOrAStillLeaderComeToRest) {
  for (const bool follows : {false, true}) {
    Journey journey;
    Random random(1);
    const BodyId leader =
        journey.world.add({.type = PhysicsType::kKinematic, .position = {follows ? 20.0 : 90.0, 0}});
    for (const BodyId id : journey.add_block({}, 6, 5, 1.3))
      journey.navigator.send(
          id, follows ? Goal::body(leader) : Goal::point(Vec2{20, 0} + random.direction() * 0.3), 3);
    run_for(journey, 30);
    for (const BodyId id : journey.bodies) {
      EXPECT_LT(length(journey.world.velocity(id)), 0.01);
      EXPECT_LT(length(journey.world.position(id) - Vec2{20, 0}), 7);
    }
    if (!follows) continue;
    journey.world.set_position(leader, {-20, 0});
    run_for(journey, 20);
    for (const BodyId id : journey.bodies) EXPECT_LT(journey.world.position(id).x, -12);
  }
}

TEST(Orders, OneThatIsCarriedOffHasNoLongerArrived) {
  Journey journey;
  journey.navigator.send(journey.add_block({}, 1, 1, 0), {3, 0}, 3);
  run_for(journey, 2);
  journey.world.set_position(journey.bodies[0], {40, 0});
  run_for(journey, 1);
  EXPECT_EQ(journey.navigator.status(journey.bodies[0]), NavigationStatus::kMoving);
}

TEST(Orders, ALongBuildingIsReachedAtItsWallAndNotThroughAFence) {
  Journey journey;
  journey.add_wall({{-12, -4}, {12, -3.8}});
  const BodyId building = journey.world.add(block(-10, -1, 10, 1));
  journey.navigator.send(journey.add_block({0, -20}, 1, 1, 0), Goal::body(building), 3);
  EXPECT_LT(journey.run_to_arrival(20), 20);
  EXPECT_FALSE(
      journey.world.query_shape(Circle{0.7}, {place_of(journey)}, {.ignore = journey.bodies[0]}).empty());
  EXPECT_GT(place_of(journey).y, -2);
}

TEST(Orders, AJamSendsPartOfAHordeThroughTheFurtherGate) {
  const auto count_left_behind = [](double crowding_cost) {
    Journey journey({.crowding_cost = crowding_cost});
    journey.dt = 1.0 / 20;
    for (const Aabb& wall : {Aabb{{0, -200}, {2, -1}}, Aabb{{0, 1}, {2, 25}}, Aabb{{0, 31}, {2, 200}}})
      journey.add_wall(wall);
    journey.navigator.send(journey.add_block({-45, -12}, 25, 20, 1.3), {60, 0}, 3);
    run_for(journey, 60);
    return std::ranges::count_if(journey.bodies, [&](BodyId id) { return journey.world.position(id).x < 0; });
  };
  EXPECT_GT(count_left_behind(0), 200);
  EXPECT_LT(count_left_behind(4), 140);
}

TEST(Orders, ThoseWhoStandMakeRoomAndThenStandAgain) {
  for (const bool sleep : {false, true}) {
    Journey journey({}, {.sleep = sleep});
    const std::vector<BodyId> idle = journey.add_block({10, -6}, 6, 11, 1.2);
    journey.navigator.stop(idle);
    run_for(journey, 1);
    EXPECT_EQ(journey.world.is_asleep(idle[0]), sleep);
    const BodyId tank = journey.add_block({0, 0}, 1, 1, 0, 1.5)[0];
    journey.navigator.send(tank, {27, 0}, 3);
    run_for(journey, 13);
    EXPECT_TRUE(journey.navigator.has_arrived(tank));
    for (const BodyId id : idle) {
      EXPECT_EQ(journey.navigator.status(id), NavigationStatus::kIdle);
      EXPECT_LT(length(journey.world.velocity(id)), 0.01);
    }
  }
}

TEST(Orders, AWayLeadsAcrossTheSeamOfAWrappingWorld) {
  Journey journey({}, {.bounds = Aabb{{0, 0}, {60, 30}}, .edges_x = EdgeMode::kWrap});
  journey.add_wall({{29, 0}, {31, 30}});
  journey.add_wall({{2, 0}, {3, 22}});
  journey.navigator.send(journey.add_block({20, 5}, 1, 1, 0), {40, 5}, 3);
  EXPECT_LT(journey.run_to_arrival(22), 22);
}

TEST(Orders, AHordeWithoutAvoidancePressesOnToItsGoal) {
  Journey journey({.avoid = false});
  journey.add_wall({{20, -10}, {21, 10}});
  journey.navigator.send(journey.add_block({0, -4}, 8, 8, 1.2), {40, 0}, 3);
  EXPECT_LT(journey.run_to_arrival(40), 40);
}

TEST(Orders, EachReplacesOnlyThoseOfItsBodiesAndARemovedBodyDropsOut) {
  Journey journey;
  const std::vector<BodyId> ids = journey.add_block({}, 1, 4, 5);
  Navigator& navigator = journey.navigator;
  navigator.send(ids, {100, 0}, 3);
  navigator.send(ids[1], Goal::point({-6, 5}), 6);
  navigator.release(ids[2]);
  journey.world.remove(ids[3]);
  const BodyId heir = journey.world.add({.position = {0, 40}});
  run_for(journey, 2);
  EXPECT_EQ(navigator.goal(ids[0]), Goal::point({100, 0}));
  EXPECT_NEAR(length(journey.world.velocity(ids[0])), 3, 1e-6);
  EXPECT_TRUE(navigator.has_arrived(ids[1]));
  for (const BodyId id : {ids[2], ids[3], heir}) EXPECT_EQ(navigator.status(id), NavigationStatus::kNone);
  EXPECT_EQ(journey.world.position(heir), (Vec2{0, 40}));
}

TEST(Orders, ABodyThatGrowsTakesAWayThatFitsIt) {
  Journey journey;
  for (const Aabb& wall : {Aabb{{20, -200}, {22, -1.5}}, Aabb{{20, 1.5}, {22, 20}}}) journey.add_wall(wall);
  const BodyId id = journey.add_block({}, 1, 1, 0)[0];
  journey.navigator.send(id, {40, 0}, 3);
  run_for(journey, 1);
  journey.world.set_shape(id, Circle{2});
  EXPECT_LT(journey.run_to_arrival(25), 25);
}

TEST(Orders, BadOnesAreNamedAndChangeNothing) {
  Journey journey;
  Navigator& navigator = journey.navigator;
  const std::vector<BodyId> ids = journey.add_block({}, 2, 1, 2);
  const BodyId post = journey.world.add(block(5, 5, 6, 6));
  const BodyId stale = journey.world.add({});
  journey.world.remove(stale);
  navigator.send(ids, {9, 0}, 3);
  const std::vector<std::byte> before = navigator.snapshot();
  EXPECT_TRUE(fails_with("goal is (NaN, 0)", [&] { navigator.send(ids, {std::nan(""), 0}, 3); }));
  EXPECT_TRUE(fails_with("goal is empty", [&] { navigator.send(ids, Goal{}, 3); }));
  EXPECT_TRUE(fails_with("goal.areas[0]", [&] { navigator.send(ids, Goal::area({{1, 1}, {0, 0}}), 3); }));
  EXPECT_TRUE(fails_with("goal.bodies[0]", [&] { navigator.send(ids, Goal::body(stale), 3); }));
  EXPECT_TRUE(fails_with("speed is 0", [&] { navigator.send(ids, {1, 1}, 0); }));
  EXPECT_TRUE(fails_with("speeds[1] is -1", [&] {
    navigator.send(ids, Goal::point({}), std::array{1.0, -1.0});
  }));
  EXPECT_TRUE(fails_with("ids[1]", [&] { navigator.send(std::array{ids[0], stale}, {1, 1}, 3); }));
  EXPECT_TRUE(fails_with("dynamic or a kinematic", [&] { navigator.send(post, {1, 1}, 3); }));
  EXPECT_TRUE(fails_with("dt is 0", [&] { navigator.steer(0); }));
  EXPECT_TRUE(fails_with("cost is 0.5", [&] { navigator.set_cost(1, 0.5); }));
  EXPECT_TRUE(fails_with("priority is 256", [&] { navigator.set_priority(ids, 256); }));
  EXPECT_TRUE(fails_with("headway", [&] { return Navigator(journey.world, {.headway = -1}); }));
  EXPECT_TRUE(
      fails_with("not a snapshot of a navigator", [&] { navigator.restore(journey.world.snapshot()); }));
  EXPECT_TRUE(fails_with("cut off", [&] { navigator.restore(std::span(before).first(before.size() - 1)); }));
  EXPECT_EQ(navigator.snapshot(), before);
}

}  // namespace
}  // namespace jostle::workloads
