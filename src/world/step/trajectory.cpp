#include "world/step/trajectory.hpp"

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

Meeting meeting_in(const Stretch& stretch, const Hull& a, const Hull& b, const Approach& plane) {
  const Vec2 moved = stretch.displacement * plane.t;
  const Vec2 point =
      contact_point(a, b, stretch.offset - moved, {plane.normal, plane.gap - dot(plane.normal, moved)});
  return {.normal = plane.normal,
          .point = stretch.start + stretch.travel * plane.t + point,
          .depth = stretch.from_time == 0 ? std::max(0.0, -plane.gap) : 0,
          .time = stretch.from_time + plane.t * (stretch.to_time - stretch.from_time),
          .approach_speed = dot(stretch.closing, plane.normal)};
}

/// The solver has slowed a pair that pressed, so the motion before the solve tells when they met.
Meeting pressed_meeting(const WorldState& world, Stretch stretch, Vec2 velocity, const Hull& a,
                        const Hull& b) {
  const double duration = (stretch.to_time - stretch.from_time) * world.step.dt;
  Stretch free = stretch;
  free.travel = velocity * duration;
  free.displacement = stretch.closing * duration;
  const Approach expected = approach(a, b, free.offset, free.displacement);
  if (expected.hit) return meeting_in(free, a, b, expected);
  return meeting_in(stretch, a, b, approach(a, b, stretch.offset, stretch.displacement));
}

double pair_tolerance(const WorldState& world, const Traits& a, const Traits& b, Vec2 position) {
  return tolerance(std::min(world.bodies.width(a), world.bodies.width(b)), position);
}

void sense_leg(const WorldState& world, const Mover& mover, const Trajectory& leg,
               std::span<const Wall> walls, Buffer<Note>& notes) {
  const Vec2 displacement = leg.end() - leg.start();
  const double touching = tolerance(mover.width, leg.start());
  for (Wall wall : walls) {
    if (!world.rule_between(*mover.traits, *wall.obstacle.owner).report) continue;
    if (!wall.hit) {
      const Separation before = wall.obstacle.separation_from(mover.hull);
      if (before.gap > touching || before.gap - dot(before.normal, displacement) > touching) continue;
      wall = {{before.normal, before.gap}, wall.obstacle};
    }
    notes.push_back(wall_note(world, *mover.traits, wall, leg.start(), displacement,
                              {.depth = leg.start_time() == 0 ? std::max(0.0, -wall.gap) : 0,
                               .time = leg.start_time() + wall.t * (leg.end_time() - leg.start_time()),
                               .approach_speed = dot(leg.free_velocity(), wall.normal)}));
    notes.back().passing =
        !wall.hit && wall.obstacle.separation_from(mover.hull, displacement).gap > touching;
  }
}

/// Moves the last note to its place among sorted ones, so that the order of events is not that of an index.
void settle_last_by_id(std::span<Note> notes) {
  const auto id_of = [](const Note& note) { return note.event.dst.index; };
  const auto last = notes.end() - 1;
  std::rotate(std::ranges::upper_bound(notes.begin(), last, id_of(*last), {}, id_of), last, notes.end());
}

/// A body wholly inside a closed outline touches none of its segments.
void sense_enclosures(const WorldState& world, const Mover& mover, const Leg& leg, Buffer<Note>& notes) {
  const Vec2 anchor = leg.start + middle(mover.hull);
  const std::size_t first = notes.size();
  world.terrain.for_each_enclosure(
      anchor, mover.layers, [&](const Traits& owner, const Outline& outline, Vec2 at) {
        if (!world.rule_between(*mover.traits, owner).report) return;
        const Vec2 way = outline.way_to_border(at);
        const Vec2 normal = way == Vec2{} ? Vec2{0, 1} : -normalized(way);
        const double depth = length(way) + extent(mover.hull, normal) - dot(middle(mover.hull), normal);
        const Meeting meeting{
            .normal = normal, .point = anchor, .depth = depth, .approach_speed = dot(leg.velocity, normal)};
        Note note{make_event(world, *mover.traits, identity_of(world.bodies, *mover.traits), owner,
                             identity_of(world.bodies, owner), meeting)};
        if (world.rule_between(*mover.traits, owner).solid)
          note.feature = static_cast<std::uint8_t>(note.event.side);
        notes.push_back(note);
        settle_last_by_id({notes.data() + first, notes.size() - first});
      });
}

}  // namespace

std::optional<Meeting> find_meeting(const WorldState& world, std::uint32_t a, std::uint32_t b, bool pressed) {
  const Traits& body_a = world.bodies.moving.traits[a];
  const Traits& body_b = world.bodies.moving.traits[b];
  const Hull hull_a = world.bodies.hull(body_a);
  const Hull hull_b = world.bodies.hull(body_b);
  Trajectory way_a(world, a);
  Trajectory way_b(world, b);
  const auto stretch_at = [&](double time) {
    Stretch next = stretch_from(way_a, way_b, time);
    if (world.torus.wraps())
      next.offset = image_met(world.torus, hull_a, hull_b, next.offset, next.displacement);
    return next;
  };
  const Stretch first = stretch_at(0);
  Stretch stretch = first;
  for (;; stretch = stretch_at(stretch.to_time)) {
    const bool last = way_a.on_last_leg() && way_b.on_last_leg();
    if (last && pressed) return pressed_meeting(world, stretch, way_a.free_velocity(), hull_a, hull_b);
    const Approach plane = approach(hull_a, hull_b, stretch.offset, stretch.displacement);
    if (plane.hit) return meeting_in(stretch, hull_a, hull_b, plane);
    if (last) {
      if (plane.gap - plane.t * dot(plane.normal, stretch.displacement) >
          pair_tolerance(world, body_a, body_b, first.start))
        return std::nullopt;
      break;
    }
    (way_b.on_last_leg() || (!way_a.on_last_leg() && way_a.end_time() <= way_b.end_time()) ? way_a : way_b)
        .advance();
  }
  const double touching = pair_tolerance(world, body_a, body_b, first.start);
  const Separation before = separation(hull_a, hull_b, first.offset);
  if (before.gap > touching ||
      separation(hull_a, hull_b, stretch.offset - stretch.displacement).gap > touching)
    return std::nullopt;
  return meeting_in(first, hull_a, hull_b, {before.normal, before.gap});
}

void sense_terrain(const WorldState& world, std::uint32_t slot, WallSet& walls, Buffer<Note>& notes) {
  const Traits& body = world.bodies.moving.traits[slot];
  const LayerBits reporting = world.rules.report(body.layer);
  const LayerBits solid = body.is(flag::kFollower) ? 0 : world.rules.solid(body.layer);
  Mover sensed = solid_mover(world, body);
  sensed.layers = reporting & ~solid;
  Mover touched = sensed;
  touched.layers = body.is(flag::kKinematic) ? reporting & solid : 0;
  sensed.one_ways = OneWays::kAlways;

  Trajectory(world, slot).for_each_leg([&](const Trajectory& leg) {
    const Vec2 displacement = leg.end() - leg.start();
    const double margin = tolerance(sensed.width, leg.start());
    if (sensed.layers != 0)
      sense_leg(world, sensed, leg, walls.gather_all(sensed, leg.start(), displacement, margin), notes);
    if (touched.layers != 0)
      sense_leg(world, touched, leg, walls.gather(touched, leg.start(), displacement, margin), notes);
  });
  sensed.layers |= touched.layers;
  if (sensed.layers != 0) sense_enclosures(world, sensed, first_leg(world, slot), notes);
}

}  // namespace jostle::detail
