#pragma once

#include <jostle/core/id.hpp>
#include <jostle/core/vec2.hpp>
#include <jostle/geometry/shape.hpp>
#include <jostle/geometry/side.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace jostle {

/// Names a body or a piece of terrain in a `World`.
using BodyId = Id<struct BodyKind>;

/// How a body takes part in a step.
enum class PhysicsType : std::uint8_t {
  kNone,       ///< Takes no part in collisions or queries, and a step does not move it.
  kStatic,     ///< Never moves in a step. It is a wall to dynamic bodies.
  kKinematic,  ///< Moves at its velocity, pushes and is not pushed. Reports contacts with every type.
  kDynamic,    ///< Moves at its velocity, and is pushed.
};

/// "none", "static", "kinematic" or "dynamic".
[[nodiscard]] constexpr std::string_view to_string(PhysicsType type) {
  if (type == PhysicsType::kNone) return "none";
  if (type == PhysicsType::kStatic) return "static";
  return type == PhysicsType::kKinematic ? "kinematic" : "dynamic";
}

/// A pair takes the larger restitution of its two materials, and the geometric mean of their frictions.
struct Material {
  double restitution = 0;  ///< From 0 (no bounce) to 1 (elastic).
  double friction = 0;     ///< Coulomb's coefficient, 0 or more.

  friend bool operator==(const Material&, const Material&) = default;
};

/// A body's properties.
struct BodyDef {
  PhysicsType type = PhysicsType::kDynamic;
  Shape shape = Circle{0.5};
  Vec2 position{};   ///< Of the shape's origin.
  double angle = 0;  ///< Radians. Contacts never change it.
  Vec2 velocity{};
  double mass = 1;  ///< Above 0. It matters to a dynamic body alone.
  Material material{};
  int layer = 0;             ///< From 0 to 31.
  std::uint64_t tag = 0;     ///< Yours; events and query hits carry it.
  double gravity_scale = 1;  ///< Multiplies the world's gravity, for a dynamic body.
  double damping = 0;        ///< Each step divides a dynamic body's velocity by 1 + damping · dt.
  int push_priority = 0;     ///< From 0 to 100. A dynamic body is not pushed by those of a lower priority.
  bool bullet = false;       ///< Swept against moving bodies, so that it hits them at any speed.
  BodyId ignore{};           ///< One body that this one neither hits nor reports, such as its shooter.
  /// Makes it solid only to what comes at this side, as `Side::kTop` does for a platform to jump up through.
  std::optional<Side> one_way{};
};

}  // namespace jostle
