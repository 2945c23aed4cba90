#pragma once

#include "world/fixtures.hpp"

namespace jostle {

inline BodyDef hero(double left, double top, double right, double bottom) {
  return block(left, top, right, bottom, PhysicsType::kKinematic);
}

/// A kinematic box that goes `per_step` in each step.
inline BodyDef platform(double left, double top, double right, double bottom, Vec2 per_step) {
  return with(hero(left, top, right, bottom), [&](BodyDef& def) { def.velocity = per_step / kDt; });
}

inline BodyDef one_way(BodyDef def) {
  def.one_way = Side::kTop;
  return def;
}

/// A box, a circle and a capsule, each 8 wide.
inline std::vector<Shape> hero_shapes() { return {Box{8, 12}, Circle{4}, Capsule{{0, -3}, {0, 3}, 4}}; }

/// Adds a character above `x`, and lets it down on what is there.
inline BodyId land(World& world, const Shape& shape, double x, const MoveOptions& options = {}) {
  const BodyId id = world.add({.type = PhysicsType::kKinematic, .shape = shape, .position = {x, -500}});
  EXPECT_TRUE(world.move_and_slide(id, {0, 1000}, options).on_floor);
  return id;
}

inline std::vector<Side> sides_of(const MoveResult& result) {
  std::vector<Side> sides;
  for (const MoveHit& hit : result.hits) sides.push_back(hit.side);
  return sides;
}

}  // namespace jostle
