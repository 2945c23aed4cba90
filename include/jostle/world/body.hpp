#pragma once

#include <jostle/core/id.hpp>
#include <jostle/core/vec2.hpp>
#include <jostle/geometry/shape.hpp>
#include <jostle/geometry/side.hpp>
#include <jostle/world/layers.hpp>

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

/// A pair takes the larger restitution and rolling resistance of its two materials, and the geometric mean of
/// their frictions.
struct Material {
  double restitution = 0;  ///< From 0 (no bounce) to 1 (elastic).
  double friction = 0;     ///< Coulomb's coefficient, 0 or more.
  /// The torque that resists rolling, over the normal force times the radius. A tyre on a road has about
  /// 0.01.
  double rolling_resistance = 0;
  /// Makes the surface run round the shape, as a conveyor's does, and friction takes along what touches it. A
  /// positive speed runs the way that angles grow, which is to the right on top.
  double surface_speed = 0;

  friend bool operator==(const Material&, const Material&) = default;
};

/// A body's properties.
struct BodyDef {
  PhysicsType type = PhysicsType::kDynamic;
  Shape shape = Circle{0.5};
  Vec2 position{};   ///< Of the shape's origin.
  double angle = 0;  ///< Radians. It is not wrapped, so it counts whole turns.
  Vec2 velocity{};   ///< Of the centre of mass.
  double mass = 1;   ///< Above 0. It matters to a dynamic body alone.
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
  bool rotates = false;  ///< Contacts, joints and torques turn a dynamic body about its centre of mass.
  /// Radians in unit time. It turns any moving body, whether or not it `rotates`.
  double angular_velocity = 0;
  double angular_damping = 0;  ///< As `damping`, for the angular velocity.
  /// The moment of inertia about the centre of mass, above 0. By default it follows from the shape and the
  /// mass.
  std::optional<double> inertia{};
  /// The centre of mass, from the shape's origin before it is turned. By default it is the shape's centroid,
  /// but a kinematic body turns about its origin.
  std::optional<Vec2> local_center_of_mass{};
};

/// An explosion, for `World::apply_blast`.
struct Blast {
  Vec2 center{};
  double radius = 0;
  /// What a body at the centre is given. It falls evenly to 0 at the radius. A negative one pulls.
  double impulse = 0;
  LayerMask layers = LayerMask::all();  ///< Of the bodies that it moves.
};

}  // namespace jostle
