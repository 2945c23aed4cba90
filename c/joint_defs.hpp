#pragma once

#include <jostle/jostle.h>
#include <jostle/world/joint.hpp>

// C has one struct for every kind of joint, and C++ has one for each.

namespace jostle::c {

[[nodiscard]] inline Limits to_limits(const jostle_limits& limits) { return {limits.lower, limits.upper}; }
[[nodiscard]] inline Motor to_motor(const jostle_motor& motor) { return {motor.speed, motor.max_force}; }
[[nodiscard]] inline Spring to_spring(const jostle_spring& s) {
  return {s.frequency, s.damping_ratio, s.rest};
}
[[nodiscard]] inline Strength to_strength(const jostle_strength& s) { return {s.force, s.torque}; }

[[nodiscard]] JointDef default_joint(jostle_joint_kind kind);
/// Throws if the struct asks for something that its kind does not have.
[[nodiscard]] JointDef read_joint_def(const jostle_joint_def* given);
[[nodiscard]] jostle_joint_def c_joint_def(const JointDef& def);

}  // namespace jostle::c
