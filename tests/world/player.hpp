#pragma once

#include "world/fixtures.hpp"

namespace jostle {

/// A world with a character that runs the loop of docs/platformers.md.
struct Player {
  /// The character starts with its feet at `feet`.
  explicit Player(const Shape& shape = Box{12, 20}, Vec2 feet = {}, double gravity = 900)
      : world({.gravity = {0, gravity}}),
        id(world.add({.type = PhysicsType::kKinematic,
                      .shape = shape,
                      .position = feet - Vec2{0, bounding_box(shape, {}).max.y}})) {}

  /// Adds a closed outline under these points.
  void add_ground(std::vector<Vec2> points) {
    points.push_back({points.back().x, 5000});
    points.push_back({points.front().x, 5000});
    world.add_outline({.points = points});
  }
  BodyId add_floor() { return world.add(block(-5000, 0, 5000, 50)); }

  /// Returns where it ends.
  Vec2 walk(double speed, int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      velocity = {speed, velocity.y + world.gravity().y * kDt};
      last = world.move_and_slide(id, velocity * kDt, options);
      velocity = last.onward / kDt;
      frames_in_the_air += last.on_floor ? 0 : 1;
      tally.step(world);
    }
    return world.position(id);
  }
  [[nodiscard]] double feet() const { return bounding_box(world.shape(id), {world.position(id)}).max.y; }

  World world;
  BodyId id;
  MoveOptions options;
  Vec2 velocity;
  MoveResult last;
  int frames_in_the_air = 0;
  Tally tally;
};

/// Characters that are 12 wide.
inline std::vector<Shape> player_shapes() {
  return {Box{12, 20}, Capsule{{0, -4}, {0, 4}, 6}, Circle{6},
          ConvexPolygon({{-6, -10}, {6, -10}, {6, 6}, {4, 10}, {-4, 10}, {-6, 6}})};
}

}  // namespace jostle
