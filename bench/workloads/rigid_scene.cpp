#include "workloads/rigid_scene.hpp"

#include <jostle/core/random.hpp>

namespace jostle::workloads {
namespace {

/// A floor whose top is at y = 0, from x = 0 to `width`, with a wall at each end.
void add_bin(double width, double height, RigidScene& scene) {
  scene.bodies.push_back(wall({{-1, 0}, {width + 1, 1}}));
  for (const double left : {-1.0, width}) scene.bodies.push_back(wall({{left, -height}, {left + 1, 0}}));
  scene.room = Aabb{{0, -HUGE_VAL}, {width, 0}};
}

/// `corner` is its lower left.
void add_pyramid(Vec2 corner, int base, RigidScene& scene) {
  for (int row = 0; row < base; ++row) {
    for (int column = 0; column < base - row; ++column)
      scene.bodies.push_back(solid(Box{1, 1}, corner + Vec2{0.5 + column + 0.5 * row, -0.5 - row}));
  }
  scene.top = scene.bodies.size() - 1;
}

/// Drops the bodies that `make(random, position)` gives into a bin, from a lattice.
template <class Make>
RigidScene dropped(const Recipe& recipe, std::size_t columns, double pitch, int steps, const Make& make) {
  RigidScene scene{.steps = steps};
  Random random(recipe.seed);
  const std::size_t rows = (recipe.bodies + columns - 1) / columns;
  add_bin(pitch * static_cast<double>(columns), pitch * static_cast<double>(rows + 10), scene);
  for (std::size_t i = 0; i < recipe.bodies; ++i) {
    const std::size_t row = i / columns;
    const Vec2 cell{static_cast<double>(i % columns) + 0.5, -static_cast<double>(row) - 0.5};
    scene.bodies.push_back(make(random, cell * pitch + Vec2{random.uniform(-0.04, 0.04), 0}));
  }
  return scene;
}

/// Moves the scene to the recipe's offset.
RigidScene placed(RigidScene scene, const Recipe& recipe) {
  const Vec2 offset{recipe.offset, recipe.offset};
  for (BodyDef& body : scene.bodies) body.position += offset;
  for (Hinge& hinge : scene.hinges) hinge.anchor += offset;
  if (scene.room) scene.room = translated(*scene.room, offset);
  return scene;
}

int side_of_square(double count) { return std::max(1, static_cast<int>(std::lround(std::sqrt(count)))); }
double count_of(const Recipe& recipe) { return static_cast<double>(recipe.bodies); }

constexpr std::size_t kLatticeRows = 40;

std::size_t lattice_columns(const Recipe& recipe) {
  return std::max<std::size_t>(5, recipe.bodies / kLatticeRows);
}

}  // namespace

BodyDef solid(const Shape& shape, Vec2 position, double angle) {
  return {.shape = shape,
          .position = position,
          .angle = angle,
          .mass = mass_properties(shape).area,
          .material = kRough,
          .rotates = true};
}

BodyDef wall(const Aabb& box) {
  return {.type = PhysicsType::kStatic,
          .shape = Box{box.size().x, box.size().y},
          .position = box.center(),
          .material = kRough};
}

RigidScene tower(const Recipe& recipe) {
  RigidScene scene{.bodies = {wall({{-50, 0}, {50, 1}})}, .steps = 900, .top = recipe.bodies};
  for (std::size_t i = 0; i < recipe.bodies; ++i)
    scene.bodies.push_back(solid(Box{1, 1}, {0, -0.5 - static_cast<double>(i)}));
  return placed(scene, recipe);
}

RigidScene pyramid(const Recipe& recipe) {
  const int base = static_cast<int>(std::sqrt(2 * count_of(recipe)));
  RigidScene scene{.bodies = {wall({{-50, 0}, {base + 50.0, 1}})}, .steps = 500};
  add_pyramid({}, base, scene);
  return placed(scene, recipe);
}

RigidScene gravel(const Recipe& recipe) {
  const auto stone = [](Random& random, Vec2 position) {
    return solid(Circle{random.uniform(0.3, 0.5)}, position);
  };
  RigidScene scene = dropped(recipe, lattice_columns(recipe), 1.1, 720, stone);
  scene.width = 0.8;
  return placed(scene, recipe);
}

RigidScene rubble(const Recipe& recipe) {
  const auto stone = [](Random& random, Vec2 position) {
    const double radius = random.uniform(0.35, 0.5);
    std::vector<Vec2> corners(5);
    for (std::size_t i = 0; i < corners.size(); ++i)
      corners[i] = direction(0.4 * std::numbers::pi * static_cast<double>(i)) * radius;
    const Shape shape =
        random.below(2) == 0 ? Shape(ConvexPolygon(corners)) : Shape(Box{1.6 * radius, 1.2 * radius});
    return solid(shape, position, random.uniform(0, 2 * std::numbers::pi));
  };
  RigidScene scene = dropped(recipe, lattice_columns(recipe), 1.1, 600, stone);
  scene.width = 0.65;
  return placed(scene, recipe);
}

RigidScene pyramids(const Recipe& recipe) {
  constexpr int kBase = 10;
  constexpr double kPitch = 12;
  const int side = side_of_square(count_of(recipe) / 55);
  RigidScene scene{.steps = 200};
  for (int row = 0; row < side; ++row) {
    scene.bodies.push_back(wall({{-1, kPitch * row}, {kPitch * side, kPitch * row + 1}}));
    for (int column = 0; column < side; ++column)
      add_pyramid(Vec2{kPitch * column, kPitch * row}, kBase, scene);
  }
  return placed(scene, recipe);
}

RigidScene tumbler(const Recipe& recipe) {
  const int side = side_of_square(count_of(recipe));
  const double half = side * (10.0 / 45);
  const Box level{2 * half + 1, 1};
  const Box upright{1, 2 * half + 1};
  const Compound drum(
      {{level, {{0, half}}}, {level, {{0, -half}}}, {upright, {{half, 0}}}, {upright, {{-half, 0}}}});
  RigidScene scene{.bodies = {{.type = PhysicsType::kKinematic,
                               .shape = drum,
                               .material = kRough,
                               .angular_velocity = 25 * std::numbers::pi / 180}},
                   .steps = 750,
                   .width = 0.25,
                   .room = expanded({}, half * std::numbers::sqrt2)};
  const double pitch = (2 * half - 2) / side;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column)
      scene.bodies.push_back(
          solid(Box{0.25, 0.25}, Vec2{column + 0.5 - side / 2.0, row + 0.5 - side / 2.0} * pitch));
  }
  return placed(scene, recipe);
}

RigidScene smash(const Recipe& recipe) {
  const int rows = side_of_square(count_of(recipe) / 1.5);
  RigidScene scene{
      .bodies = {solid(Box{8, 8}, {-20, 0})}, .gravity = {}, .sleep = true, .steps = 300, .width = 0.4};
  scene.bodies[0].mass *= 8;
  scene.bodies[0].velocity = {40, 0};
  for (int column = 0; column < rows * 3 / 2; ++column) {
    for (int row = 0; row < rows; ++row)
      scene.bodies.push_back(solid(Box{0.4, 0.4}, {30 + 0.4 * column, 0.4 * (row - rows / 2.0)}));
  }
  return placed(scene, recipe);
}

RigidScene compounds(const Recipe& recipe) {
  const Compound dart({{ConvexPolygon({{-0.6, 0.4}, {0, -0.1}, {0, -0.6}}), {}},
                       {ConvexPolygon({{0.6, 0.4}, {0, -0.6}, {0, -0.1}}), {}}});
  const auto make = [&](Random&, Vec2 position) { return solid(dart, position); };
  return placed(dropped(recipe, std::max<std::size_t>(5, recipe.bodies / 60), 1.6, 500, make), recipe);
}

RigidScene net(const Recipe& recipe) {
  const int side = side_of_square(count_of(recipe));
  RigidScene scene{.steps = 500, .width = 0.8};
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const std::size_t at = scene.bodies.size();
      const Vec2 position{static_cast<double>(column), static_cast<double>(row)};
      scene.bodies.push_back(solid(Circle{0.4}, position));
      if (row == 0 && std::abs(column - side / 2) <= 3) scene.bodies.back().type = PhysicsType::kStatic;
      if (column > 0) scene.hinges.push_back({at - 1, at, position - Vec2{0.5, 0}});
      if (row > 0) scene.hinges.push_back({at - static_cast<std::size_t>(side), at, position - Vec2{0, 0.5}});
    }
  }
  return placed(scene, recipe);
}

void add_ragdoll(Vec2 feet, RigidScene& scene) {
  // A limb runs from its joint to its end, and is tied there to `parent`.
  const auto add_limb = [&](Vec2 joint, Vec2 end, double radius, std::optional<std::size_t> parent,
                            Limits limits) {
    const Vec2 half = (end - joint) / 2;
    const Vec2 core = half - normalized(half) * radius;
    scene.bodies.push_back(solid(Capsule{-core, core, radius}, feet + joint + half));
    if (parent) scene.hinges.push_back({*parent, scene.bodies.size() - 1, feet + joint, limits});
    return scene.bodies.size() - 1;
  };
  const std::size_t hips = add_limb({0, -0.9}, {0, -1.25}, 0.13, std::nullopt, {});
  const std::size_t chest = add_limb({0, -1.25}, {0, -1.68}, 0.14, hips, {-0.5, 0.5});
  add_limb({0, -1.68}, {0, -2}, 0.12, chest, {-0.6, 0.6});
  for (const double side : {-1.0, 1.0}) {
    const std::size_t thigh = add_limb({0.1 * side, -0.92}, {0.14 * side, -0.46}, 0.08, hips, {-0.9, 0.9});
    add_limb({0.14 * side, -0.46}, {0.16 * side, 0}, 0.07, thigh, {-0.1, 1.8});
    const std::size_t arm = add_limb({0.15 * side, -1.58}, {0.46 * side, -1.45}, 0.06, chest, {-1.3, 1.3});
    add_limb({0.46 * side, -1.45}, {0.76 * side, -1.3}, 0.05, arm, {-1.5, 1.5});
  }
}

RigidScene ragdolls(const Recipe& recipe) {
  const int count = std::max(1, static_cast<int>(recipe.bodies / 11));
  const int columns = (count + 4) / 5;
  RigidScene scene{.steps = 600, .width = 0.2};
  Random random(recipe.seed);
  add_bin(2.0 * columns, 30, scene);
  for (int column = 0; column < columns; ++column) {
    scene.bodies.push_back(wall(translated({{-0.7, -0.3}, {0.7, 0.3}}, {2.0 * column + 1, 0})));
    scene.bodies.back().angle = random.uniform(-0.6, 0.6);
  }
  for (int i = 0; i < count; ++i) {
    const int row = i / columns;
    add_ragdoll({2.0 * (i % columns) + random.uniform(0.85, 1.15), -1.5 - 2.5 * row}, scene);
  }
  return placed(scene, recipe);
}

RigidScene idle(const Recipe& recipe) {
  constexpr std::size_t kStack = 5;
  constexpr std::size_t kStacksInRow = 100;
  RigidScene scene{.sleep = true, .warm_up_steps = 240, .steps = 260};
  for (std::size_t i = 0; i < recipe.bodies; ++i) {
    const std::size_t stack = i / kStack;
    const std::size_t row = stack / kStacksInRow;
    const Vec2 foot{2.0 * static_cast<double>(stack % kStacksInRow), 8.0 * static_cast<double>(row)};
    if (i % (kStack * kStacksInRow) == 0)
      scene.bodies.push_back(wall({{-1, foot.y}, {2.0 * kStacksInRow, foot.y + 1}}));
    scene.bodies.push_back(solid(Box{1, 1}, foot - Vec2{0, 0.5 + static_cast<double>(i % kStack)}));
  }
  scene.top = scene.bodies.size() - 1;
  const std::size_t balls = recipe.bodies / 100;
  scene.bodies.push_back(wall({{-2.0 * static_cast<double>(balls) - 20, 0}, {-10, 1}}));
  Random random(recipe.seed);
  for (std::size_t i = 0; i < balls; ++i) {
    scene.bodies.push_back(solid(Circle{0.5}, {-2.0 * static_cast<double>(i) - 15, random.uniform(-8, -3)}));
    scene.bodies.back().material.restitution = 1;
  }
  return placed(scene, recipe);
}

std::vector<BodyId> add_scene(const RigidScene& scene, World& world) {
  std::vector<BodyId> bodies = world.add_many(scene.bodies);
  for (const Hinge& hinge : scene.hinges)
    world.add_joint(RevoluteJoint{
        .a = bodies[hinge.a], .b = bodies[hinge.b], .anchor = hinge.anchor, .limits = hinge.limits});
  return bodies;
}

RigidWorld::RigidWorld(const RigidScene& scene, WorldConfig config) {
  config.gravity = scene.gravity;
  config.sleep = scene.sleep;
  world = World(config);
  world.set_rule(0, 0, {.report = false});
  bodies = add_scene(scene, world);
}

}  // namespace jostle::workloads
