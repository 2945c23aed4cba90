#include "world/narrow_phase/rigid_narrow_phase.hpp"

#include "world/broad_phase/swept_bounds.hpp"
#include "world/narrow_phase/pair_approach.hpp"
#include "world/terrain/one_way.hpp"
#include "world/terrain/surface.hpp"

#include <tuple>

namespace jostle::detail {
namespace {

/// Contacts are kept up to this share of the width apart, however slow the bodies are. Box2D calls it the
/// speculative distance.
constexpr double kSpeculativeShare = 0.03;
/// A wall is kept further off, since a neighbour may push the body towards it.
constexpr double kWallMarginShare = 0.1;

/// What a body rolls on: the radius of its round part, or else that of the circle around it.
double rolling_radius(const Hull& hull, const BodyTraits& body) {
  return hull.radius > 0 ? hull.radius : body.radius;
}

void mix_materials(const BodyStore& store, const RigidContactSource& source, const Obstacle& obstacle,
                   RigidContact& contact) {
  const SurfaceMaterial a = surface_of(store, *source.a, obstacle.grid, source.cell);
  const SurfaceMaterial b = surface_of(store, *source.b);
  contact.friction = double{a.friction_root} * b.friction_root;
  contact.restitution = std::max(a.restitution, b.restitution);
  contact.surface_speed = double{a.surface_speed} + b.surface_speed;
  const double resistance = std::max(a.rolling_resistance, b.rolling_resistance);
  if (resistance == 0) return;
  double radius = rolling_radius(store.parts(*source.b)[source.part_b], *source.b);
  if (!source.a->is(flag::kFixed))
    radius = std::min(radius, rolling_radius(store.parts(*source.a)[source.piece_of_a], *source.a));
  contact.rolling_arm = resistance * radius;
}

/// Gives the contact its points. A gap that was measured later in the step is taken back to the start along
/// its rate of change, so the solver's estimate is exact at the time of impact.
void place_points(const Meeting& meeting, const PartContact& found, RigidContact& contact) {
  const Manifold& manifold = found.manifold;
  const Vec2 center_a = found.obstacle->a + meeting.other.center + meeting.other.travel * found.time;
  const Vec2 center_b = meeting.own.center + meeting.own.travel * found.time;
  const auto levers_of = [&](Vec2 point, Vec2 way) {
    return Levers{contact.a == RigidBodies::kGround ? 0 : cross(point - center_a, way),
                  cross(point - center_b, way)};
  };
  contact.normal = manifold.normal;
  contact.count = static_cast<std::size_t>(manifold.count);
  for (std::size_t i = 0; i < contact.count; ++i) {
    const Levers levers = levers_of(manifold.points[i].point, manifold.normal);
    const double opening = dot(meeting.own.travel - meeting.other.travel, manifold.normal) +
                           meeting.own.turn * levers.b - meeting.other.turn * levers.a;
    const double gap = manifold.points[i].gap;
    contact.points[i] = {levers, found.time == 0 ? gap : std::max(0.0, gap - opening * found.time)};
  }
  const Vec2 middle = (manifold.points[0].point + manifold.points[contact.count - 1].point) / 2;
  contact.tangent_levers = levers_of(middle, perpendicular(manifold.normal));
}

bool holds_from_open_side(const SweptBodies& bodies, const RigidBody& body, const Obstacle& obstacle) {
  const std::optional<Side> open = bodies.store().one_way(*obstacle.owner);
  if (!open) return true;
  const Approach plane = obstacle.with_hull([&](const Hull& hull, Vec2 offset) {
    return approach(bodies.parts(body.slot), hull, offset, body.free_swing(bodies.dt()).travel);
  });
  return one_way_holds(obstacle, normal_of(*open, bodies.context().up), {plane.normal, plane.gap},
                       one_way_depth(OneWayContact::kRigid, body.width, body.origin));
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
  obstacles.resize(
      static_cast<std::size_t>(std::ranges::unique(obstacles, {}, key).begin() - obstacles.begin()));
}

RigidContacts& RigidNarrowPhase::collide(const SweptBodies& bodies, const BodyIndex& index,
                                         const CandidatePairs& pairs, const RigidContactCache& cache,
                                         double warm_start_scale, Clearances& clearances,
                                         RigidBodies& rigid) {
  result_.contacts.clear();
  result_.sources.clear();
  if (rigid.empty()) return result_;
  list_pairs(bodies, index, pairs);
  for (const Pair slots : pairs_) collide_pair(bodies, slots, rigid);
  for (std::uint32_t number = RigidBodies::kGround + 1; number < rigid.first_guest(); ++number)
    collide_walls(bodies, rigid, number, clearances);
  warm_start(bodies.store(), cache, warm_start_scale);
  return result_;
}

/// The pairs are put in order of handle. Slots depend on the index, and the order of solving changes the
/// result.
void RigidNarrowPhase::list_pairs(const SweptBodies& bodies, const BodyIndex& index,
                                  const CandidatePairs& pairs) {
  const BodyStore& store = bodies.store();
  pairs_.clear();
  const auto list = [&](Pair slots) {
    const auto [low, high] = std::minmax({bodies[slots.a].handle, bodies[slots.b].handle});
    if (low != high) pairs_.push_back({low, high});
  };
  for (const ChunkPairs& chunk : pairs.chunks) std::ranges::for_each(chunk.rigid_pairs, list);
  // A bullet is promised every hit along its path, and its swept bounds cover only the start of that.
  index.begin(search_);
  for (const std::uint32_t slot : pairs.rigid_slots) {
    if (!bodies[slot].is(flag::kBullet)) continue;
    const Leg leg = bodies.last_leg(slot);
    const double radius = bodies[slot].radius + swing_of_origin(store.rigid_state(bodies[slot]), bodies.dt());
    index.add_path(
        {{leg.start, bodies.rest_of(leg), radius, slot}, bodies.layers().solid(bodies[slot].layer)}, search_);
  }
  if (!search_.paths.empty()) {
    index.find_near_paths(search_);
    std::ranges::for_each(search_.pairs, list);
  }
  const auto key = [](Pair pair) { return std::uint64_t{pair.a} << 32U | pair.b; };
  std::ranges::sort(pairs_, {}, key);
  pairs_.resize(static_cast<std::size_t>(std::ranges::unique(pairs_, {}, key).begin() - pairs_.begin()));
  for (Pair& pair : pairs_) pair = {store.slot(pair.a), store.slot(pair.b)};
}

void RigidNarrowPhase::collide_pair(const SweptBodies& bodies, Pair slots, RigidBodies& rigid) {
  const Rule rule = rule_in_step(bodies, slots.a, slots.b);
  // Seams are smoothed on the side of `a`, so that is the one with more parts.
  if (bodies.parts(slots.a).size() < bodies.parts(slots.b).size()) std::swap(slots.a, slots.b);
  const BodyTraits& a = bodies[slots.a];
  const BodyTraits& b = bodies[slots.b];
  const bool is_solid = rule.solid && !(a.is(flag::kUnpushed) && b.is(flag::kUnpushed)) &&
                        !rigid.rides(a.handle, b.handle) && !rigid.rides(b.handle, a.handle);
  if (!is_solid && !rule.report) return;
  const RigidContact contact{.a = rigid.admit(bodies, slots.a),
                             .b = rigid.admit(bodies, slots.b),
                             .is_solid = is_solid,
                             .moves_a = a.rank <= b.rank,
                             .moves_b = b.rank <= a.rank};
  const RigidBody& own = rigid[contact.b];
  const RigidBody& other = rigid[contact.a];
  Meeting meeting{bodies.parts(slots.b), own.skin + other.skin, own.free_swing(bodies.dt()),
                  other.free_swing(bodies.dt()), std::min(own.width, other.width)};
  meeting.tolerance = tolerance(meeting.width, own.origin);
  // Of two bodies that move together, the one in front may be stopped in this step.
  const double common =
      std::sqrt(std::min(length_squared(meeting.own.travel), length_squared(meeting.other.travel)));
  meeting.margin = kSpeculativeShare * meeting.width + meeting.tolerance + std::min(common, meeting.width);

  const Vec2 travel = meeting.own.travel - meeting.other.travel;
  Vec2 offset = other.origin - own.origin;
  if (bodies.torus().wraps())
    offset = image_met(bodies.torus(), meeting.parts, bodies.parts(slots.a), offset, travel);
  const double reach = b.radius + 2 * length(own.center) + meeting.margin + length(travel) +
                       std::abs(meeting.other.turn) * (a.radius + length(other.center));
  obstacles_.clear();
  for_each_part(bodies.store(), a, offset, expanded({}, reach),
                [&](const Obstacle& part) { obstacles_.push_back(part); });
  std::span found = collider_.collide(meeting, obstacles_);
  if (is_solid) found = collider_.smooth_seams(meeting);
  for (const PartContact& one : found) add(bodies, rigid, meeting, one, contact);
}

void RigidNarrowPhase::collide_walls(const SweptBodies& bodies, const RigidBodies& rigid,
                                     std::uint32_t number, Clearances& clearances) {
  const RigidBody& body = rigid[number];
  if (bodies[body.slot].is(flag::kUnpushed)) return;
  Meeting meeting{bodies.parts(body.slot),           body.skin, body.free_swing(bodies.dt()), {}, body.width,
                  tolerance(body.width, body.origin)};
  meeting.margin = kWallMarginShare * body.width + meeting.tolerance;
  const double reach = meeting.margin + length(body.center) * std::min(std::abs(meeting.own.turn), 2.0);
  if (clearances.is_in_the_open(body.slot, body.origin, length(meeting.own.travel) + reach + body.skin))
    return;
  list_solid_obstacles(bodies, body, clearances.terrain(), meeting.own.travel, reach, obstacles_);
  clearances.note_walls(body.slot, !obstacles_.empty());
  collider_.collide(meeting, obstacles_);
  for (const PartContact& one : collider_.smooth_seams(meeting))
    add(bodies, rigid, meeting, one,
        {.a = RigidBodies::kGround, .b = number, .is_solid = true, .moves_b = true});
}

void RigidNarrowPhase::add(const SweptBodies& bodies, const RigidBodies& rigid, const Meeting& meeting,
                           const PartContact& found, RigidContact contact) {
  const Obstacle& obstacle = *found.obstacle;
  const BodyTraits& body = bodies[rigid[contact.b].slot];
  const std::array points = found.manifold.points;
  const bool lies_flat =
      found.manifold.count == 2 && std::abs(points[0].gap - points[1].gap) <= meeting.tolerance;
  const Vec2 point = lies_flat ? (points[0].point + points[1].point) / 2 : found.manifold.deepest().point;
  const RigidContactSource source{.a = obstacle.owner,
                                  .b = &body,
                                  .piece_of_a = obstacle.part,
                                  .part_a = obstacle.compound_part(),
                                  .part_b = found.part,
                                  .point = rigid[contact.b].origin + point,
                                  .time = found.time,
                                  .tolerance = meeting.tolerance,
                                  .cell = obstacle.cell_at(point),
                                  .reports = bodies.layers().get(body.layer, obstacle.owner->layer).report};
  place_points(meeting, found, contact);
  if (contact.is_solid) mix_materials(bodies.store(), source, obstacle, contact);
  result_.contacts.push_back(contact);
  result_.sources.push_back(source);
}

void RigidNarrowPhase::warm_start(const BodyStore& store, const RigidContactCache& cache, double scale) {
  first_cached_.assign(store.handle_count(), kNothing);
  next_cached_.resize_for_overwrite(cache.size());
  for (std::uint32_t i = 0; i < cache.size(); ++i)
    next_cached_[i] = std::exchange(first_cached_[cache[i].b.index], i);
  for (std::size_t i = 0; i < result_.contacts.size(); ++i) {
    RigidContact& contact = result_.contacts[i];
    const RigidContactSource& source = result_.sources[i];
    // A pair that is still apart has been parted since, and its old impulses would only have to be taken
    // back.
    if (!contact.is_solid || source.time > 0) continue;
    for (std::uint32_t* link = &first_cached_[source.b->handle]; *link != kNothing;
         link = &next_cached_[*link]) {
      const CachedRigidContact& old = cache[*link];
      if (old.a != store.id(source.a->handle) || old.part_a != source.piece_of_a ||
          old.part_b != source.part_b || old.b != store.id(source.b->handle))
        continue;
      const auto [first, second] = old.impulses.normal;
      contact.impulses = {contact.count == 2 ? std::array{first * scale, second * scale}
                                             : std::array{(first + second) * scale, 0.0},
                          old.impulses.tangent * scale,
                          contact.rolling_arm > 0 ? old.impulses.rolling * scale : 0};
      *link = next_cached_[*link];
      break;
    }
  }
}

}  // namespace jostle::detail
