#pragma once

#include <jostle/world/body.hpp>

#include "world/bodies/body_traits.hpp"

#include <cstdint>

namespace jostle::detail {

/// What a body needs in order to turn, to be pushed by a force or to be joined. Most bodies of a crowd have
/// none, and read the defaults. It has no padding, so that saves can compare it as bytes.
struct RigidState {
  double angular_velocity = 0;
  double torque = 0;  ///< With `force`, it acts through the next step.
  Vec2 force;
  double angular_damping = 0;
  double rolling_resistance = 0;
  double surface_speed = 0;
  double own_inertia = 0;       ///< It is 0 if the inertia follows from the shape.
  Vec2 center;                  ///< Of mass, from the shape's origin before it is turned.
  double inertia_per_mass = 0;  ///< Of the shape.
  std::uint16_t rotates = 0;
  std::uint16_t has_own_center = 0;
  std::uint32_t joint_count = 0;

  [[nodiscard]] double inertia(double mass) const {
    return own_inertia > 0 ? own_inertia : inertia_per_mass * mass;
  }
  [[nodiscard]] bool is_forced() const { return force != Vec2{} || torque != 0; }
  /// Whether a user could tell it from the defaults, joints aside.
  [[nodiscard]] bool has_settings() const {
    return angular_velocity != 0 || is_forced() || angular_damping != 0 || rolling_resistance != 0 ||
           surface_speed != 0 || own_inertia != 0 || rotates != 0 || has_own_center != 0;
  }
};
static_assert(sizeof(RigidState) == 96);

[[nodiscard]] inline RigidState rigid_state_of(const BodyDef& def) {
  return {.angular_velocity = def.angular_velocity,
          .angular_damping = def.angular_damping,
          .rolling_resistance = def.material.rolling_resistance,
          .surface_speed = def.material.surface_speed,
          .own_inertia = def.inertia.value_or(0),
          .center = def.local_center_of_mass.value_or(Vec2{}),
          .rotates = def.rotates,
          .has_own_center = def.local_center_of_mass.has_value()};
}

/// Clamps an angle or an angular velocity, as `within_limits` does a vector.
[[nodiscard]] inline double within_limits(double value) {
  return std::clamp(value, -limits::kMaxCoordinate, limits::kMaxCoordinate);
}

}  // namespace jostle::detail
