#pragma once

#include "world/narrow_phase/rigid_contact.hpp"

namespace jostle::detail {

/// A velocity and an angular velocity, or a displacement and a turn.
struct Twist {
  Vec2 linear;
  double angular = 0;

  Twist& operator+=(const Twist& other) {
    linear += other.linear;
    angular += other.angular;
    return *this;
  }
  friend Twist operator-(const Twist& a, const Twist& b) {
    return {a.linear - b.linear, a.angular - b.angular};
  }
  friend Twist operator*(const Twist& a, double factor) { return {a.linear * factor, a.angular * factor}; }
};

/// How readily an impulse moves a body.
struct Mobility {
  double inverse_mass = 0;
  double inverse_inertia = 0;
};

/// A body as the rigid solver changes it.
struct alignas(64) RigidMotion {
  Twist velocity;
  Twist moved;  ///< Since the step began.
  Mobility mobility;
};

/// One row of a constraint's Jacobian: it measures how fast a point of `b` leaves a point of `a` along `way`.
/// With no `way` and levers of 1, it measures their relative spin.
struct Row {
  /// A row that responds less than this to an impulse counts as fixed, so that its mass stays finite.
  static constexpr double kLeastResponse = 1e-60;

  Vec2 way;
  Levers levers;

  [[nodiscard]] double of(const Twist& a, const Twist& b) const {
    return dot(b.linear - a.linear, way) + b.angular * levers.b - a.angular * levers.a;
  }
  /// The impulse that changes its velocity by 1, or 0 if nothing can move along it.
  [[nodiscard]] double effective_mass(Mobility a, Mobility b) const {
    const double response = (a.inverse_mass + b.inverse_mass) * length_squared(way) +
                            a.inverse_inertia * levers.a * levers.a + b.inverse_inertia * levers.b * levers.b;
    return response > kLeastResponse ? 1 / response : 0;
  }
  void apply(double impulse, Mobility mobility_a, Mobility mobility_b, Twist& a, Twist& b) const {
    a += {way * (-impulse * mobility_a.inverse_mass), -impulse * levers.a * mobility_a.inverse_inertia};
    b += {way * (impulse * mobility_b.inverse_mass), impulse * levers.b * mobility_b.inverse_inertia};
  }
};

}  // namespace jostle::detail
