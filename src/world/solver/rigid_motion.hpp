#pragma once

#include "world/narrow_phase/rigid_contact.hpp"

namespace jostle::detail {

/// A velocity and an angular velocity, or a displacement and a turn.
struct Twist {
  Vec2 linear;
  double angular = 0;
};

/// A `Twist` as the solver works on it. It has a fourth float, so that kernels can load it whole.
struct alignas(16) FloatTwist {
  float x = 0;
  float y = 0;
  float angular = 0;
  float unused = 0;

  [[nodiscard]] Vec2 linear() const { return {x, y}; }
  [[nodiscard]] Twist widened() const { return {{x, y}, angular}; }
  void set(Vec2 linear, double spin) {
    x = static_cast<float>(linear.x);
    y = static_cast<float>(linear.y);
    angular = static_cast<float>(spin);
    unused = 0;
  }
  void set_linear(Vec2 linear) { set(linear, angular); }
  [[nodiscard]] bool is_finite() const { return (x * 0 + y * 0) + angular * 0 == 0; }
};

/// The same in doubles, for joints. A long rod or a slow motor would show the rounding of floats.
struct alignas(32) FineTwist {
  double x = 0;
  double y = 0;
  double angular = 0;
  double unused = 0;
};

/// The bodies as the rigid solver changes them, by number.
struct RigidMotions {
  FloatTwist* velocities = nullptr;
  FloatTwist* moves = nullptr;  ///< Since the step began.
};

/// How readily an impulse moves a body.
struct alignas(16) Mobility {
  /// A body turns no more readily than this, so that products with it stay within a float.
  static constexpr double kMostTurning = 1e30;

  float inverse_mass = 0;
  float turning = 0;  ///< Its mass over its inertia, or 0 if contacts and joints do not turn it.
  float rank = 0;     ///< As `BodyTraits::rank`.
};

/// The bodies that the constraints work on, by number. `motions` ends with spares, which take the
/// writes that must have no effect. Constraints that are solved at the same time use different ones.
struct RigidSolverBodies {
  RigidMotions motions;
  std::span<Mobility> mobilities;
  std::uint32_t spare_offset = 0;

  [[nodiscard]] std::uint32_t spare() const {
    return static_cast<std::uint32_t>(mobilities.size()) + spare_offset;
  }
  /// `kNothing` in place of a body that no constraint moves.
  [[nodiscard]] std::uint32_t if_movable(std::uint32_t number) const {
    return mobilities[number].inverse_mass > 0 ? number : kNothing;
  }
};

/// How fast, or how far, a point of `b` leaves a point of `a` along `way`.
[[nodiscard]] inline double parting_of(Vec2 way, Levers levers, const Twist& a, const Twist& b) {
  return dot(b.linear - a.linear, way) + b.angular * levers.b - a.angular * levers.a;
}

}  // namespace jostle::detail
