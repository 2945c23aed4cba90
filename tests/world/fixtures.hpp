#pragma once

#include <jostle/jostle.hpp>

#include "support/expect.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <vector>

namespace jostle {

inline constexpr double kDt = 1.0 / 60;
inline constexpr Rule kSensor{.solid = false};
inline constexpr Rule kIgnored{.solid = false, .report = false};

inline BodyDef ball(Vec2 position, double radius, Vec2 velocity = {}) {
  return {.shape = Circle{radius}, .position = position, .velocity = velocity};
}

inline BodyDef block(double left, double top, double right, double bottom,
                     PhysicsType type = PhysicsType::kStatic) {
  return {.type = type,
          .shape = Box{right - left, bottom - top},
          .position = {(left + right) / 2, (top + bottom) / 2}};
}

inline BodyDef crate(double left, double top, double right, double bottom) {
  return block(left, top, right, bottom, PhysicsType::kDynamic);
}

/// `def` after `edit`, for setting the fields that the makers above leave out.
template <class Edit>
BodyDef with(BodyDef def, const Edit& edit) {
  edit(def);
  return def;
}

inline BodyDef on_layer(int layer, BodyDef def) {
  def.layer = layer;
  return def;
}

/// `def`, free to rotate and with this friction.
inline BodyDef turning(BodyDef def, double friction = 0.6) {
  def.rotates = true;
  def.material.friction = friction;
  return def;
}

inline BodyDef gripping(BodyDef def, double friction = 0.6) {
  def.material.friction = friction;
  return def;
}

/// Tiles drawn with `#` for solid.
inline TileGridDef tiles(const std::vector<std::string>& rows, double size = 1, Vec2 origin = {}) {
  TileGridDef def{static_cast<int>(rows[0].size()), static_cast<int>(rows.size()), {}, {size, size}, origin};
  for (const std::string& row : rows) {
    for (const char tile : row) def.solid.push_back(tile == '#' ? 1 : 0);
  }
  return def;
}

/// Any kind of shape, which fits in a circle of radius `size`.
inline Shape random_shape(Random& random, double size) {
  const std::uint32_t kind = random.below(4);
  if (kind == 0) return Circle{size * random.uniform(0.4, 1)};
  if (kind == 1) return Box{size * random.uniform(0.5, 1.4), size * random.uniform(0.5, 1.4)};
  if (kind == 2) return Capsule{{-size / 2, 0}, {size / 2, 0}, size * random.uniform(0.2, 0.5)};
  const std::uint32_t corners = 3 + random.below(4);
  std::vector<Vec2> points;
  for (std::uint32_t i = 0; i < corners; ++i)
    points.push_back(direction(2 * std::numbers::pi * i / corners) * size);
  return ConvexPolygon(points);
}

/// Counts a world's events by phase, over many steps.
struct Tally {
  int begins = 0;
  int stays = 0;
  int ends = 0;

  Tally& step(World& world, int steps = 1, double dt = kDt) {
    for (int i = 0; i < steps; ++i) {
      world.step(dt);
      for (const CollisionEvent& event : world.events()) {
        ++(event.phase == Phase::kBegin ? begins : (event.phase == Phase::kStay ? stays : ends));
      }
    }
    return *this;
  }
};

/// A world with gravity 10, and a rough floor whose top is at y = 0.
inline World world_with_floor(WorldConfig config = {}) {
  config.gravity = {0, 10};
  World world(config);
  world.add(gripping(block(-500, 0, 500, 1)));
  return world;
}

inline void run(World& world, int steps, double dt = kDt) { Tally().step(world, steps, dt); }

}  // namespace jostle
