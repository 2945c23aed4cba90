#pragma once

#include "world/step/kinematics.hpp"
#include "world/step/notes.hpp"

#include <optional>

namespace jostle::detail {

/// Walks the straight parts of the way that a body has taken. It can be used once `move` has placed the body.
class Trajectory {
 public:
  Trajectory(const WorldState& world, std::uint32_t slot)
      : paths_(world.step.paths),
        leg_(first_leg(world, slot)),
        finish_(world.bodies.moving.motions[slot].position) {}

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

/// The first contact of two moving bodies in this step, if they overlapped, met, or stayed within the
/// tolerance. If they `pressed` on each other there is always one.
[[nodiscard]] std::optional<Meeting> find_meeting(const WorldState& world, std::uint32_t a, std::uint32_t b,
                                                  bool pressed);

/// Notes the contacts of a body with the terrain that does not stop it.
void sense_terrain(const WorldState& world, std::uint32_t slot, WallSet& walls, Buffer<Note>& notes);

}  // namespace jostle::detail
