#pragma once

#include <jostle/world/joint.hpp>

#include "core/turned.hpp"
#include "spatial/torus.hpp"
#include "world/bodies/body_store.hpp"
#include "world/bodies/tolerance.hpp"

#include <array>
#include <cstring>

namespace jostle::detail {

/// In the order of `JointDef`'s alternatives.
enum class JointType : std::uint8_t { kRevolute, kDistance, kPrismatic, kWeld, kWheel, kTarget };

/// The solver can add up many impulses that are smaller than this without overflow.
inline constexpr double kMostImpulse = 1e120;

/// The impulses of one substep along one of a joint's axes.
struct AxisImpulses {
  double hold = 0;  ///< Of the lock or the spring.
  double motor = 0;
  double lower = 0;
  double upper = 0;

  [[nodiscard]] double total() const { return hold + motor + lower - upper; }
  [[nodiscard]] double sum_of_sizes() const {
    return std::abs(hold) + std::abs(motor) + std::abs(lower) + std::abs(upper);
  }
};

/// The impulses that a joint gave `b` in one substep.
struct JointImpulses {
  Vec2 point;
  double across = 0;
  AxisImpulses angle;
  AxisImpulses travel;
};

/// Every kind of joint is a choice of the same few constraints. This says which, and how often they are
/// solved.
struct JointLayout {
  struct Axis {
    bool is_locked = false;
    bool has_spring = false;
    bool has_motor = false;
    bool has_limits = false;

    [[nodiscard]] bool empty() const { return !(is_locked || has_spring || has_motor || has_limits); }
  };

  std::uint8_t iterations = 1;
  std::uint8_t halvings = 0;  ///< How often the correction of one iteration is halved.
  bool pins_anchors = false;
  bool is_target = false;  ///< Its pin is a spring of limited force.
  bool keeps_to_axis = false;
  Axis angle;
  Axis travel;  ///< Along the axis of a joint that slides, and otherwise between the anchors.

  friend bool operator==(const JointLayout& a, const JointLayout& b) {
    return std::memcmp(&a, &b, sizeof(a)) == 0;
  }
  friend bool operator<(const JointLayout& a, const JointLayout& b) {
    return std::memcmp(&a, &b, sizeof(a)) < 0;
  }
};
static_assert(std::has_unique_object_representations_v<JointLayout>);

/// A joint of any kind.
struct Joint {
  JointType kind = JointType::kRevolute;
  JointLayout layout;  ///< As `layout_of` gives it. The store keeps it up to date.
  std::array<std::uint32_t, 2> bodies{kNothing, kNothing};  ///< Handles. `kNothing` is the world.
  std::array<Vec2, 2> anchors{};                            ///< From each body's origin, before it is turned.
  Vec2 axis{1, 0};                                          ///< A unit vector of `a`, before that is turned.
  double first_angle = 0;  ///< Of `b` relative to `a`, where the joint's own angle is 0.
  double length = 0;
  double max_force = HUGE_VAL;  ///< Of a target joint.
  std::optional<Limits> limits;
  std::optional<Motor> motor;
  std::optional<Spring> spring;
  bool collide = false;
  std::uint64_t tag = 0;

  Vec2 last_span;  ///< In a wrapping world, it tells which image of `b` the joint leads to.
  JointImpulses impulses;
  Strength strength;
  Vec2 force;  ///< What it bore in the last step.
  double torque = 0;

  void forget_load() {
    impulses = {};
    force = {};
    torque = 0;
  }
  /// False if the solver has diverged, as it can when a lever is a billion times as long as its body.
  [[nodiscard]] bool has_moderate_load() const {
    const double of_impulses = taxicab_length(impulses.point) + std::abs(impulses.across) +
                               impulses.angle.sum_of_sizes() + impulses.travel.sum_of_sizes();
    return of_impulses + taxicab_length(force) + std::abs(torque) < kMostImpulse;
  }
  [[nodiscard]] bool is_overloaded() const {
    return length_squared(force) > strength.force * strength.force || std::abs(torque) > strength.torque;
  }
  [[nodiscard]] bool slides() const { return kind == JointType::kPrismatic || kind == JointType::kWheel; }
};

/// It has one iteration. The solver may choose more.
[[nodiscard]] JointLayout layout_of(const Joint& joint);

/// Checks a definition, and ties it to the bodies as they lie now.
[[nodiscard]] Joint make_joint(const JointDef& def, const BodyStore& bodies, const Torus& torus);
/// Throws `Error` for a setting that is out of range, or that the joint's kind does not have.
void check_joint(const Joint& joint);
[[nodiscard]] JointDef definition_of(const Joint& joint, const BodyStore& bodies, const Torus& torus);

/// How a joint lies now.
struct JointPose {
  std::array<Vec2, 2> anchors;  ///< In the world.
  Vec2 span;  ///< From the first to the second. Far from the origin it is more precise than their difference.
  Vec2 axis;
  double angle = 0;
};

/// `turns` are the directions of the two poses' angles.
[[nodiscard]] inline JointPose pose_of(const Joint& joint, const std::array<Pose, 2>& poses,
                                       const std::array<Vec2, 2>& turns) {
  const auto& [a, b] = poses;
  const Vec2 arm_a = turned(joint.anchors[0], turns[0]);
  const Vec2 arm_b = turned(joint.anchors[1], turns[1]);
  return {{a.position + arm_a, b.position + arm_b},
          (b.position - a.position) + (arm_b - arm_a),
          turned(joint.axis, turns[0]),
          b.angle - a.angle - joint.first_angle};
}
[[nodiscard]] JointPose pose_of(const Joint& joint, const BodyStore& bodies);
/// The span of a pose, which in a wrapping world may be longer than half of that.
[[nodiscard]] inline Vec2 span_in(const Torus& torus, const Joint& joint, const JointPose& pose) {
  return torus.wraps() ? joint.last_span + torus.reduced(pose.span - joint.last_span) : pose.span;
}
[[nodiscard]] double travel_of(const Torus& torus, const Joint& joint, const JointPose& pose);
[[nodiscard]] inline BodyId id_or_world(const BodyStore& bodies, std::uint32_t handle) {
  return handle == kNothing ? BodyId{} : bodies.id(handle);
}

}  // namespace jostle::detail
