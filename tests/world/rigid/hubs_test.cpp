// Many joints on one body must neither gain energy nor give way.

#include "world/fixtures.hpp"

namespace jostle {
namespace {

struct Hub {
  int kind;
  int spokes;
  double mass;
  double radius;
};

JointDef spoke_of(int kind, BodyId hub, BodyId end, Vec2 place) {
  if (kind == 0) return DistanceJoint{.a = hub, .b = end, .anchor_b = place};
  if (kind == 1) return RevoluteJoint{.a = hub, .b = end, .anchor = place / 2};
  if (kind == 2) return WeldJoint{.a = hub, .b = end, .anchor = place / 2};
  return PrismaticJoint{
      .a = hub, .b = end, .anchor = place / 2, .axis = normalized(place), .limits = Limits{-0.2, 0.2}};
}

/// Returns the most kinetic energy that a fan of spokes ever has, over what it starts with.
double energy_gain(const Hub& hub) {
  World world({.threads = 1});
  world.set_rule(0, 0, kIgnored);
  const BodyId center = world.add({.mass = hub.mass, .rotates = true});
  for (int i = 0; i < hub.spokes; ++i) {
    const Vec2 place = direction(1.0 * i / hub.spokes) * hub.radius;
    const BodyId end =
        world.add({.position = place, .velocity = {0, i % 2 == 0 ? 1.0 : -1.0}, .rotates = true});
    world.add_joint(spoke_of(hub.kind, center, end, place));
  }
  double most = 0;
  for (int frame = 0; frame < 60; ++frame) {
    world.step(kDt);
    double twice = 0;
    for (const BodyId id : world.bodies()) {
      const double spin = world.angular_velocity(id);
      twice += world.mass(id) * length_squared(world.velocity(id)) + world.inertia(id) * spin * spin;
    }
    most = std::max(most, twice / hub.spokes);
  }
  return most;
}

TEST(Hubs, GainNoEnergy) {
  for (int kind = 0; kind < 4; ++kind) {
    for (const Hub& hub :
         {Hub{kind, 4, 0.2, 1}, Hub{kind, 4, 16, 10}, Hub{kind, 6, 1, 10}, Hub{kind, 12, 1, 1}})
      EXPECT_LT(energy_gain(hub), 1.1)
          << "kind " << kind << ", " << hub.spokes << " spokes, mass " << hub.mass;
  }
}

TEST(Hubs, AWheelOfRodsThatHangsByItsAxleKeepsItsShape) {
  World world({.gravity = {0, 10}, .threads = 1});
  const BodyId hub = world.add({});
  world.add_joint(DistanceJoint{.b = hub, .anchor_a = {0, -5}});
  std::vector<BodyId> rim;
  for (int i = 0; i < 12; ++i)
    rim.push_back(world.add({.position = direction(i * std::numbers::pi / 6) * 3}));
  for (std::size_t i = 0; i < rim.size(); ++i) {
    const BodyId next = rim[(i + 1) % rim.size()];
    world.add_joint(DistanceJoint{.a = hub, .b = rim[i], .anchor_b = world.position(rim[i])});
    world.add_joint(DistanceJoint{
        .a = next, .b = rim[i], .anchor_a = world.position(next), .anchor_b = world.position(rim[i])});
  }
  run(world, 120);
  EXPECT_NEAR(world.position(hub).y, 0, 0.01);
  for (const BodyId id : rim) {
    EXPECT_NEAR(length(world.position(id) - world.position(hub)), 3, 0.01);
    EXPECT_LT(length(world.velocity(id)), 0.01);
  }
}

}  // namespace
}  // namespace jostle
