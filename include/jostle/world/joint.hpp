#pragma once

#include <jostle/core/id.hpp>
#include <jostle/core/vec2.hpp>
#include <jostle/world/body.hpp>

#include <cstdint>
#include <limits>
#include <optional>
#include <variant>

// A joint ties body `b` to body `a`. Leave either id at its default to tie the other body to the world.
//
// Give anchors and axes in world coordinates, for the bodies' poses at the time that you add the joint. From
// then on they move with their bodies.
//
// A joint's angle and travel measure `b` relative to `a`. They start at 0, unless you set `angle` or
// `travel`.

namespace jostle {

/// Names a joint in a `World`.
using JointId = Id<struct JointKind>;

/// The range of a joint's angle, travel or length. Either end may be infinite.
struct Limits {
  double lower = 0;
  double upper = 0;

  friend bool operator==(const Limits&, const Limits&) = default;
};

/// Drives a joint at a speed. With a speed of 0, it acts as a brake or as friction.
struct Motor {
  double speed = 0;
  /// The greatest force that the motor applies. If the motor drives an angle, this is a torque. It may be
  /// infinite.
  double max_force = 0;

  friend bool operator==(const Motor&, const Motor&) = default;
};

/// Pulls a joint towards its rest position. It is given as a frequency instead of a stiffness, so the same
/// spring suits bodies of any mass.
struct Spring {
  double frequency = 1;  ///< Oscillations per unit time.
  /// At 0 the spring oscillates for ever. At 1 or more it comes to rest without overshooting.
  double damping_ratio = 0;
  double rest = 0;  ///< The angle or travel at rest. A `DistanceJoint` rests at its `length` plus this.

  friend bool operator==(const Spring&, const Spring&) = default;
};

/// The load at which a joint breaks. It breaks if its force or its torque over a step is more than this.
struct Strength {
  double force = std::numeric_limits<double>::infinity();
  double torque = std::numeric_limits<double>::infinity();

  friend bool operator==(const Strength&, const Strength&) = default;
};

/// A hinge. The limits, the motor and the spring act on its angle.
struct RevoluteJoint {
  BodyId a{};
  BodyId b{};
  Vec2 anchor{};
  std::optional<Limits> limits{};
  std::optional<Motor> motor{};
  std::optional<Spring> spring{};
  Strength strength{};
  bool collide = false;   ///< Whether the two bodies still collide. A body always collides with terrain.
  std::uint64_t tag = 0;  ///< A number of your own, which a `JointBreak` carries.
  double angle = 0;       ///< The joint's angle in the bodies' present poses.
};

/// A rod between a point of each body. It is rigid unless it has limits, a motor or a spring. Those act on
/// the distance between the anchors, so `Limits{0, 3}` makes a rope of length 3.
struct DistanceJoint {
  BodyId a{};
  BodyId b{};
  Vec2 anchor_a{};
  Vec2 anchor_b{};
  /// The length of the rod or the spring. By default it is the distance between the anchors.
  std::optional<double> length{};
  std::optional<Limits> limits{};
  std::optional<Motor> motor{};
  std::optional<Spring> spring{};
  Strength strength{};
  bool collide = false;
  std::uint64_t tag = 0;
};

/// A slider: `b` moves along an axis of `a`, and does not turn. The limits, the motor and the spring act on
/// that travel.
struct PrismaticJoint {
  BodyId a{};
  BodyId b{};
  Vec2 anchor{};
  Vec2 axis{1, 0};  ///< The direction of travel. It may have any length but 0.
  std::optional<Limits> limits{};
  std::optional<Motor> motor{};
  std::optional<Spring> spring{};
  Strength strength{};
  bool collide = false;
  std::uint64_t tag = 0;
  double travel = 0;  ///< The joint's travel in the bodies' present poses.
};

/// Glues two bodies together. With a spring they can bend at the anchor.
struct WeldJoint {
  BodyId a{};
  BodyId b{};
  Vec2 anchor{};
  std::optional<Spring> spring{};
  Strength strength{};
  bool collide = false;
  std::uint64_t tag = 0;
  double angle = 0;  ///< How far the joint is bent in the bodies' present poses.
};

/// A wheel `b` on a suspension. The wheel turns freely, and travels along an axis of `a`. The limits and the
/// spring act on the travel, and the motor turns the wheel.
struct WheelJoint {
  BodyId a{};
  BodyId b{};
  Vec2 anchor{};
  Vec2 axis{0, 1};  ///< The direction of the suspension. It may have any length but 0.
  std::optional<Limits> limits{};
  std::optional<Motor> motor{};
  std::optional<Spring> spring = Spring{4, 0.7};
  Strength strength{};
  bool collide = false;
  std::uint64_t tag = 0;
  double travel = 0;  ///< The joint's travel in the bodies' present poses.
};

/// A mouse joint, which pulls a point of a body towards a target. Move the target with
/// `World::set_joint_target`.
struct TargetJoint {
  BodyId body{};
  Vec2 anchor{};                 ///< The point of the body that is pulled, in world coordinates.
  std::optional<Vec2> target{};  ///< By default it is the anchor.
  double max_force = std::numeric_limits<double>::infinity();
  Spring spring{5, 0.7};  ///< Its `rest` must be 0.
  Strength strength{};
  std::uint64_t tag = 0;
};

/// Any joint. Later releases may add kinds.
using JointDef =
    std::variant<RevoluteJoint, DistanceJoint, PrismaticJoint, WeldJoint, WheelJoint, TargetJoint>;

/// A joint that broke in the last step, and has been removed.
struct JointBreak {
  JointId joint{};
  BodyId a{};
  BodyId b{};
  std::uint64_t tag = 0;
  Vec2 point{};  ///< Where its anchor on `b` was.
  Vec2 force{};  ///< The load that broke it, as `World::joint_force` gives it.
  double torque = 0;
};

}  // namespace jostle
