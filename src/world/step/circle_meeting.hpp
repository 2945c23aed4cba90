#pragma once

#include "world/step/notes.hpp"
#include "world/tolerance.hpp"

#include <hwy/base.h>

#include <cmath>
#include <optional>

namespace jostle::detail {

/// Two circles that go straight through the step: nearly all of a crowd's pairs, so they have a short way to
/// what `find_meeting` gives.
class StraightCircles {
 public:
  [[nodiscard]] static bool applies(const WorldState& world, const Traits& a, const Traits& b) {
    return ((a.flags | b.flags) & (flag::kShaped | flag::kDeflected)) == 0 && !world.torus.wraps();
  }

  StraightCircles(const WorldState& world, std::uint32_t a, std::uint32_t b)
      : world_(world),
        a_(a),
        b_(b),
        start_(world.step.starts[a].position),
        offset_(world.step.starts[b].position - start_),
        radius_(world.bodies.moving.traits[a].radius),
        radii_(radius_ + world.bodies.moving.traits[b].radius) {}

  [[nodiscard]] bool overlap() const { return length_squared(offset_) < radii_ * radii_; }
  [[nodiscard]] HWY_INLINE Meeting overlap_meeting() const { return at(0, {}, {}); }

  [[nodiscard]] HWY_INLINE std::optional<Meeting> meeting(bool pressed) const {
    if (overlap()) return overlap_meeting();
    const double dt = world_.step.dt;
    if (pressed) {  // The solver has slowed them, so the motion before the solve tells when they met.
      const Vec2 planned = closing() * dt;
      if (const double time = time_of_hit(planned); time <= 1)
        return at(time, world_.step.starts[a_].velocity * dt, planned);
    }
    const Motion* ends = world_.bodies.moving.motions.data();
    const Vec2 travel = ends[a_].position - start_;
    const Vec2 displacement = travel - (ends[b_].position - world_.step.starts[b_].position);
    if (const double time = time_of_hit(displacement); time <= 1) return at(time, travel, displacement);
    const double reach = radii_ + tolerance(2 * std::min(radius_, radii_ - radius_), start_);
    const bool rests =
        std::max(length_squared(offset_), length_squared(offset_ - displacement)) <= reach * reach;
    if (pressed || rests) return at(0, {}, {});
    return std::nullopt;
  }

 private:
  [[nodiscard]] Vec2 closing() const {
    return world_.step.starts[a_].velocity - world_.step.starts[b_].velocity;
  }

  /// More than 1 for a miss.
  [[nodiscard]] double time_of_hit(Vec2 displacement) const {
    const double toward = dot(offset_, displacement);
    const double beside = cross(offset_, displacement);
    const double discriminant = radii_ * radii_ * length_squared(displacement) - beside * beside;
    if (std::min(toward, discriminant) <= 0) return 2;
    return (length_squared(offset_) - radii_ * radii_) / (toward + std::sqrt(discriminant));
  }

  [[nodiscard]] HWY_INLINE Meeting at(double time, Vec2 travel, Vec2 displacement) const {
    const Vec2 offset = offset_ - displacement * time;
    const double distance = length(offset);
    const Vec2 normal = distance > 0 ? offset / distance : Vec2{0, 1};
    const Vec2 point = start_ + travel * time + normal * (radius_ + (distance - radii_) / 2);
    return {normal, point, time == 0 ? std::max(0.0, radii_ - distance) : 0, time, dot(closing(), normal)};
  }

  const WorldState& world_;
  std::uint32_t a_;
  std::uint32_t b_;
  Vec2 start_;
  Vec2 offset_;
  double radius_;
  double radii_;
};

}  // namespace jostle::detail
