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
struct RigidMotion {
  Twist velocity;
  Twist moved;  ///< Since the step began.
  Mobility mobility;
};

/// One row of a constraint's Jacobian: it measures how fast a point of `b` leaves a point of `a` along `way`.
/// With no `way` and levers of 1, it measures their relative spin.
struct Row {
  Vec2 way;
  Levers levers;

  [[nodiscard]] double of(const Twist& a, const Twist& b) const {
    return dot(b.linear - a.linear, way) + b.angular * levers.b - a.angular * levers.a;
  }
  /// How much a unit impulse along `other` changes this row's velocity.
  [[nodiscard]] double response_to(const Row& other, Mobility a, Mobility b) const {
    return (a.inverse_mass + b.inverse_mass) * dot(way, other.way) +
           a.inverse_inertia * levers.a * other.levers.a + b.inverse_inertia * levers.b * other.levers.b;
  }
  /// The inverse of its own response, or 0 if nothing can move along it.
  [[nodiscard]] double effective_mass(Mobility a, Mobility b) const {
    constexpr double kLeastResponse = 1e-60;
    const double response = response_to(*this, a, b);
    return response > kLeastResponse ? 1 / response : 0;
  }
  void apply(double impulse, Mobility mobility_a, Mobility mobility_b, Twist& a, Twist& b) const {
    a += {way * (-impulse * mobility_a.inverse_mass), -impulse * levers.a * mobility_a.inverse_inertia};
    b += {way * (impulse * mobility_b.inverse_mass), impulse * levers.b * mobility_b.inverse_inertia};
  }
};

inline constexpr Row kSpinRow{{}, {1, 1}};

/// The effective mass of two bodies at a point, from its rows along x and y. One of the bodies must be
/// movable.
class PointMass {
 public:
  PointMass() = default;
  PointMass(const Row& x, const Row& y, Mobility a, Mobility b) {
    const double xx = x.response_to(x, a, b);
    const double xy = x.response_to(y, a, b);
    const double yy = y.response_to(y, a, b);
    // The determinant has this lower bound, which rounding alone could hide.
    const double linear = a.inverse_mass + b.inverse_mass;
    const double inverse = 1 / std::max(xx * yy - xy * xy, linear * (xx + yy - linear));
    for_x_ = Vec2{yy, -xy} * inverse;
    for_y_ = Vec2{-xy, xx} * inverse;
  }

  /// The impulse that changes the relative velocity there by `change`.
  [[nodiscard]] Vec2 impulse_for(Vec2 change) const { return for_x_ * change.x + for_y_ * change.y; }

 private:
  Vec2 for_x_;
  Vec2 for_y_;
};

}  // namespace jostle::detail
