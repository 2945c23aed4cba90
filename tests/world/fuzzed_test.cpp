#include <jostle/core/random.hpp>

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

TEST(Fuzzed, RestoredWorldAgreesAboutAPushThroughAHeap) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    World world;
    for (int i = 0; i < 50; ++i) {
      world.add({.shape = Circle{random.uniform(0.2, 0.6)},
                 .position = random.point_in({{-3, -3}, {3, 3}}),
                 .velocity = random.direction() * 5});
    }
    world.step(kDt);
    const BodyId hero = world.add({.type = PhysicsType::kKinematic, .shape = Circle{1}, .position = {4, 0}});
    World copy;
    copy.restore(world.snapshot());
    for (World* one : {&world, &copy}) {
      for (int move = 0; move < 10; ++move) one->move_and_slide(hero, {-0.3, 0});
    }
    EXPECT_EQ(copy.hash(), world.hash()) << seed;
  }
}

/// Steps a world beside one that has been restored from its snapshot.
void expect_a_copy_to_keep_up(World& world) {
  for (int step = 0; step < 4; ++step) {
    World copy;
    copy.restore(world.snapshot());
    world.step(kDt);
    copy.step(kDt);
    EXPECT_EQ(copy.hash(), world.hash()) << step;
  }
}

TEST(Fuzzed, SnapshotOpensAfterJointsWithEnormousLeversHaveDiverged) {
  const Vec2 far{1e9, -1e9};
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const auto anchor = [&] { return far + random.direction() * 3; };
    World world({.gravity = {500, -1125}});
    const BodyId box = world.add({.shape = Box{1, 0.125}, .mass = 0.3, .rotates = true});
    const BodyId disc = world.add({.shape = Circle{0.25}, .position = anchor(), .mass = 2, .rotates = true});
    world.add_joint(PrismaticJoint{{}, box, anchor(), random.direction(), Limits{-10, 2}, Motor{-2, 1}});
    world.add_joint(PrismaticJoint{box, {}, anchor(), random.direction(), Limits{0, 2}, {}, Spring{1, 1}});
    world.add_joint(WeldJoint{disc, box, anchor(), Spring{2, 0.9}});
    EXPECT_NO_THROW(expect_a_copy_to_keep_up(world)) << seed;
  }
}

TEST(Fuzzed, RestoredWorldAgreesAboutWallsFarOutsideAWrappingWorld) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    World world({.gravity = {28, -28},
                 .bounds = Aabb{{0, 0}, {20, 1}},
                 .edges_x = EdgeMode::kWrap,
                 .edges_y = EdgeMode::kWrap});
    world.add_tiles(tiles({"####"}, 1, {8, random.uniform(1.5, 4)}));
    for (int i = 0; i < 4; ++i) {
      world.add({.shape = Circle{0.49},
                 .position = random.point_in({{9, 0}, {11, 1}}),
                 .velocity = random.direction() * 20,
                 .rotates = true});
    }
    expect_a_copy_to_keep_up(world);
  }
}

TEST(Fuzzed, RestoredWorldAgreesAboutSmallBallsBesideAnEndlessTiltedWall) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    World world;
    world.add({.type = PhysicsType::kStatic, .shape = Box{0.0125, 1e15}, .angle = 20});
    for (int i = 0; i < 8; ++i) {
      world.add({.shape = Circle{0.0025},
                 .position = random.direction() * random.uniform(0, 0.1),
                 .velocity = random.direction() * random.uniform(0, 1)});
    }
    expect_a_copy_to_keep_up(world);
  }
}

}  // namespace
}  // namespace jostle
