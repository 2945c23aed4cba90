#pragma once

#include "spatial/torus.hpp"
#include "world/bodies/body_store.hpp"

// The mechanics of one body between steps. A point at the arm r from the centre of mass has the velocity v +
// ω × r, and an impulse P there adds P / m to v and (r × P) / I to ω.

namespace jostle::detail {

/// From a body's centre of mass to a point of the world.
[[nodiscard]] inline Vec2 arm_to(const BodyStore& bodies, const Torus& torus, std::uint32_t handle,
                                 Vec2 point) {
  return torus.reduced(point - bodies.motion(handle).position) - bodies.center_offset(bodies.traits(handle));
}

/// It is 0 for a body that does not move.
[[nodiscard]] inline Vec2 velocity_at(const BodyStore& bodies, const Torus& torus, std::uint32_t handle,
                                      Vec2 point) {
  if (!bodies.is_moving(handle)) return {};
  const double spin = bodies.rigid_state(handle).angular_velocity;
  const Vec2 velocity = bodies.motion(handle).velocity;
  return spin == 0 ? velocity : velocity + perpendicular(arm_to(bodies, torus, handle, point)) * spin;
}

/// It is 0 for a body that is not turned, and for a point, which has no inertia.
[[nodiscard]] inline double inverse_inertia(const BodyStore& bodies, const BodyTraits& body) {
  const double inertia = bodies.is_turned(body) ? bodies.inertia(body) : 0;
  return inertia > 0 ? 1 / std::clamp(inertia, limits::kMinInertia, limits::kMaxInertia) : 0;
}

/// A body's velocities after an impulse.
struct Kick {
  Vec2 velocity;
  double angular_velocity = 0;
};

[[nodiscard]] inline Kick kick_of(const BodyStore& bodies, std::uint32_t handle, Vec2 impulse,
                                  double angular_impulse) {
  const BodyTraits& body = bodies.traits(handle);
  return {bodies.motion(handle).velocity + impulse / bodies.record(handle).mass,
          bodies.rigid_state(body).angular_velocity + angular_impulse * inverse_inertia(bodies, body)};
}

inline void apply(const Kick& kick, std::uint32_t handle, BodyStore& bodies) {
  bodies.motion(handle).velocity = within_limits(kick.velocity);
  if (bodies.is_turned(bodies.traits(handle)))
    bodies.set_angular_velocity(bodies.traits(handle), within_limits(kick.angular_velocity));
}

}  // namespace jostle::detail
