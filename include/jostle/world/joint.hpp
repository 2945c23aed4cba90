#pragma once

#include <jostle/core/id.hpp>
#include <jostle/core/vec2.hpp>
#include <jostle/world/body.hpp>

#include <cstdint>
#include <limits>
#include <optional>
#include <variant>

// A joint ties body `b` to body `a`. A default id for either stands for the world. Anchors and axes are given
// in the world as it is when the joint is added, and move with their bodies from then on. Angles and travels
// are those of `b` relative to `a`. They start at 0, unless the joint says otherwise.

namespace jostle {

/// Names a joint in a `World`.
using JointId = Id<struct JointKind>;

/// The range of a joint's angle, travel or length. Either end may be infinite.
struct Limits {
  double lower = 0;
  double upper = 0;

  friend bool operator==(const Limits&, const Limits&) = default;
};

/// Drives a joint at a speed. With a speed of 0 it is a brake, or friction.
struct Motor {
  double speed = 0;
  double max_force = 0;  ///< It is a torque where the joint turns. It may be infinite.

  friend bool operator==(const Motor&, const Motor&) = default;
};

/// Draws a joint towards its rest. It is given by how it swings, so it suits bodies of any mass.
struct Spring {
  double frequency = 1;      ///< Swings in unit time.
  double damping_ratio = 0;  ///< 0 swings for ever, and 1 is the least that does not overshoot.
  double rest = 0;  ///< The angle or travel at rest. A `DistanceJoint` rests at its `length` plus this.

  friend bool operator==(const Spring&, const Spring&) = default;
};

/// A joint breaks when the force or the torque that it bears over a step is more than this.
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
  bool collide = false;   ///< Whether the two bodies still collide. Terrain always does.
  std::uint64_t tag = 0;  ///< Yours.
  double angle = 0;       ///< What its angle is as the bodies lie now.
};

/// Holds a point of each body apart. It is a rigid rod, unless it has limits, a motor or a spring. Those act
/// on the distance itself, so `Limits{0, 3}` makes a rope of length 3.
struct DistanceJoint {
  BodyId a{};
  BodyId b{};
  Vec2 anchor_a{};
  Vec2 anchor_b{};
  /// Of the rod or the spring. By default, the distance between the anchors.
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
  Vec2 axis{1, 0};  ///< Of any length but 0.
  std::optional<Limits> limits{};
  std::optional<Motor> motor{};
  std::optional<Spring> spring{};
  Strength strength{};
  bool collide = false;
  std::uint64_t tag = 0;
  double travel = 0;  ///< What its travel is as the bodies lie now.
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
  double angle = 0;  ///< How far it is bent as the bodies lie now.
};

/// A wheel `b` on a suspension: it turns freely, and travels along an axis of `a`. The limits and the spring
/// act on the travel, and the motor turns the wheel.
struct WheelJoint {
  BodyId a{};
  BodyId b{};
  Vec2 anchor{};
  Vec2 axis{0, 1};  ///< Of any length but 0.
  std::optional<Limits> limits{};
  std::optional<Motor> motor{};
  std::optional<Spring> spring = Spring{4, 0.7};
  Strength strength{};
  bool collide = false;
  std::uint64_t tag = 0;
  double travel = 0;  ///< What its travel is as the bodies lie now.
};

/// Draws a point of a body towards a target in the world, as a mouse drags it. See `World::set_joint_target`.
struct TargetJoint {
  BodyId body{};
  Vec2 anchor{};
  std::optional<Vec2> target{};  ///< By default, the anchor.
  double max_force = std::numeric_limits<double>::infinity();
  Spring spring{5, 0.7};  ///< Its `rest` must be 0.
  Strength strength{};
  std::uint64_t tag = 0;
};

/// Any joint. Later releases may add kinds.
using JointDef =
    std::variant<RevoluteJoint, DistanceJoint, PrismaticJoint, WeldJoint, WheelJoint, TargetJoint>;

/// A joint that broke in the last step, and is gone.
struct JointBreak {
  JointId joint{};
  BodyId a{};
  BodyId b{};
  std::uint64_t tag = 0;
  Vec2 point{};  ///< Where its anchor on `b` was.
  Vec2 force{};  ///< What it bore, as `World::joint_force` gives it.
  double torque = 0;
};

}  // namespace jostle
