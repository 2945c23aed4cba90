#include "world/narrow_phase/band_collider.hpp"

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

/// The pair of two handles, with its rule.
RigidPair pair_by_rule(const SweptBodies& bodies, std::uint32_t a, std::uint32_t b,
                       const RigidBodies& rigid) {
  const Pair slots{bodies.store().slot(a), bodies.store().slot(b)};
  const Rule rule = rule_in_step(bodies, slots.a, slots.b);
  const bool is_solid = rule.solid &&
                        !(bodies[slots.a].is(flag::kUnpushed) && bodies[slots.b].is(flag::kUnpushed)) &&
                        !rigid.either_rides(a, b);
  return {rigid.entry(a).number, rigid.entry(b).number, is_solid, rule.report};
}

/// The same, and quicker where the layers decide.
RigidPair pair_of(const SweptBodies& bodies, std::uint32_t a, std::uint32_t b, const RigidBodies& rigid) {
  const RigidBodies::Entry& of_a = rigid.entry(a);
  const RigidBodies::Entry& of_b = rigid.entry(b);
  if (!of_a.obeys_layer || !of_b.obeys_layer) return pair_by_rule(bodies, a, b, rigid);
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

void BandCollider::take_pairs(const SweptBodies& bodies, const RigidBodies& rigid, const RigidBand& band,
                              std::span<const Pair> all_pairs) {
  pairs_ = sorter_.sort(all_pairs, band.handles, bodies.store().handle_count());
  guests_.clear();
  if (rigid.first_guest() - 1 == bodies.size()) return;  // There is no crowd.
  for (const auto [low, high] : pairs_) {
    if (std::max(rigid.entry(low).number, rigid.entry(high).number) != kNothing) continue;
    const RigidPair pair = pair_by_rule(bodies, high, low, rigid);
    if (pair.is_solid || pair.reports) guests_.push_back(pair.a == kNothing ? high : low);
  }
}

void BandCollider::collide(const SweptBodies& bodies, const RigidBodies& rigid, const RigidBand& band,
                           const RigidContactCache& cache, double warm_start_scale, Clearances& clearances,
                           std::span<double> wall_gaps) {
  contacts_.start(cache, band.handles, bodies.store().handle_count(), warm_start_scale);
  run_count_ = 0;
  sort_out(bodies, rigid);
  collide_pairs(bodies, rigid);
  for (std::uint32_t number = band.numbers.begin; number < band.numbers.end; ++number) {
    prefetch(clearances.values() + rigid.slot_ahead(number));
    wall_gaps[number] = collide_walls(bodies, rigid, number, clearances);
  }
  end_run();
  JOSTLE_ASSERT(run_count_ == kRuns);
  contacts_.finish();
}

void BandCollider::collide_pairs(const SweptBodies& bodies, const RigidBodies& rigid) {
  using enum RigidBodies::Kind;
  Buffer<RigidPair>& others = pairs_of(kOther);
  const PackedCollider::Job job{bodies, rigid, contacts_, others};
  std::array<std::size_t, 4> ends_of_others{others.size()};
  for (const RigidBodies::Kind kind : {kCircle, kHull, kCompound}) {
    if (kind == kCompound) {
      packed_collider_.collide_compounds(job, pairs_of(kind));
    } else {
      packed_collider_.collide_convex(job, kind, pairs_of(kind));
    }
    end_run();
    ends_of_others[run_count_] = others.size();
  }
  std::size_t next = 0;
  for (const std::size_t end : ends_of_others) {
    for (; next < end; ++next) collide_parts(bodies, rigid, others[next]);
    end_run();
  }
}

void BandCollider::sort_out(const SweptBodies& bodies, const RigidBodies& rigid) {
  for (Buffer<RigidPair>& list : by_kind_) list.clear();
  const bool wraps = bodies.torus().wraps();
  const auto part_count = [&](std::uint32_t number) {
    const std::uint32_t packed = rigid[number].packed_parts.size();
    return packed > 0 ? packed : bodies.parts(rigid[number].slot).size();
  };
  for (const auto [low, high] : pairs_) {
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

void BandCollider::collide_parts(const SweptBodies& bodies, const RigidBodies& rigid, const RigidPair& pair) {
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

double BandCollider::collide_walls(const SweptBodies& bodies, const RigidBodies& rigid, std::uint32_t number,
                                   Clearances& clearances) {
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
