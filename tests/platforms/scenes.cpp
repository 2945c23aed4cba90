// Between them, these scenes use every stage of a step. No call takes two random numbers as its arguments,
// because compilers evaluate arguments in different orders. Braces evaluate theirs from left to right.

#include "scenes.hpp"

#include <array>

namespace jostle::relay {
namespace {

constexpr Aabb kField{{0, 0}, {48, 48}};
constexpr Material kRough{.friction = 0.6};

BodyDef block(Vec2 center, double width, double height, PhysicsType type = PhysicsType::kStatic) {
  return {.type = type, .shape = Box{width, height}, .position = center, .material = kRough};
}

BodyDef turning(const Shape& shape, Vec2 position) {
  return {.shape = shape, .position = position, .material = kRough, .rotates = true};
}

Shape any_shape(Random& random, double size) {
  switch (random.below(5)) {
    case 0:
      return Circle{size};
    case 1:
      return Box{size * random.uniform(1, 2), size};
    case 2:
      return Capsule{{-size, 0}, {size, 0}, size / 2};
    case 3:
      return ConvexPolygon({{-size, size}, {size, size}, {size * random.uniform(-1, 1), -size}});
    default:
      return Compound({{Box{2 * size, size / 2}, Pose{}}, {Circle{size / 2}, Pose{{size, 0}}}});
  }
}

/// The place of item `i` in rows of `columns`. Equal spacing makes the ties that test the orders of sorts.
Vec2 in_rows(int i, int columns, double spacing) {
  const int row = i / columns;
  return Vec2{static_cast<double>(i % columns), static_cast<double>(row)} * spacing;
}

/// Tiles over the field, with a pillar in every sixth row and column.
BodyId add_pillars(World& world) {
  TileGridDef def{.columns = 24, .rows = 24, .cell_size = {2, 2}};
  for (int i = 0; i < 24 * 24; ++i) def.solid.push_back(i % 6 == 4 && i / 24 % 6 == 4 ? 1 : 0);
  return world.add_tiles(def);
}

Player crowd(Game& game, Random& random) {
  World& world = game.world;
  add_pillars(world);
  std::vector<BodyId> ids(1200);
  for (BodyId& id : ids) {
    id = world.add({.shape = Circle{random.below(40) == 0 ? 0.9 : 0.3},
                    .position = random.point_in(kField),
                    .push_priority = random.below(30) == 0 ? 1 : 0});
  }
  return [&game, ids](int, Random& dice) {
    for (const BodyId id : ids) game.world.steer(id, (Vec2{2, 24} - game.world.position(id)) / 3, 30, kDt);
    for (const Neighbor& near : game.world.nearest(dice.point_in(kField), {.count = 4})) game.note(near.body);
  };
}

Player bullets(Game& game, Random& random) {
  World& world = game.world;
  world.add_outline({.points = {{20, 20}, {30, 22}, {25, 25}, {28, 31}, {19, 28}}});
  world.set_rule(0, 1, Rule::sensor());
  for (int i = 0; i < 300; ++i) {
    world.add({.shape = i % 4 == 0 ? any_shape(random, 0.5) : Shape(Circle{0.4}),
               .position = random.point_in(kField),
               .velocity = random.direction() * 15,
               .material = {.restitution = i % 3 == 0 ? 1 : 0.7},
               .layer = i % 10 == 0 ? 1 : 0});
  }
  return [&game](int frame, Random& dice) {
    const Vec2 muzzle = dice.point_in(kField);
    const Vec2 aim = dice.direction();
    game.world.add({.shape = Circle{0.05}, .position = muzzle, .velocity = aim * 400, .bullet = true});
    for (const CastHit& hit : game.world.raycast_all(muzzle, muzzle + aim * 20)) game.note(hit.point);
    if (frame % 2 == 0) game.world.remove(game.world.bodies()[dice.below(300)]);
  };
}

/// Stacks that fall asleep, beside a heap of every shape. A blast wakes some now and then.
Player piles(Game& game, Random& random) {
  World& world = game.world;
  world.add(block({0, 0.5}, 200, 1));
  for (int i = 0; i < 24; ++i) {
    const Vec2 at = in_rows(i, 6, 1);
    world.add(turning(Box{1, 1}, {-30 + 3 * at.x, -0.5 - at.y}));
  }
  for (int i = 0; i < 80; ++i)
    world.add(turning(any_shape(random, 0.4), -in_rows(i, 10, 1.2) + Vec2{12, -1}));
  return [&game](int frame, Random& dice) {
    game.note(std::uint64_t{game.world.stats().asleep});
    if (frame % 70 != 69) return;
    game.world.apply_blast({.center = {dice.uniform(-30, -15), -1}, .radius = 4, .impulse = 6});
  };
}

void add_bridge(World& world) {
  BodyId last;
  for (int i = 0; i < 12; ++i) {
    const BodyId plank = world.add(turning(Box{1, 0.2}, {i + 0.5, -6}));
    world.add_joint(RevoluteJoint{.a = last, .b = plank, .anchor = {i + 0.0, -6}, .limits = Limits{-1, 1}});
    last = plank;
  }
  world.add_joint(
      DistanceJoint{.a = last, .anchor_a = {12, -6}, .anchor_b = {13, -7}, .spring = Spring{3, 0.5}});
}

void add_car(World& world) {
  const BodyId car = world.add(turning(Box{3, 0.5}, {-10, -1.2}));
  for (const double x : {-11.0, -9.0}) {
    const BodyId wheel = world.add(turning(Circle{0.5}, {x, -0.5}));
    world.add_joint(WheelJoint{.a = car, .b = wheel, .anchor = {x, -0.5}, .motor = Motor{12, 20}});
  }
  const BodyId mast = world.add(turning(Capsule{{0, -1}, {0, 1}, 0.1}, {-10, -2.5}));
  world.add_joint(WeldJoint{.a = car, .b = mast, .anchor = {-10, -1.5}});
}

Player machines(Game& game, Random& random) {
  World& world = game.world;
  world.add_outline(
      {.points = {{-40, 0}, {-5, 0}, {0, -1}, {5, 0}, {40, 0}}, .closed = false, .material = kRough});
  add_bridge(world);
  add_car(world);
  const BodyId piston = world.add(turning(Box{1, 2}, {16, -1.1}));
  world.add_joint(
      PrismaticJoint{.b = piston, .anchor = {16, -1.1}, .limits = Limits{-8, 0}, .motor = Motor{-2, 90}});
  for (int i = 0; i < 16; ++i) world.add(turning(any_shape(random, 0.3), in_rows(i, 8, 1.2) + Vec2{2, -9}));
  const BodyId held = world.add(turning(Box{2, 0.5}, {6, -3}));
  const JointId hand = world.add_joint(TargetJoint{.body = held, .anchor = {7, -3}, .max_force = 200});
  return [&game, hand](int frame, Random&) {
    game.world.set_joint_target(hand, Vec2{6, -4} + direction(frame * 0.05) * 3);
    // A hinge of the bridge gives way.
    if (frame == 130) game.world.set_joint_strength(game.world.joints()[5], {.force = 1});
    for (const JointId joint : game.world.joints()) game.note(game.world.joint_force(joint));
  };
}

Player characters(Game& game, Random& random) {
  World& world = game.world;
  world.add_outline(
      {.points = {{0, 20}, {10, 20}, {16, 17}, {22, 17}, {22, 17.3}, {30, 20}, {48, 20}}, .closed = false});
  world.add_tiles(
      {.columns = 6, .rows = 1, .solid = {1, 1, 0, 1, 1, 1}, .origin = {3, 17}, .one_way = Side::kTop});
  const BodyId lift = world.add(block({36, 19}, 5, 0.4, PhysicsType::kKinematic));
  for (int i = 0; i < 6; ++i) world.add(block({8 + 6.0 * i, 14}, 0.8, 0.8, PhysicsType::kDynamic));
  const std::array<Shape, 3> shapes{Box{0.6, 1.2}, Capsule{{0, -0.3}, {0, 0.3}, 0.3}, Circle{0.5}};
  std::vector<BodyId> ids;
  for (int i = 0; i < 9; ++i) {
    const Vec2 position{3 + 5.0 * i, random.uniform(12, 15)};
    ids.push_back(
        world.add({.type = PhysicsType::kKinematic, .shape = shapes[ids.size() % 3], .position = position}));
  }
  return [&game, ids, lift](int frame, Random& dice) {
    game.world.set_velocity(lift, direction(frame * 0.04) * -2);
    int phase = frame;
    for (const BodyId id : ids) {
      phase += 37;
      const Vec2 velocity{phase / 80 % 2 == 0 ? 6.0 : -6.0, phase % 60 < 15 ? -12 : dice.uniform(8, 10)};
      const MoveResult move = game.world.move_and_slide(id, velocity * kDt, {.step_height = 0.4});
      game.note(move.floor);
      for (const MoveHit& hit : move.hits) game.note(hit.normal);
    }
  };
}

Player navigation(Game& game, Random& random) {
  World& world = game.world;
  const BodyId grid = add_pillars(world);
  world.add(block({24, 16}, 1, 32));
  std::array<std::vector<BodyId>, 4> armies;
  for (std::size_t i = 0; i < 480; ++i) {
    const double radius = i % 40 == 0 ? 0.7 : 0.25;
    armies[i % 4].push_back(world.add({.shape = Circle{radius}, .position = random.point_in(kField)}));
  }
  return [&game, armies, grid](int frame, Random& dice) {
    const Vec2 place = dice.point_in(kField);
    const BodyId leader = armies[0][1];
    const std::array goals{Goal::point(place), Goal::body(leader), Goal::area(expanded({place, place}, 4)),
                           Goal::away_from(Goal::body(leader), 15)};
    const auto army = static_cast<std::size_t>(frame % 50);
    if (army < armies.size()) game.navigator.send(armies[army], goals[army], 4);
    if (frame % 20 == 10) {
      game.world.set_tile(grid, {static_cast<int>(dice.below(24)), static_cast<int>(dice.below(24))}, true);
      for (const Vec2 corner : game.navigator.find_path({1, 1}, place, 0.4).points) game.note(corner);
    }
  };
}

}  // namespace

std::vector<Scene> scenes() {
  constexpr Vec2 kGravity{0, 10};
  return {{"crowd", {.bounds = kField, .edges_x = EdgeMode::kWrap}, {}, crowd},
          {"bullets", {.bounds = kField, .index = Index::kQuadtree}, {}, bullets},
          {"piles", {.gravity = kGravity, .sleep = true}, {}, piles},
          {"machines", {.gravity = kGravity}, {}, machines},
          {"characters", {.gravity = kGravity, .bounds = kField}, {}, characters},
          {"armies", {.bounds = kField}, {}, navigation},
          {"people", {.bounds = kField, .sleep = true}, NavigatorConfig::pedestrians(), navigation}};
}

}  // namespace jostle::relay
