#pragma once

#include "world/rigid/playground.hpp"

namespace jostle::faults {

inline constexpr Aabb kYard{{0, 0}, {60, 60}};

inline BodyDef any_body(Random& random) {
  constexpr std::array kTypes{PhysicsType::kDynamic, PhysicsType::kDynamic, PhysicsType::kKinematic,
                              PhysicsType::kStatic, PhysicsType::kNone};
  return {.type = kTypes.at(random.below(kTypes.size())),
          .shape = random_rigid_shape(random, 0.6),
          .position = random.point_in(kYard),
          .velocity = random.direction() * 3,
          .material = {random.below(3) * 0.4, random.below(2) * 0.5},
          .layer = static_cast<int>(random.below(3)),
          .bullet = random.below(20) == 0,
          .rotates = random.below(3) == 0};
}

/// Adds some of everything that a step handles, among `circles` plain bodies.
inline void fill(World& world, int circles) {
  Random random(3);
  world.set_gravity({0, 10});
  world.set_rule(0, 2, kSensor);
  world.add_tiles(tiles({"#..#", "....", "####"}, 2, {20, 50}));
  world.add_outline({.points = {{5, 40}, {15, 45}, {5, 50}}});
  for (int i = 0; i < circles; ++i) world.add(ball(random.point_in(kYard), 0.4, random.direction()));
  for (int i = 0; i < 40; ++i) world.add(any_body(random));
  world.add_joint(
      RevoluteJoint{.b = world.add({.position = {50, 5}, .gravity_scale = 0}), .anchor = {50, 5}});
  const BodyId hero = world.add({.type = PhysicsType::kKinematic, .shape = Box{1, 2}, .position = {24, 52}});
  world.follow(world.add({.layer = 2}), hero, {1, 0});
  world.move_and_slide(hero, {0.5, 2});
}

/// All that a user can see of a world: its snapshot, and what its indexes find.
inline std::pair<std::vector<std::byte>, std::vector<BodyId>> observe(const World& world) {
  std::vector<BodyId> found;
  for (const Aabb box : {Aabb{{-99, -99}, {30, 30}}, Aabb{{30, -99}, {99, 30}}, Aabb{{-99, 30}, {99, 99}}}) {
    const std::vector<BodyId> some = world.query_box(box);
    found.insert(found.end(), some.begin(), some.end());
  }
  return {world.snapshot(), found};
}

}  // namespace jostle::faults
