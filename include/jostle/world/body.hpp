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

/// The surface of a body or of terrain. A contact uses the larger of its two restitutions, the larger rolling
/// resistance, and the geometric mean of the frictions.
struct Material {
  double restitution = 0;  ///< From 0 (no bounce) to 1 (elastic).
  double friction = 0;     ///< Coulomb's coefficient, 0 or more.
  /// Brings a rolling body to rest. The resisting torque is this times the normal force times the radius. A
  /// tyre on a road has about 0.01.
  double rolling_resistance = 0;
  /// Makes a conveyor belt: the surface moves round the shape at this speed, and friction carries along
  /// whatever touches it. A positive speed runs the way that angles grow. With y pointing down, that moves
  /// the top to the right.
  double surface_speed = 0;

  friend bool operator==(const Material&, const Material&) = default;
};

/// A body's properties, for `World::add`. Every one has a default.
struct BodyDef {
  PhysicsType type = PhysicsType::kDynamic;
  Shape shape = Circle{0.5};
  Vec2 position{};   ///< Where the shape's origin is.
  double angle = 0;  ///< In radians. It is not wrapped, so it counts whole turns.
  Vec2 velocity{};   ///< The velocity of the centre of mass.
  double mass = 1;   ///< It must be above 0, and matters only to a dynamic body.
  Material material{};
  int layer = 0;             ///< From 0 to 31. It decides which rules apply.
  std::uint64_t tag = 0;     ///< A number of your own. Events and query hits carry it.
  double gravity_scale = 1;  ///< Multiplies the world's gravity, for a dynamic body.
  double damping = 0;        ///< Each step divides a dynamic body's velocity by 1 + damping · dt.
  int push_priority = 0;     ///< From 0 to 100. A dynamic body is not pushed by those of a lower priority.
  bool bullet = false;       ///< Detects hits on moving bodies at any speed, by sweeping it along its path.
  BodyId ignore{};           ///< One body that it passes through with no event, such as its shooter.
  /// Makes the body solid only to what approaches this side. `Side::kTop` makes a platform that you can jump
  /// up through.
  std::optional<Side> one_way{};
  bool rotates = false;  ///< Whether contacts, joints and torques turn a dynamic body.
  /// In radians per unit time. It turns any moving body, whether or not it `rotates`.
  double angular_velocity = 0;
  double angular_damping = 0;  ///< Slows the angular velocity, as `damping` slows the velocity.
  /// The moment of inertia about the centre of mass, above 0. By default it follows from the shape and the
  /// mass.
  std::optional<double> inertia{};
  /// The centre of mass, relative to the origin of the unturned shape. By default it is the shape's centroid,
  /// except that a kinematic body turns about its origin.
  std::optional<Vec2> local_center_of_mass{};
};

/// An explosion, for `World::apply_blast`.
struct Blast {
  Vec2 center{};
  double radius = 0;
  /// The impulse on a body at the centre. It falls linearly to 0 at the radius. A negative impulse pulls.
  double impulse = 0;
  LayerMask layers = LayerMask::all();  ///< It moves only the bodies on these layers.
};

}  // namespace jostle
