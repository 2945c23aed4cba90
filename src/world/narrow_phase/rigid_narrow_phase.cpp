#include "world/narrow_phase/rigid_narrow_phase.hpp"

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

/// What a part of a body rolls on: the radius of its round part, or else that of the circle around the body.
double rolling_radius(const BodyStore& store, const BodyTraits& body, std::uint32_t part) {
  if (body.is(flag::kFixed)) return HUGE_VAL;
  const double round = store.parts(body)[part].radius;
  return round > 0 ? round : body.radius;
}

/// `radius()` gives the radius that the pair rolls on.
template <class Radius>
void mix_materials(const SurfaceMaterial& a, const SurfaceMaterial& b, const Radius& radius,
                   RigidContact& contact) {
  contact.friction = a.friction_root * b.friction_root;
  contact.restitution = std::max(a.restitution, b.restitution);
  contact.surface_speed = a.surface_speed + b.surface_speed;
  const double resistance = std::max(a.rolling_resistance, b.rolling_resistance);
  contact.rolling_arm = resistance > 0 ? resistance * radius() : 0;
}

/// A gap that was measured later in the step is taken back to the start along its rate of change, so the
/// solver's estimate is exact at the time of impact.
void take_gaps_back(const Meeting& meeting, double time, RigidContact& contact) {
  for (RigidPoint& point : std::span(contact.points).first(contact.count)) {
    const double opening = dot(meeting.own.travel - meeting.other.travel, contact.normal) +
                           meeting.own.turn * point.levers.b - meeting.other.turn * point.levers.a;
    point.gap = std::max(0.0, point.gap - opening * time);
  }
}

/// The one point that stands for a manifold.
Vec2 point_of(const Manifold& manifold, double tolerance) {
  const auto& [first, second] = manifold.points;
  const bool lies_flat = manifold.count == 2 && std::abs(first.gap - second.gap) <= tolerance;
  return lies_flat ? (first.point + second.point) / 2 : manifold.deepest().point;
}

bool holds_from_open_side(const SweptBodies& bodies, const RigidBody& body, const Obstacle& obstacle) {
  const std::optional<Side> open = bodies.store().one_way(*obstacle.owner);
  if (!open) return true;
  const Approach plane = obstacle.with_hull([&](const Hull& hull, Vec2 offset) {
    return approach(bodies.parts(body.slot), hull, offset, body.swing.travel);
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
  result_.states.clear();
  result_.reporting.clear();
  result_.first_on_ground = 0;
  if (rigid.empty()) return result_;
  warm_start_scale_ = warm_start_scale;
  matcher_.start(cache, bodies.store().handle_count());
  for (const Pair slots : pairs_.list(bodies, index, pairs)) collide_pair(bodies, slots, rigid);
  result_.first_on_ground = result_.contacts.size();
  for (std::uint32_t number = RigidBodies::kGround + 1; number < rigid.first_guest(); ++number)
    collide_walls(bodies, rigid, number, clearances);
  matcher_.finish();
  return result_;
}

void RigidNarrowPhase::collide_pair(const SweptBodies& bodies, Pair slots, RigidBodies& rigid) {
  const Rule rule = rule_in_step(bodies, slots.a, slots.b);
  const bool is_convex = !bodies[slots.a].is(flag::kCompound) && !bodies[slots.b].is(flag::kCompound);
  // Seams are smoothed on the side of `a`, so that is the one with more parts.
  if (!is_convex && bodies.parts(slots.a).size() < bodies.parts(slots.b).size()) std::swap(slots.a, slots.b);
  const BodyTraits& a = bodies[slots.a];
  const BodyTraits& b = bodies[slots.b];
  const bool is_solid = rule.solid && !(a.is(flag::kUnpushed) && b.is(flag::kUnpushed)) &&
                        !rigid.either_rides(a.handle, b.handle);
  if (!is_solid && !rule.report) return;
  const Parties parties{rigid.admit(bodies, slots.a),
                        rigid.admit(bodies, slots.b),
                        is_solid,
                        rule.report,
                        a.rank <= b.rank,
                        b.rank <= a.rank};
  const RigidBody& own = rigid[parties.b];
  const RigidBody& other = rigid[parties.a];
  const double width = std::min(own.width, other.width);
  const double slop = tolerance(width, own.origin);
  // Of two bodies that move together, the one in front may be stopped in this step.
  const double margin = kSpeculativeShare * width + slop + std::min({own.distance, other.distance, width});
  const double closing = length(own.swing.travel - other.swing.travel) + own.arc + other.arc;
  if (is_convex && is_slow(closing, width) && !bodies.torus().wraps())
    return collide_at_start(bodies, rigid, parties, margin + closing, slop);
  collide_parts(bodies, rigid, parties,
                {bodies.parts(slots.b), own.skin + other.skin, own.swing, other.swing, width, slop, margin});
}

void RigidNarrowPhase::collide_at_start(const SweptBodies& bodies, const RigidBodies& rigid,
                                        const Parties& parties, double margin, double tolerance) {
  const RigidBody& own = rigid[parties.b];
  const RigidBody& other = rigid[parties.a];
  const Vec2 offset = own.origin - other.origin;
  const Manifold manifold = manifold_of(other.hull, own.hull, offset, margin, tolerance);
  if (manifold.count == 0) return;
  RigidContact& contact = add_contact(parties, manifold, other.swing.center, offset + own.swing.center);
  const BodyStore& store = bodies.store();
  const auto radius = [&] {
    return std::min(rolling_radius(store, bodies[own.slot], 0), rolling_radius(store, bodies[other.slot], 0));
  };
  mix_materials(other.surface, own.surface, radius, contact);
  add_state(other.id, own.id, {0, 0}, parties.is_solid);
  if (!parties.reports) return;
  result_.reporting.push_back({.contact = result_.contacts.size() - 1,
                               .a = &bodies[other.slot],
                               .b = &bodies[own.slot],
                               .point = other.origin + point_of(manifold, tolerance),
                               .tolerance = tolerance});
}

void RigidNarrowPhase::collide_parts(const SweptBodies& bodies, const RigidBodies& rigid,
                                     const Parties& parties, const Meeting& meeting) {
  const RigidBody& own = rigid[parties.b];
  const RigidBody& other = rigid[parties.a];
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
  if (parties.is_solid) found = collider_.smooth_seams(meeting);
  for (const PartContact& one : found) add(bodies, rigid, parties, meeting, one);
}

void RigidNarrowPhase::collide_walls(const SweptBodies& bodies, const RigidBodies& rigid,
                                     std::uint32_t number, Clearances& clearances) {
  const RigidBody& body = rigid[number];
  const BodyTraits& traits = bodies[body.slot];
  if (traits.is(flag::kUnpushed)) return;
  const double slop = tolerance(body.width, body.origin);
  const double margin = kWallMarginShare * body.width + slop;
  const double reach = margin + body.swing.sway();
  if (clearances.is_in_the_open(body.slot, body.origin, body.distance + reach + body.skin)) return;
  list_solid_obstacles(bodies, body, clearances.terrain(), body.swing.travel, reach, obstacles_);
  clearances.note_walls(body.slot, !obstacles_.empty());
  const Meeting meeting{bodies.parts(body.slot), body.skin, body.swing, {}, body.width, slop, margin};
  collider_.collide(meeting, obstacles_);
  for (const PartContact& one : collider_.smooth_seams(meeting)) {
    const bool reports = bodies.layers().get(traits.layer, one.obstacle->owner->layer).report;
    add(bodies, rigid, {.a = RigidBodies::kGround, .b = number, .reports = reports}, meeting, one);
  }
}

void RigidNarrowPhase::add(const SweptBodies& bodies, const RigidBodies& rigid, const Parties& parties,
                           const Meeting& meeting, const PartContact& found) {
  const BodyStore& store = bodies.store();
  const Obstacle& obstacle = *found.obstacle;
  const RigidBody& own = rigid[parties.b];
  RigidContact& contact = add_contact(parties, found.manifold,
                                      obstacle.a + meeting.other.center + meeting.other.travel * found.time,
                                      meeting.own.center + meeting.own.travel * found.time);
  if (found.time > 0) take_gaps_back(meeting, found.time, contact);
  const Vec2 point = point_of(found.manifold, meeting.tolerance);
  const std::optional<Cell> cell = obstacle.cell_at(point);
  const auto radius = [&] {
    return std::min(rolling_radius(store, bodies[own.slot], found.part),
                    rolling_radius(store, *obstacle.owner, obstacle.part));
  };
  mix_materials(surface_of(store, *obstacle.owner, obstacle.grid, cell), own.surface, radius, contact);
  // A pair that is still apart has been parted since, and its old impulses would only have to be taken back.
  add_state(store.id(obstacle.owner->handle), own.id, {obstacle.part, found.part},
            parties.is_solid && found.time == 0);
  if (!parties.reports) return;
  result_.reporting.push_back({result_.contacts.size() - 1, obstacle.owner, &bodies[own.slot],
                               obstacle.compound_part(), static_cast<int>(found.part), own.origin + point,
                               found.time, meeting.tolerance, cell});
}

/// The centres of mass are in the manifold's coordinates. The caller must set the materials.
RigidContact& RigidNarrowPhase::add_contact(const Parties& parties, const Manifold& manifold, Vec2 center_a,
                                            Vec2 center_b) {
  const auto levers_of = [&](Vec2 point, Vec2 way) {
    return Levers{parties.a == RigidBodies::kGround ? 0 : cross(point - center_a, way),
                  cross(point - center_b, way)};
  };
  result_.contacts.resize(result_.contacts.size() + 1);
  RigidContact& contact = result_.contacts.back();
  contact.a = parties.a;
  contact.b = parties.b;
  contact.normal = manifold.normal;
  const ManifoldPoint& first = manifold.points[0];
  const ManifoldPoint& last = manifold.points[manifold.count == 2 ? 1 : 0];
  contact.points = {RigidPoint{levers_of(first.point, manifold.normal), first.gap},
                    RigidPoint{levers_of(last.point, manifold.normal), last.gap}};
  contact.tangent_levers = levers_of((first.point + last.point) / 2, perpendicular(manifold.normal));
  contact.count = static_cast<std::uint8_t>(manifold.count);
  contact.is_solid = parties.is_solid;
  contact.moves_a = parties.moves_a;
  contact.moves_b = parties.moves_b;
  return contact;
}

void RigidNarrowPhase::add_state(BodyId a, BodyId b, PartPair parts, bool is_warm) {
  CachedRigidContact& state = result_.states.emplace_back(a, b, parts[0], parts[1]);
  const ContactImpulses* old = is_warm ? matcher_.take(state) : nullptr;
  if (old == nullptr) return;
  const RigidContact& contact = result_.contacts.back();
  const double first = old->normal[0] * warm_start_scale_;
  const double second = old->normal[1] * warm_start_scale_;
  state.impulses = {{first, second},
                    old->tangent * warm_start_scale_,
                    contact.rolling_arm > 0 ? old->rolling * warm_start_scale_ : 0};
  if (contact.count == 2 && second > 0) return;
  // A load that one point bore belongs to the deepest, whichever of two that is now.
  const bool second_is_deeper = contact.count == 2 && contact.points[1].gap < contact.points[0].gap;
  state.impulses.normal =
      second_is_deeper ? std::array{0.0, first + second} : std::array{first + second, 0.0};
}

}  // namespace jostle::detail
