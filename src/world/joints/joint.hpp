#pragma once

#include <jostle/world/joint.hpp>

#include "spatial/torus.hpp"
#include "world/bodies/body_store.hpp"

#include <array>
#include <compare>

namespace jostle::detail {

/// In the order of `JointDef`'s alternatives.
enum class JointType : std::uint8_t { kRevolute, kDistance, kPrismatic, kWeld, kWheel, kTarget };

/// The impulses of one substep along one of a joint's axes.
struct AxisImpulses {
  double hold = 0;  ///< Of the lock or the spring.
  double motor = 0;
  double lower = 0;
  double upper = 0;

  [[nodiscard]] double total() const { return hold + motor + lower - upper; }
};

/// The impulses that a joint gave `b` in one substep.
struct JointImpulses {
  Vec2 point;
  double across = 0;
  AxisImpulses angle;
  AxisImpulses travel;
};

/// A joint of any kind. `JointLayout` says which constraints it makes.
struct Joint {
  JointType kind = JointType::kRevolute;
  std::array<std::uint32_t, 2> bodies{kNothing, kNothing};  ///< Handles. `kNothing` is the world.
  std::array<Vec2, 2> anchors{};                            ///< From each body's origin, before it is turned.
  Vec2 axis{1, 0};                                          ///< A unit vector of `a`, before that is turned.
  double first_angle = 0;  ///< Of `b` relative to `a`, when the joint was added.
  double length = 0;
  double max_force = HUGE_VAL;  ///< Of a target joint.
  std::optional<Limits> limits;
  std::optional<Motor> motor;
  std::optional<Spring> spring;
  Strength strength;
  bool collide = false;
  std::uint64_t tag = 0;

  JointImpulses impulses;
  Vec2 force;  ///< What it bore in the last step.
  double torque = 0;

  void forget_load() {
    impulses = {};
    force = {};
    torque = 0;
  }
  [[nodiscard]] bool slides() const { return kind == JointType::kPrismatic || kind == JointType::kWheel; }
};

/// Every kind of joint is a choice of the same few constraints. This says which, and how often they are
/// solved.
struct JointLayout {
  struct Axis {
    bool is_locked = false;
    bool has_spring = false;
    bool has_motor = false;
    bool has_limits = false;

    [[nodiscard]] bool empty() const { return *this == Axis{}; }
    friend auto operator<=>(const Axis&, const Axis&) = default;
  };

  std::uint8_t iterations = 1;
  bool pins_anchors = false;
  bool is_target = false;  ///< Its pin is a spring of limited force.
  bool keeps_to_axis = false;
  Axis angle;
  Axis travel;  ///< Along the axis of a joint that slides, and otherwise between the anchors.

  friend auto operator<=>(const JointLayout&, const JointLayout&) = default;
};

/// It has one iteration. The solver may choose more.
[[nodiscard]] JointLayout layout_of(const Joint& joint);

/// Checks a definition, and ties it to the bodies as they lie now.
[[nodiscard]] Joint make_joint(const JointDef& def, const BodyStore& bodies, const Torus& torus);
/// Throws `Error` for a setting that is out of range, or that the joint's kind does not have.
void check_joint(const Joint& joint);
[[nodiscard]] JointDef definition_of(const Joint& joint, const BodyStore& bodies);

/// How a joint lies now.
struct JointPose {
  std::array<Vec2, 2> anchors;  ///< In the world.
  Vec2 span;  ///< From the first to the second. Far from the origin it is more precise than their difference.
  Vec2 axis;
  double angle = 0;
};

/// `turns` are the directions of the two poses' angles.
[[nodiscard]] JointPose pose_of(const Joint& joint, const std::array<Pose, 2>& poses,
                                const std::array<Vec2, 2>& turns);
[[nodiscard]] JointPose pose_of(const Joint& joint, const BodyStore& bodies);
[[nodiscard]] inline BodyId id_or_world(const BodyStore& bodies, std::uint32_t handle) {
  return handle == kNothing ? BodyId{} : bodies.id(handle);
}

}  // namespace jostle::detail
