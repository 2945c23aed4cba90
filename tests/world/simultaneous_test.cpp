// Simultaneous impacts give the symmetric result, whatever the order in which the bodies were added.

#include "world/fixtures.hpp"

#include <numeric>

namespace jostle {
namespace {

BodyDef bouncy(BodyDef def, double restitution = 1, double friction = 0) {
  def.material = {restitution, friction};
  return def;
}

BodyDef post(Vec2 position) { return {.type = PhysicsType::kStatic, .position = position}; }

/// The bodies' velocities after a second, when they are added in a random order and turned by `angle`.
std::vector<Vec2> velocities_after(std::vector<BodyDef> defs, std::uint64_t seed, double angle = 0) {
  const auto turn = [](Vec2 v, double by) {
    return direction(by) * v.x + perpendicular(direction(by)) * v.y;
  };
  Random random(seed);
  std::vector<std::size_t> order(defs.size());
  std::iota(order.begin(), order.end(), 0);
  for (std::uint32_t i = 1; i < order.size(); ++i) std::swap(order[i], order[random.below(i + 1)]);
  World world;
  std::vector<BodyId> ids(defs.size());
  for (const std::size_t i : order) {
    defs[i].position = turn(defs[i].position, angle);
    defs[i].velocity = turn(defs[i].velocity, angle);
    defs[i].angle += angle;
    ids[i] = world.add(defs[i]);
  }
  run(world, 60);
  std::vector<Vec2> velocities;
  for (const BodyId id : ids) velocities.push_back(turn(world.velocity(id), -angle));
  return velocities;
}

TEST(SimultaneousImpacts, ABallComesStraightBackFromBetweenTwoPosts) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    for (const double restitution : {1.0, 0.5}) {
      for (const double speed : {10.0, 400.0}) {
        const std::vector defs{bouncy(ball({-3, 0}, 0.5, {speed, 0}), restitution), post({0, 0.55}),
                               post({0, -0.55})};
        EXPECT_TRUE(is_near(velocities_after(defs, seed, 0.7 * static_cast<double>(seed))[0],
                            {-speed * restitution, 0}, 1e-5 * speed));
      }
    }
  }
}

TEST(SimultaneousImpacts, ABallThatHitsTwoGivesTheTextbookResult) {
  // Three equal discs touch at 30°. The first comes back at a fifth of its speed.
  const std::vector defs{bouncy(ball({-3, 0}, 0.5, {10, 0})), bouncy(ball({0, 0.5}, 0.5)),
                         bouncy(ball({0, -0.5}, 0.5))};
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const std::vector<Vec2> after = velocities_after(defs, seed, 0.7 * static_cast<double>(seed));
    EXPECT_TRUE(is_near(after[0], {-2, 0}, 1e-4));
    EXPECT_TRUE(is_near(after[1], {6, 2 * std::sqrt(3.0)}, 1e-4));
    EXPECT_TRUE(is_near(after[2], {6, -2 * std::sqrt(3.0)}, 1e-4));
  }
}

TEST(Impacts, ABallThatIsStruckHardHitsTheNextInTheSameStep) {
  for (const Index index : {Index::kGrid, Index::kQuadtree}) {
    World world({.index = index, .threads = 1});
    const Material elastic{.restitution = 1};
    world.add({.position = {-1.001, 0}, .velocity = {90, 0}, .material = elastic});
    const BodyId struck = world.add({.material = elastic});
    const BodyId next = world.add({.shape = Circle{0.1}, .position = {0.8, 0}, .material = elastic});
    world.step(kDt);
    EXPECT_TRUE(is_near(world.position(struck), {0.2, 0}, 1e-9));
    EXPECT_TRUE(is_near(world.velocity(next), {90, 0}, 1e-9));
  }
}

TEST(SimultaneousImpacts, MirroredScenesStayMirroredAndKeepTheirEnergy) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const bool is_elastic = seed % 2 == 0;
    const double restitution = is_elastic ? 1 : random.uniform(0.5, 1);
    const double friction = is_elastic ? 0 : 0.3;
    std::vector defs{bouncy(
        {.shape = seed % 3 == 0 ? Shape(Box{1, 1.2}) : Circle{0.7}, .position = {-3, 0}, .velocity = {10, 0}},
        restitution, friction)};
    for (int row = 0; row < 3; ++row) {
      BodyDef def = bouncy(ball({1.5 * row, random.uniform(0.55, 0.9)}, 0.5), restitution, friction);
      def.mass = random.uniform(0.3, 3);
      def.type = random.below(5) == 0 ? PhysicsType::kStatic : PhysicsType::kDynamic;
      defs.push_back(def);
      def.position.y = -def.position.y;
      defs.push_back(def);
    }
    const std::vector<Vec2> after = velocities_after(defs, seed);
    const std::vector<Vec2> reordered = velocities_after(defs, seed + 1000);
    double twice_energy = 0;
    for (std::size_t i = 0; i < defs.size(); ++i) {
      const Vec2 twin = after[i == 0 ? 0 : ((i - 1) ^ 1U) + 1];
      EXPECT_TRUE(is_near(after[i], {twin.x, -twin.y}, 1e-3));
      EXPECT_TRUE(is_near(after[i], reordered[i], 1e-3));
      twice_energy += defs[i].mass * length_squared(after[i]);
    }
    EXPECT_LT(twice_energy, 100.01);
    EXPECT_GT(twice_energy, is_elastic ? 99.99 : 0);
  }
}

TEST(SimultaneousImpacts, TwoBallsThatHitOneFromBothSidesLeaveItStill) {
  const std::vector defs{bouncy(ball({0, 0}, 0.5), 0.5), bouncy(ball({-3, 0}, 0.5, {10, 0}), 0.5),
                         bouncy(ball({3, 0}, 0.5, {-10, 0}), 0.5)};
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const std::vector<Vec2> after = velocities_after(defs, seed);
    EXPECT_TRUE(is_near(after[0], {}, 1e-5));
    EXPECT_TRUE(is_near(after[1], {-5, 0}, 1e-4));
  }
}

TEST(SimultaneousImpacts, AnImpactExactlyAtTheEndOfAStepStillBounces) {
  for (const Shape& shape : {Shape(Circle{0.5}), Shape(Box{1, 1})}) {
    for (const PhysicsType type : {PhysicsType::kStatic, PhysicsType::kDynamic}) {
      for (int speed = 4; speed <= 60; ++speed) {
        const std::vector defs{bouncy({.shape = shape, .position = {-3, 0}, .velocity = {1.0 * speed, 0}}),
                               BodyDef{.type = type, .shape = shape}};
        const std::vector<Vec2> after = velocities_after(defs, 0, speed % 2 * 0.3);
        EXPECT_TRUE(is_near(after[1] - after[0], {1.0 * speed, 0}, 1e-3));
      }
    }
  }
}

TEST(SimultaneousImpacts, EachIsReportedWithItsShareOfTheImpulse) {
  World world;
  const BodyId id = world.add(bouncy(ball({-0.9, 0}, 0.5, {10, 0})));
  for (const double y : {0.55, -0.55}) world.add(post({0, y}));
  world.step(kDt);
  ASSERT_EQ(world.events_of(id).size(), 2U);
  for (const CollisionEvent& event : world.events_of(id))
    EXPECT_NEAR(event.impulse * event.normal.x, 10, 1e-6);
}

}  // namespace
}  // namespace jostle
