#include "world/narrow_phase/rigid_narrow_phase.hpp"

#include "world/narrow_phase/pair_approach.hpp"
#include "world/terrain/one_way.hpp"

#include <tuple>

namespace jostle::detail {
namespace {

/// A wall is kept further off, since a neighbour may push the body towards it.
constexpr double kWallMarginShare = 0.1;

bool holds_from_open_side(const SweptBodies& bodies, const RigidBody& body, const Obstacle& obstacle) {
  const std::optional<Side> open = bodies.store().one_way(*obstacle.owner);
  if (!open) return true;
  const Approach plane = obstacle.with_hull([&](const Hull& hull, Vec2 offset) {
    return approach(bodies.parts(body.slot), hull, offset, body.swing.travel);
  });
  return one_way_holds(obstacle, normal_of(*open, bodies.context().up), {plane.normal, plane.gap},
                       one_way_depth(OneWayContact::kRigid, body.width, body.origin));
}

/// The pair of two handles, which are admitted to `rigid` unless they ignore each other.
RigidPair admit_pair(const SweptBodies& bodies, std::uint32_t a, std::uint32_t b, RigidBodies& rigid) {
  const Pair slots{bodies.store().slot(a), bodies.store().slot(b)};
  const Rule rule = rule_in_step(bodies, slots.a, slots.b);
  const bool is_solid = rule.solid &&
                        !(bodies[slots.a].is(flag::kUnpushed) && bodies[slots.b].is(flag::kUnpushed)) &&
                        !rigid.either_rides(a, b);
  if (!is_solid && !rule.report) return {.is_solid = false};
  return {rigid.admit(bodies, a), rigid.admit(bodies, b), is_solid, rule.report};
}

/// The same, and quicker where the layers decide.
RigidPair pair_of(const SweptBodies& bodies, std::uint32_t a, std::uint32_t b, RigidBodies& rigid) {
  const RigidBodies::Entry& of_a = rigid.entry(a);
  const RigidBodies::Entry& of_b = rigid.entry(b);
  if (!of_a.obeys_layer || !of_b.obeys_layer) return admit_pair(bodies, a, b, rigid);
  if (std::min(of_a.joint_count, of_b.joint_count) > 0) {
    const JointGraph& joints = bodies.store().joints();
    if (of_a.joint_count < of_b.joint_count ? joints.stops_collision(a, b) : joints.stops_collision(b, a))
      return {.is_solid = false};
  }
  const Rule rule = bodies.layers().get(of_a.layer, of_b.layer);
  return {of_a.number, of_b.number, rule.solid, rule.report};
}

}  // namespace

void list_solid_obstacles(const SweptBodies& bodies, const RigidBody& body, const Terrain& terrain,
                          Vec2 travel, double reach, Buffer<Obstacle>& obstacles) {
  const BodyTraits& traits = bodies[body.slot];
  obstacles.clear();
  terrain.for_each_obstacle(region_around(body.origin, traits.radius + body.skin + reach, travel,
                                          bodies.layers().solid(traits.layer)),
                            [&](const Obstacle& obstacle) {
                              if (!bodies.store().ignore_each_other(traits, *obstacle.owner) &&
                                  holds_from_open_side(bodies, body, obstacle))
                                obstacles.push_back(obstacle);
                            });
  const auto key = [](const Obstacle& one) {
    return std::tuple(one.owner->handle, one.part, one.a.x, one.a.y);
  };
  std::ranges::sort(obstacles, {}, key);
  const auto are_same = [&](const Obstacle& one, const Obstacle& other) { return key(one) == key(other); };
  obstacles.resize(static_cast<std::size_t>(std::unique(obstacles.begin(), obstacles.end(), are_same) -
                                            obstacles.begin()));
}

RigidContacts& RigidNarrowPhase::collide(const SweptBodies& bodies, const BodyIndex& index,
                                         const CandidatePairs& pairs, const RigidContactCache& cache,
                                         double warm_start_scale, Clearances& clearances,
                                         RigidBodies& rigid) {
  RigidContacts& result = contacts_.result();
  result.contacts.clear();
  result.pairs.clear();
  result.states.clear();
  result.reporting.clear();
  result.first_on_ground = 0;
  if (rigid.empty()) return result;
  contacts_.start(cache, bodies.store().handle_count(), warm_start_scale);
  sort_out(bodies, pairs_.list(bodies, index, pairs), rigid);
  using enum RigidBodies::Kind;
  const PackedCollider::Job job{bodies, rigid, contacts_, pairs_of(kOther)};
  packed_collider_.collide_convex(job, kCircle, pairs_of(kCircle));
  packed_collider_.collide_convex(job, kHull, pairs_of(kHull));
  packed_collider_.collide_compounds(job, pairs_of(kCompound));
  for (const RigidPair& pair : pairs_of(kOther)) collide_parts(bodies, rigid, pair);
  result.first_on_ground = result.contacts.size();
  result.wall_gaps.resize_for_overwrite(rigid.first_guest());
  for (std::uint32_t number = RigidBodies::kGround + 1; number < rigid.first_guest(); ++number) {
    prefetch(clearances.values() + rigid.slot_ahead(number));
    result.wall_gaps[number] = collide_walls(bodies, rigid, number, clearances);
  }
  contacts_.finish();
  return result;
}

void RigidNarrowPhase::sort_out(const SweptBodies& bodies, std::span<const Pair> handles,
                                RigidBodies& rigid) {
  for (Buffer<RigidPair>& list : by_kind_) list.clear();
  const bool wraps = bodies.torus().wraps();
  const auto part_count = [&](std::uint32_t number) {
    const std::uint32_t packed = rigid[number].packed_parts.size();
    return packed > 0 ? packed : bodies.parts(rigid[number].slot).size();
  };
  for (const auto [low, high] : handles) {
    // Old contacts are looked up by `b`, so that is the one which ascends.
    RigidPair pair = pair_of(bodies, high, low, rigid);
    if (!pair.is_solid && !pair.reports) continue;
    const RigidBodies::Kind kind =
        wraps ? RigidBodies::Kind::kOther : std::max(rigid.entry(low).kind, rigid.entry(high).kind);
    // Seams are smoothed on the side of `a`, so that is the one with more parts.
    if (kind >= RigidBodies::Kind::kCompound && part_count(pair.a) < part_count(pair.b))
      std::swap(pair.a, pair.b);
    pairs_of(kind).emplace_back(pair.a, pair.b, pair.is_solid, pair.reports);
  }
}

void RigidNarrowPhase::collide_parts(const SweptBodies& bodies, const RigidBodies& rigid,
                                     const RigidPair& pair) {
  const RigidBody& own = rigid[pair.b];
  const RigidBody& other = rigid[pair.a];
  const Meeting meeting = meeting_of(bodies, own, other);
  const BodyTraits& a = bodies[other.slot];
  const Vec2 travel = own.swing.travel - other.swing.travel;
  Vec2 offset = other.origin - own.origin;
  if (bodies.torus().wraps())
    offset = image_met(bodies.torus(), meeting.parts, bodies.parts(other.slot), offset, travel);
  const double reach = bodies[own.slot].radius + 2 * length(own.swing.center) + meeting.margin +
                       length(travel) + std::abs(other.swing.turn) * (a.radius + length(other.swing.center));
  obstacles_.clear();
  for_each_part(bodies.store(), a, offset, expanded({}, reach),
                [&](const Obstacle& part) { obstacles_.push_back(part); });
  std::span found = collider_.collide(meeting, obstacles_);
  if (pair.is_solid) found = smooth_seams(meeting, found);
  for (const PartContact& one : found) contacts_.add(bodies, rigid, pair, meeting, one);
}

double RigidNarrowPhase::collide_walls(const SweptBodies& bodies, const RigidBodies& rigid,
                                       std::uint32_t number, Clearances& clearances) {
  const RigidBody& body = rigid[number];
  if (body.inverse_mass == 0) return -HUGE_VAL;
  const double slop = tolerance(body.width, body.origin);
  const double margin = kWallMarginShare * body.width + slop;
  const double reach = margin + body.swing.sway();
  if (clearances.is_in_the_open(body.slot, body.origin, body.distance + reach + body.skin)) return margin;
  list_solid_obstacles(bodies, body, clearances.terrain(), body.swing.travel, reach, obstacles_);
  clearances.note_walls(body.slot, !obstacles_.empty());
  const Meeting meeting{bodies.parts(body.slot), body.skin, body.swing, {}, body.width, slop, margin};
  for (const PartContact& one : smooth_seams(meeting, collider_.collide(meeting, obstacles_))) {
    const bool reports = bodies.layers().get(bodies[body.slot].layer, one.obstacle->owner->layer).report;
    contacts_.add(bodies, rigid, {RigidBodies::kGround, number, true, reports}, meeting, one);
  }
  return collider_.least_gap();
}

}  // namespace jostle::detail
