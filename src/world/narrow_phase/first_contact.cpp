#include "world/narrow_phase/first_contact.hpp"

#include "world/bodies/trajectory.hpp"
#include "world/narrow_phase/pair_approach.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

/// Two bodies over a stretch of time in which both go straight.
struct Stretch {
  double from_time = 0;
  double to_time = 1;
  Vec2 start;         ///< Of the first body.
  Vec2 travel;        ///< Of the first body.
  Vec2 offset;        ///< From the first to the second, at the start.
  Vec2 displacement;  ///< Of the first, relative to the second.
  Vec2 closing;
};

Stretch stretch_from(const Trajectory& a, const Trajectory& b, double time) {
  const double until = std::min(a.end_time(), b.end_time());
  const Vec2 before_a = time > a.start_time() ? a.travel_until(time) : Vec2{};
  const Vec2 before_b = time > b.start_time() ? b.travel_until(time) : Vec2{};
  const Vec2 travel = a.travel_until(until) - before_a;
  return {time,
          until,
          a.start() + before_a,
          travel,
          (b.start() - a.start()) + (before_b - before_a),
          travel - (b.travel_until(until) - before_b),
          a.free_velocity() - b.free_velocity()};
}

ContactPoint contact_in(const Stretch& stretch, const Parts& a, const Parts& b, const Approach& plane) {
  const Vec2 moved = stretch.displacement * plane.t;
  const auto [part_a, part_b] = nearest_parts(a, b, stretch.offset - moved);
  const Vec2 point = contact_point(a[part_a], b[part_b], stretch.offset - moved,
                                   {plane.normal, plane.gap - dot(plane.normal, moved)});
  return {.normal = plane.normal,
          .point = stretch.start + stretch.travel * plane.t + point,
          .depth = reported_depth(stretch.from_time, plane.gap),
          .time = stretch.from_time + plane.t * (stretch.to_time - stretch.from_time),
          .approach_speed = dot(stretch.closing, plane.normal),
          .part = static_cast<int>(part_a),
          .other_part = static_cast<int>(part_b)};
}

/// The solver has slowed a pair that pressed, so its motion from before the solver tells when it met.
ContactPoint pressed_contact(const Stretch& stretch, Vec2 velocity, double dt, const Parts& a,
                             const Parts& b) {
  const double duration = (stretch.to_time - stretch.from_time) * dt;
  Stretch free = stretch;
  free.travel = velocity * duration;
  free.displacement = stretch.closing * duration;
  const Approach expected = approach(a, b, free.offset, free.displacement);
  if (expected.hit) return contact_in(free, a, b, expected);
  return contact_in(stretch, a, b, approach(a, b, stretch.offset, stretch.displacement));
}

/// Moves on whichever of two trajectories bends next.
void advance_earlier(Trajectory& a, Trajectory& b) {
  (b.on_last_leg() || (!a.on_last_leg() && a.end_time() <= b.end_time()) ? a : b).advance();
}

/// The contact of a pair that never hit, if it was within the tolerance both before and after the step.
std::optional<ContactPoint> resting_contact(const Stretch& first, const Stretch& last, const Parts& a,
                                            const Parts& b, double touching) {
  const Separation before = separation(a, b, first.offset);
  if (before.gap > touching || separation(a, b, last.offset - last.displacement).gap > touching)
    return std::nullopt;
  return contact_in(first, a, b, {before.normal, before.gap});
}

}  // namespace

std::optional<ContactPoint> first_contact(const SweptBodies& bodies, std::uint32_t a, std::uint32_t b,
                                          bool pressed) {
  const Parts hull_a = bodies.parts(a);
  const Parts hull_b = bodies.parts(b);
  Trajectory way_a(bodies, a);
  Trajectory way_b(bodies, b);
  const auto stretch_at = [&](double time) {
    Stretch next = stretch_from(way_a, way_b, time);
    if (bodies.torus().wraps())
      next.offset = image_met(bodies.torus(), hull_a, hull_b, next.offset, next.displacement);
    return next;
  };
  const Stretch first = stretch_at(0);
  for (Stretch stretch = first;; stretch = stretch_at(stretch.to_time)) {
    const bool last = way_a.on_last_leg() && way_b.on_last_leg();
    if (last && pressed) return pressed_contact(stretch, way_a.free_velocity(), bodies.dt(), hull_a, hull_b);
    const Approach plane = approach(hull_a, hull_b, stretch.offset, stretch.displacement);
    if (plane.hit) return contact_in(stretch, hull_a, hull_b, plane);
    if (last) {
      const double touching = tolerance(std::min(bodies.width(a), bodies.width(b)), first.start);
      const double least_gap = plane.gap - plane.t * dot(plane.normal, stretch.displacement);
      return least_gap > touching ? std::nullopt : resting_contact(first, stretch, hull_a, hull_b, touching);
    }
    advance_earlier(way_a, way_b);
  }
}

}  // namespace jostle::detail
