#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace jostle {

/// What a figure stands for, so that a renderer can choose its colour. Later releases may add kinds.
enum class DrawKind : std::uint8_t { kTerrain, kStatic, kKinematic, kDynamic, kAsleep, kJoint, kContact };

/// A renderer for `World::debug_draw`. All is in the world's coordinates.
class DebugDraw {
 public:
  virtual ~DebugDraw() = default;

  /// Draw a spoke at `angle`, to show how it turns.
  virtual void circle(Vec2 center, double radius, double angle, DrawKind kind) = 0;
  virtual void capsule(Vec2 a, Vec2 b, double radius, DrawKind kind) = 0;
  /// It is convex. The span lasts until the call returns.
  virtual void polygon(std::span<const Vec2> corners, DrawKind kind) = 0;
  virtual void line(Vec2 from, Vec2 to, DrawKind kind) = 0;
  /// A dot of a fixed size on the screen.
  virtual void point(Vec2 at, DrawKind kind) = 0;
};

/// What `World::debug_draw` draws.
struct DrawOptions {
  bool shapes = true;  ///< Of terrain and of bodies, but for those of type `kNone`.
  bool joints = true;
  /// Where a dynamic body touches something solid: a point, and a line along the normal.
  bool contacts = false;
  std::optional<Aabb> view{};  ///< Leaves out most of what lies outside it.
};

}  // namespace jostle
