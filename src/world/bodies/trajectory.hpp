#pragma once

#include "world/bodies/swept_bodies.hpp"

namespace jostle::detail {

/// Walks the legs of the path that a body has really taken. It can be used once the integrator has run.
class Trajectory {
 public:
  Trajectory(const SweptBodies& bodies, std::uint32_t slot)
      : paths_(bodies.sweeps().paths), leg_(bodies.first_leg(slot)), finish_(bodies.end(slot).position) {}

  [[nodiscard]] bool on_last_leg() const { return leg_.next == kNothing; }
  void advance() { leg_ = paths_.after(leg_); }

  [[nodiscard]] Vec2 start() const { return leg_.start; }
  [[nodiscard]] Vec2 end() const { return on_last_leg() ? finish_ : paths_.after(leg_).start; }
  [[nodiscard]] double start_time() const { return leg_.time; }
  [[nodiscard]] double end_time() const { return on_last_leg() ? 1 : paths_.after(leg_).time; }
  /// What the body's velocity on this leg was before the solver pushed it.
  [[nodiscard]] Vec2 free_velocity() const { return leg_.velocity; }

  /// How far from `start()` the body is at a time on this leg.
  [[nodiscard]] Vec2 travel_until(double time) const {
    if (time >= end_time()) return end() - start();
    return (end() - start()) * ((time - start_time()) / (end_time() - start_time()));
  }

  /// Calls `visit(*this)` on each leg in turn.
  template <class Visit>
  void for_each_leg(const Visit& visit) {
    for (visit(*this); !on_last_leg(); visit(*this)) advance();
  }

 private:
  const Paths& paths_;
  Leg leg_;
  Vec2 finish_;
};

}  // namespace jostle::detail
