#pragma once

#include "world/fixtures.hpp"

namespace jostle {

/// Any shape, a compound among them, which fits in a circle of radius `size`.
inline Shape random_rigid_shape(Random& random, double size) {
  if (random.below(4) > 0) return random_shape(random, size);
  std::vector<CompoundPart> parts;
  for (std::uint32_t i = 2 + random.below(3); i > 0; --i)
    parts.push_back(
        {random_shape(random, size / 2), {random.direction() * (size / 2), random.uniform(0, 6)}});
  return Compound(parts);
}

/// A joint of any kind between two bodies, either of which may be the world.
inline JointDef random_joint(Random& random, BodyId a, BodyId b, Vec2 near_a, Vec2 near_b) {
  const auto sometimes = [&](auto setting) {
    return random.below(3) == 0 ? std::optional(setting) : std::nullopt;
  };
  const std::optional limits = sometimes(Limits{-random.uniform(), random.uniform(0, 3)});
  const std::optional motor = sometimes(Motor{random.uniform(-3, 3), random.uniform(0, 100)});
  const std::optional spring = sometimes(Spring{random.uniform(0.5, 20), random.uniform()});
  const Strength strength{.force = random.below(3) == 0 ? random.uniform(0, 300) : HUGE_VAL};
  const bool collide = random.below(4) == 0;
  const Vec2 middle = (near_a + near_b) / 2;
  switch (random.below(6)) {
    case 0:
      return RevoluteJoint{a, b, middle, limits, motor, spring, strength, collide};
    case 1:
      return DistanceJoint{a, b, near_a, near_b, {}, limits, motor, spring, strength, collide};
    case 2:
      return PrismaticJoint{a, b, middle, random.direction(), limits, motor, spring, strength, collide};
    case 3:
      return WeldJoint{a, b, middle, spring, strength, collide};
    case 4:
      return WheelJoint{a, b, near_b, random.direction(), limits, motor, spring, strength, collide};
    default:
      return TargetJoint{b, near_b, near_a, random.uniform(0, 200)};
  }
}

/// Makes random calls of every kind on a world. Two with one seed make the same calls for as long as their
/// worlds agree.
class Playground {
 public:
  Playground(std::uint64_t seed, WorldConfig config) : random_(seed) {
    config.gravity = {0, seed % 4 == 3 ? 0.0 : 10.0};
    config.bounds = Aabb{{0, 0}, {24, 12}};
    config.edges_x = seed % 3 == 0 ? EdgeMode::kWrap : EdgeMode::kSolid;
    config.sleep = seed % 2 == 0;
    world = World(config);
    world.set_rule(0, 1, kSensor);
    grid_ = world.add_tiles(tiles({"##....#.....##..", "###..###....####"}, 1.5, {0, 9}));
    for (int i = 0; i < 30; ++i) add();
    for (int i = 0; i < 5; ++i) join();
  }

  /// It leaves the world alone in every other hundred frames, so that bodies can fall asleep.
  void write(int frame) {
    if (frame / 100 % 2 == 1) return;
    const BodyId id = any_body();
    const Vec2 way = random_.direction() * 4;
    const bool is_free = world.type(id) != PhysicsType::kKinematic;
    switch (random_.below(40)) {
      case 0:
        add();
        break;
      case 1:
        world.remove(id);
        break;
      case 2:
        join();
        break;
      case 3:
        world.apply_impulse(id, way, any_place());
        break;
      case 4:
        world.apply_force(id, way * 9, any_place());
        break;
      case 5:
        world.apply_blast({any_place(), 3, 4});
        break;
      case 6:
        world.set_type(id, static_cast<PhysicsType>(random_.below(4)));
        break;
      case 7:
        world.set_rotates(id, random_.below(2) == 0);
        break;
      case 8:
        world.set_angular_velocity(id, is_free ? way.x : 0);
        break;
      case 9:
        world.set_shape(id, random_rigid_shape(random_, 0.7));
        break;
      case 10:
        world.set_position(id, any_place());
        break;
      case 11:
        world.set_angle(id, way.x);
        break;
      case 12:
        world.set_tile(grid_, {static_cast<int>(random_.below(16)), 1}, way.x > 0);
        break;
      case 13:
        world.set_tile_material(grid_, {static_cast<int>(random_.below(16)), 1},
                                Material{0.3, 1, 0.1, way.x});
        break;
      case 14:
        if (!world.joints().empty()) world.remove_joint(world.joints().front());
        break;
      case 15:
        world.set_local_center_of_mass(id, way / 20);
        break;
      case 16:
        world.follow(world.add(on_layer(1, {.type = PhysicsType::kKinematic})),
                     world.leader(id) ? world.leader(id) : id, way / 4);
        break;
      default:
        if (!is_free && !world.leader(id)) world.move_and_slide(id, way / 20, {.bears_weight = way.x > 0});
    }
  }

  World world;

 private:
  Vec2 any_place() { return random_.point_in({{1, 1}, {23, 8}}); }
  BodyId any_body() {
    const std::vector<BodyId> ids = world.bodies();
    return ids[random_.below(static_cast<std::uint32_t>(ids.size()))];
  }

  void add() {
    const bool is_kinematic = random_.below(10) == 0;
    world.add({.type = is_kinematic ? PhysicsType::kKinematic : PhysicsType::kDynamic,
               .shape = random_rigid_shape(random_, random_.uniform(0.3, 1)),
               .position = any_place(),
               .angle = random_.uniform(0, 6),
               .mass = random_.uniform(0.5, 5),
               .material = {random_.below(5) == 0 ? 0.6 : 0, 0.7, 0.1},
               .layer = random_.below(10) == 0 ? 1 : 0,
               .damping = 0.5,
               .push_priority = static_cast<int>(random_.below(12) / 11),
               .bullet = random_.below(12) == 0,
               .rotates = random_.below(3) > 0,
               .angular_velocity = is_kinematic ? random_.below(2) * 0.5 : 0,
               .angular_damping = 0.5});
  }

  void join() {
    const BodyId b = any_body();
    const std::vector<Neighbor> near = world.nearest(world.position(b), {.filter = {.ignore = b}});
    const BodyId a = near.empty() || random_.below(4) == 0 ? BodyId{} : near[0].body;
    world.add_joint(random_joint(random_, a, b, a ? world.position(a) : world.position(b) + Vec2{0, -1},
                                 world.position(b)));
  }

  Random random_;
  BodyId grid_;
};

}  // namespace jostle
