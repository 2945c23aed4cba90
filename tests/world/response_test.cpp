#include "world/fixtures.hpp"

namespace jostle {
namespace {

TEST(Response, AFreeBodyMovesInFullPrecision) {
  World world;
  const BodyId id = world.add(ball({0.1, 0.2}, 1, {0.3, 1e-7}));
  world.add(ball({0.1, 2.21}, 1, {0.3, 1e-7}));
  world.step(0.7);
  EXPECT_EQ(world.position(id), (Vec2{0.1 + 0.3 * 0.7, 0.2 + 1e-7 * 0.7}));
  EXPECT_EQ(world.velocity(id), (Vec2{0.3, 1e-7}));
}

TEST(Response, GravityScaleDampingAndImpulsesFollowTheirFormulas) {
  World world({.gravity = {0, 10}});
  const BodyId falls = world.add(ball({0, 0}, 1));
  const BodyId rises = world.add(with(ball({10, 0}, 1), [](BodyDef& def) { def.gravity_scale = -0.5; }));
  const BodyId slows = world.add({.position = {20, 0}, .mass = 4, .gravity_scale = 0, .damping = 2});
  world.apply_impulse(slows, {12, 0});
  run(world, 60);
  EXPECT_TRUE(is_near(world.velocity(falls), {0, 10}));
  EXPECT_NEAR(world.position(falls).y, 5, 0.05);
  EXPECT_TRUE(is_near(world.velocity(rises), {0, -5}));
  EXPECT_TRUE(is_near(world.velocity(slows), {3 / std::pow(1 + 2 * kDt, 60), 0}));
}

TEST(Response, EachTypeMovesAsItShould) {
  World world({.gravity = {0, 10}});
  const BodyId none = world.add({.type = PhysicsType::kNone, .velocity = {1, 0}});
  const BodyId fixed = world.add({.type = PhysicsType::kStatic, .position = {0.5, 0}, .velocity = {1, 0}});
  const BodyId driven = world.add({.type = PhysicsType::kKinematic, .position = {-1, 0}, .velocity = {3, 0}});
  run(world, 60);
  EXPECT_EQ(world.position(none), Vec2{});
  EXPECT_EQ(world.position(fixed), (Vec2{0.5, 0}));
  EXPECT_TRUE(is_near(world.position(driven), {2, 0}));
}

TEST(Response, AnOverlapOpensByMassAndLeavesNoVelocity) {
  World world;
  const BodyId light = world.add(ball({0, 0}, 1));
  const BodyId heavy = world.add(with(ball({1.5, 0}, 1), [](BodyDef& def) { def.mass = 3; }));
  run(world, 30);
  EXPECT_TRUE(is_near(world.position(light), {-0.375, 0}, 0.01));
  EXPECT_TRUE(is_near(world.position(heavy), {1.625, 0}, 0.01));
  EXPECT_TRUE(is_near(world.velocity(light), {}, 1e-5));
}

TEST(Response, ACrowdedSpawnSpreadsWithoutFlyingApart) {
  for (const double dt : {kDt, 1e-4}) {
    World world;
    Random random(1);
    for (int i = 0; i < 100; ++i) world.add({.position = random.point_in({{0, 0}, {5, 5}})});
    run(world, 200, dt);
    for (const BodyId id : world.bodies()) EXPECT_EQ(world.velocity(id), Vec2{});
    for (const CollisionEvent& event : world.events()) EXPECT_LT(event.depth, 0.005);
  }
}

TEST(Response, AStackStaysDownThroughShortAndUnevenSteps) {
  World world({.gravity = {0, 10}, .bounds = Aabb{{-5, -99}, {5, 0}}});
  BodyId top;
  for (int i = 0; i < 10; ++i) top = world.add(crate(0, -1 - i, 1, -i));
  run(world, 600);
  world.step(1e-6);
  Random random(1);
  for (int step = 0; step < 900; ++step) {
    world.step(step < 300 ? kDt : random.uniform(1.0 / 144, 1.0 / 30));
    ASSERT_GT(world.position(top).y, -9.505);
  }
  EXPECT_TRUE(is_near(world.velocity(top), {}, 0.05));
}

TEST(Response, ABounceUnderGravityNeverGainsEnergy) {
  for (const double height : {0.3, 1.0, 5.0}) {
    for (const double restitution : {0.8, 0.95, 1.0}) {
      World world({.gravity = {0, 10}, .bounds = Aabb{{-5, -99}, {5, 0.5}}});
      const BodyId id = world.add({.position = {0, -height}, .material = {restitution}});
      run(world, 3000);
      double peak = 0;
      for (int step = 0; step < 130; ++step) {
        world.step(kDt);
        peak = std::max(peak, -world.position(id).y);
      }
      EXPECT_NEAR(peak, restitution == 1 ? height : 0, 0.005) << height << " " << restitution;
    }
  }
}

TEST(Response, ABoxSlidesOverFlushMovingBodies) {
  for (const PhysicsType type : {PhysicsType::kKinematic, PhysicsType::kDynamic}) {
    World world({.gravity = {0, 10}, .bounds = Aabb{{-0.5, -9}, {19.5, 1}}});
    for (int i = 0; i < 20; ++i) world.add(block(i - 0.5, 0, i + 0.5, 1, type));
    const BodyId id = world.add({.shape = Box{0.8, 0.8}, .position = {0, -0.4}, .velocity = {3, 0}});
    run(world, 240);
    EXPECT_TRUE(is_near(world.position(id), {12, -0.4}, 0.004));
  }
}

TEST(Response, AHeadOnImpactFollowsTheTextbook) {
  for (const double restitution : {0.0, 0.4, 1.0}) {
    World world;
    const BodyId a = world.add({.velocity = {6, 0}, .mass = 2, .material = {restitution}});
    const BodyId b = world.add({.position = {2.03, 0}, .velocity = {-1, 0}, .mass = 5});
    run(world, 60);
    const double meets = 1.03 / 7;
    const double after_a = 1 - restitution * 5;
    EXPECT_NEAR(world.velocity(a).x, after_a, 1e-5);
    EXPECT_NEAR(world.velocity(b).x, 1 + restitution * 2, 1e-5);
    EXPECT_NEAR(world.position(a).x, 6 * meets + after_a * (1 - meets), 1e-4);
  }
}

TEST(Response, AnImpactRunsThroughARowOfBallsWithinOneStep) {
  World world;
  std::vector<BodyId> row;
  for (int i = 0; i < 30; ++i) row.push_back(world.add({.position = {1.0 * i, 0}, .material = {1}}));
  world.set_velocity(row.front(), {3, 0});
  world.step(kDt);
  for (const BodyId id : row) EXPECT_TRUE(is_near(world.velocity(id), {id == row.back() ? 3.0 : 0, 0}, 1e-6));
}

TEST(Response, ABallBouncesToTheHeightOfItsRestitutionAndComesToRest) {
  World world({.gravity = {0, 10}, .bounds = Aabb{{-5, -30}, {5, 0}}});
  const BodyId id = world.add({.position = {0, -10.5}, .material = {0.5}});
  while (world.velocity(id).y >= 0) world.step(kDt);
  while (world.velocity(id).y < 0) world.step(kDt);
  EXPECT_NEAR(world.position(id).y, -3, 0.06);
  run(world, 600);
  EXPECT_TRUE(is_near(world.position(id), {0, -0.5}, 0.005));
  EXPECT_TRUE(is_near(world.velocity(id), {}, 1e-6));
}

TEST(Response, FrictionStopsACrateWhereCoulombSays) {
  for (const PhysicsType floor : {PhysicsType::kStatic, PhysicsType::kKinematic}) {
    World world({.gravity = {0, 10}});
    world.add(with(block(-50, 0, 50, 1, floor), [](BodyDef& def) { def.material.friction = 0.8; }));
    const BodyId id =
        world.add({.shape = Box{1, 1}, .position = {0, -0.5}, .velocity = {8, 0}, .material = {0, 0.2}});
    run(world, 200);
    EXPECT_NEAR(world.position(id).x, 8 * 8 / (2 * 0.4 * 10), 0.1);
    EXPECT_NEAR(world.velocity(id).x, 0, 1e-5);
  }
}

TEST(Response, FrictionHoldsOnASlopeOnlyBelowItsAngle) {
  for (const double friction : {0.45, 0.55}) {
    World world({.gravity = {0, 10}});
    world.add_outline({.points = {{-20, -10}, {20, 10}}, .closed = false, .material = {0, friction}});
    const Vec2 start = normalized({1, -2}) * 0.5;
    const BodyId id = world.add({.position = start, .material = {0, friction}});
    run(world, 120);
    const double acceleration = std::max(0.0, 10 * (1 - 2 * friction) / std::sqrt(5));
    EXPECT_NEAR(length(world.position(id) - start), acceleration * 2, 0.01);
  }
}

TEST(Response, AMassOf100RestsOnAMassOf1) {
  for (const Shape& shape : {Shape(Box{4, 4}), Shape(Circle{2})}) {
    World world({.gravity = {0, 10}});
    world.add(block(-20, 0, 20, 1));
    const BodyId light = world.add({.shape = shape, .position = {0, -2}});
    const BodyId heavy = world.add({.shape = shape, .position = {0, -6}, .mass = 100});
    run(world, 600);
    EXPECT_TRUE(is_near(world.position(light), {0, -2}, 1e-6));
    EXPECT_TRUE(is_near(world.position(heavy), {0, -6}, 0.02));
    EXPECT_TRUE(is_near(world.velocity(heavy), {}, 1e-3));
  }
}

TEST(Response, ACrowdCannotShoveAHigherPriority) {
  World world;
  const BodyId player = world.add({.push_priority = 1});
  std::vector<BodyId> crowd;
  for (int i = 0; i < 200; ++i)
    crowd.push_back(world.add({.position = {2 + std::floor(i / 10.0), i % 10 - 4.5}, .mass = 50}));
  Tally tally;
  for (int step = 0; step < 300; ++step) {
    for (const BodyId id : crowd) world.set_velocity(id, normalized(-world.position(id)) * 2);
    tally.step(world);
    ASSERT_EQ(world.position(player), Vec2{});
  }
  EXPECT_GE(world.events_of(player).size(), 4U);
}

TEST(Response, AKinematicBodyPushesAndCrushesAgainstAWall) {
  World world;
  world.add(block(10, -5, 11, 5));
  const BodyId victim = world.add(ball({5, 0}, 1));
  const BodyId press = world.add({.type = PhysicsType::kKinematic, .shape = Box{4, 8}, .velocity = {2, 0}});
  const auto crushed = [&] {
    const std::vector<CollisionEvent> events = world.events_of(victim);
    return std::any_of(events.begin(), events.end(),
                       [&](const auto& event) { return event.src_crushed && event.dst == press; });
  };
  for (int step = 0; step < 178; ++step) {
    world.step(kDt);
    ASSERT_FALSE(crushed()) << step;
  }
  EXPECT_NEAR(world.position(victim).x - world.position(press).x, 3, 0.01);
  run(world, 20);
  EXPECT_TRUE(crushed());
  EXPECT_TRUE(is_near(world.position(victim), {9, 0}, 0.01));
  EXPECT_TRUE(is_near(world.position(press), {6.6, 0}));
}

TEST(Response, ANearMissIsNeitherSlowedNorReported) {
  for (const double restitution : {0.0, 1.0}) {
    World world;
    const BodyId id = world.add({.position = {-5.3, 1.001}, .velocity = {50, 0}, .material = {restitution}});
    world.add({});
    world.add(block(4, -1, 5, 0.5));
    EXPECT_EQ(Tally().step(world, 20).begins, 0);
    EXPECT_EQ(world.velocity(id), (Vec2{50, 0}));
  }
}

TEST(Response, ASolidBulletStrikesTheFirstBodyInItsWayAtAnySpeed) {
  World world;
  const BodyId first = world.add({.position = {500, -1}, .velocity = {0, 120}});
  const BodyId second = world.add({.position = {600, 0}});
  const BodyId bullet = world.add(
      {.shape = Circle{0.05}, .velocity = {60'000, 0}, .mass = 1e-6, .material = {1}, .bullet = true});
  world.step(kDt);
  ASSERT_EQ(world.events().size(), 1U);
  EXPECT_EQ(world.events()[0].src, bullet);
  EXPECT_EQ(world.events()[0].dst, first);
  EXPECT_NEAR(world.events()[0].time, 0.49945, 1e-5);
  EXPECT_LT(world.velocity(bullet).x, -59'000);
  EXPECT_NEAR(world.velocity(first).x, 0.12, 0.001);
  EXPECT_EQ(world.velocity(second), Vec2{});
}

TEST(Response, BodiesCollideAndTravelAcrossWrappingEdges) {
  World world({.bounds = Aabb{{0, 0}, {10, 10}}, .edges_x = EdgeMode::kWrap, .edges_y = EdgeMode::kOpen});
  const BodyId a = world.add({.position = {9, 5}, .velocity = {2, 0}, .material = {1}});
  const BodyId b = world.add({.position = {0.2, 5}});
  const BodyId rover = world.add({.position = {1, 9}, .velocity = {-3, 3}});
  run(world, 60);
  EXPECT_TRUE(is_near(world.position(a), {9.2, 5}));
  EXPECT_TRUE(is_near(world.position(b), {2, 5}));
  EXPECT_TRUE(is_near(world.position(rover), {8, 12}));
  EXPECT_FALSE(world.edges());
}

TEST(Response, ASceneBehavesAlikeAtAnyScaleAndDistance) {
  const auto pile_height = [](double unit, Vec2 origin) {
    World world({.gravity = {0, 10 * unit},
                 .bounds = Aabb{origin - Vec2{0, 40 * unit}, origin + Vec2{10.3 * unit, 0}}});
    Random random(3);
    for (int i = 0; i < 150; ++i)
      world.add(ball(
          origin + Vec2{0.6 + i % 9 * 1.1 + random.uniform(0, 0.09), -0.6 - std::floor(i / 9.0) * 1.1} * unit,
          unit / 2));
    run(world, 400);
    double sum = 0;
    for (const BodyId id : world.bodies()) sum += (origin.y - world.position(id).y) / unit;
    return sum / 150;
  };
  const double expected = pile_height(1, {});
  EXPECT_NEAR(expected, 6.9, 0.4);  // 150 discs at the density of a dense packing.
  for (const double unit : {1e-6, 32.0, 1e6}) EXPECT_NEAR(pile_height(unit, {}), expected, 0.3);
  EXPECT_NEAR(pile_height(1, {1e9, -1e9}), expected, 0.3);
}

TEST(Response, BodiesAtOnePointSpreadOutOrAreRefused) {
  World world;
  const std::vector<BodyId> few = world.add_many(std::vector<Vec2>(40));
  run(world, 600);
  for (const BodyId id : few)
    EXPECT_GT(world.nearest(world.position(id), {.filter = {.ignore = id}})[0].distance, 0.49);

  const std::vector<BodyId> many = world.add_many(std::vector<Vec2>(4000, Vec2{500, 0}));
  const std::uint64_t before = world.hash();
  EXPECT_TRUE(fails_with("pairs of bodies", [&] { world.step(kDt); }));
  EXPECT_EQ(world.hash(), before);
  EXPECT_EQ(world.query_point(world.position(few[7])), std::vector{few[7]});
  world.remove_many(many);
  EXPECT_EQ(Tally().step(world).begins, 0);
}

}  // namespace
}  // namespace jostle
