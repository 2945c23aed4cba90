#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace jostle {

/// What a figure stands for, so that a renderer can choose its colour. Later releases may add kinds.
enum class DrawKind : std::uint8_t { kTerrain, kStatic, kKinematic, kDynamic, kAsleep, kJoint, kContact };

/// A renderer for `World::debug_draw`. Derive your own from it. All positions are in world coordinates.
class DebugDraw {
 public:
  virtual ~DebugDraw() = default;

  /// Draws a circle. Add a spoke at `angle` to show how it turns.
  virtual void circle(Vec2 center, double radius, double angle, DrawKind kind) = 0;
  /// Draws everything within `radius` of the segment from `a` to `b`.
  virtual void capsule(Vec2 a, Vec2 b, double radius, DrawKind kind) = 0;
  /// Draws a convex polygon. The span is valid only during the call.
  virtual void polygon(std::span<const Vec2> corners, DrawKind kind) = 0;
  /// Draws a thin line.
  virtual void line(Vec2 from, Vec2 to, DrawKind kind) = 0;
  /// Draws a dot of a fixed size on the screen.
  virtual void point(Vec2 at, DrawKind kind) = 0;
};

/// What `World::debug_draw` draws.
struct DrawOptions {
  bool shapes = true;  ///< Draws terrain and bodies, except for bodies of type `kNone`.
  bool joints = true;
  bool contacts = false;  ///< Draws a point and a normal wherever a dynamic body touches something solid.
  std::optional<Aabb> view{};  ///< The visible area. Most of what lies outside it is skipped.
};

}  // namespace jostle
