#include "world/fixtures.hpp"

// Faults that the world's fuzzer found, in plain form.

namespace jostle {
namespace {

TEST(Fuzzed, PointBeyondACornerOfTheBoundsComesIn) {
  const Aabb bounds{{-3.75, -4}, {-1.75, -1.5}};
  World world({.bounds = bounds});
  const BodyId point = world.add(ball({-3.875, 0}, 0));
  world.step(kDt);
  EXPECT_TRUE(is_near(world.position(point), {-3.75, -1.5}, 1e-3));
}

TEST(Fuzzed, RestoredWrappingWorldCastsAlikeAtTerrainOutOfBounds) {
  World world({.bounds = Aabb{{0, 0}, {8, 2}}, .edges_y = EdgeMode::kWrap});
  world.add_tiles(tiles({"#"}, 1, {2, 10}));
  world.add(ball({70, 1}, 1));
  world.add(ball({-7, 1}, 0.01));
  World restored;
  restored.restore(world.snapshot());
  EXPECT_EQ(restored.raycast_all({2.5, 0.5}, {22, -20}).size(),
            world.raycast_all({2.5, 0.5}, {22, -20}).size());
}

TEST(Fuzzed, MovingBodyThatReachesHalfwayRoundAWrappingWorldIsRefused) {
  World world({.bounds = Aabb{{0, 0}, {100, 4}}, .edges_y = EdgeMode::kWrap});
  const BodyId fits = world.add(ball({10, 2}, 2));
  const BodyId wall = world.add(block(50, -10, 51, 10));
  const std::uint64_t before = world.hash();
  EXPECT_THROW(world.add(ball({30, 2}, 2.1)), Error);
  EXPECT_THROW(world.set_shape(fits, Box{1, 9}), Error);
  EXPECT_THROW(static_cast<void>(world.try_resize(fits, Circle{5})), Error);
  EXPECT_THROW(world.set_type(wall, PhysicsType::kKinematic), Error);
  EXPECT_EQ(world.hash(), before);
}

TEST(Fuzzed, QueriesFollowRemovalsAfterRestoringBodiesThatNoStepHasSeen) {
  for (const Index index : {Index::kGrid, Index::kQuadtree}) {
    World world({.index = index});
    const BodyId stepped = world.add(ball({-10, 0}, 0.5));
    world.step(kDt);
    const BodyId first = world.add(ball({0, 0}, 0.5));
    const BodyId second = world.add(ball({10, 0}, 0.5));
    const BodyId third = world.add(ball({20, 0}, 0.5));
    world.restore(world.snapshot());
    world.remove(first);
    EXPECT_EQ(world.query_point({20, 0}), std::vector{third});
    world.remove(third);
    EXPECT_EQ(world.query_box({{-50, -1}, {50, 1}}), (std::vector{stepped, second}));
    world.set_type(second, PhysicsType::kNone);
    EXPECT_EQ(world.query_box({{-50, -1}, {50, 1}}), std::vector{stepped});
  }
}

TEST(Fuzzed, OutlinesAroundABodyReportInTheOrderOfTheirIds) {
  for (const Index index : {Index::kGrid, Index::kQuadtree}) {
    World world({.index = index});
    std::vector<BodyId> zones;
    for (const double size : {40.0, 3.0, 500.0, 9.0, 3.5})
      zones.push_back(world.add_outline({.points = {{-size, -size}, {size, -size}, {0, size}}}));
    world.add({.type = PhysicsType::kKinematic, .shape = Circle{0.1}});
    world.step(kDt);
    std::vector<BodyId> reported;
    for (const CollisionEvent& event : world.events()) reported.push_back(event.dst);
    EXPECT_EQ(reported, zones);
  }
}

TEST(Fuzzed, RayFromBeyondAnEdgeHasThatEdgesNormalHoweverItIsCut) {
  for (int size = 1; size <= 200; ++size) {
    World world({.bounds = Aabb{{0, 0}, {25, 85}}, .edges_y = EdgeMode::kOpen});
    world.add(ball({12, 80}, 0.05 * size));
    const std::vector<CastHit> hits = world.raycast_all({-125, 34}, {31, 60});
    ASSERT_EQ(hits.size(), 1);
    EXPECT_EQ(hits[0].normal, (Vec2{1, 0})) << size;
  }
}

TEST(Fuzzed, ShapeCastMeetsTilesUnderItsMiddleHoweverItIsCut) {
  for (const double radius : {0.1, 0.3, 1.0, 5.0}) {
    World world;
    world.add_tiles(tiles({std::string(60, '#')}, 1, {0, 10}));
    world.add(ball({0, -100}, radius));
    for (const double way : {-40.0, 40.0}) {
      const std::optional<CastHit> hit = world.shape_cast(Box{4, 4}, {{30 + way / -2, 7.5}}, {way, 2.5});
      ASSERT_TRUE(hit);
      EXPECT_TRUE(is_near(hit->point, {30 + way * -0.3, 10}, 1e-9)) << radius;
    }
  }
}

TEST(Fuzzed, QueriesFindTheFarEndOfTheLongestBodyInAWrappingWorld) {
  World world({.bounds = Aabb{{0, 0}, {100, 100}}, .edges_x = EdgeMode::kWrap, .edges_y = EdgeMode::kWrap});
  const BodyId rod = world.add({.shape = Capsule{{0, 0}, {34, 34}, 1}, .position = {99, 99}});
  EXPECT_EQ(world.query_point({33, 33}), std::vector{rod});
  EXPECT_TRUE(world.raycast({15, 49}, {49, 15}));
}

TEST(Fuzzed, StepLeavesAnInertFollowerOfACarriedCharacter) {
  World world;
  const BodyId hero = world.add({.type = PhysicsType::kKinematic, .shape = Box{1, 1}});
  const BodyId shadow = world.add({.type = PhysicsType::kNone});
  world.follow(shadow, hero);
  world.move_and_slide(hero, {});
  world.add({.type = PhysicsType::kKinematic, .shape = Box{1, 4}, .position = {-1, 0}, .velocity = {6, 0}});
  world.step(kDt);
  EXPECT_GT(world.position(hero).x, 0.05);
  EXPECT_EQ(world.position(shadow), Vec2{});
}

}  // namespace
}  // namespace jostle
