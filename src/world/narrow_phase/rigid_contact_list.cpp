#include "world/narrow_phase/rigid_contact_list.hpp"

namespace jostle::detail {
namespace {

/// What a part of a body rolls on: the radius of its round part, or else that of the circle around the body.
double rolling_radius(const BodyStore& store, const BodyTraits& body, std::uint32_t part) {
  if (body.is(flag::kFixed)) return HUGE_VAL;
  const double round = store.parts(body)[part].radius;
  return round > 0 ? round : body.radius;
}

/// One side of a contact.
struct ContactSide {
  const BodyTraits& body;
  std::uint32_t part;
  SurfaceMaterial surface;
};

ContactMaterial mixed(const BodyStore& store, const ContactSide& a, const ContactSide& b) {
  ContactMaterial material{a.surface.friction_root * b.surface.friction_root,
                           a.surface.surface_speed + b.surface.surface_speed,
                           std::max(a.surface.restitution, b.surface.restitution)};
  if (const double resistance = std::max(a.surface.rolling_resistance, b.surface.rolling_resistance);
      resistance > 0) {
    material.rolling_arm = static_cast<float>(
        resistance * std::min(rolling_radius(store, a.body, a.part), rolling_radius(store, b.body, b.part)));
  }
  return material;
}

/// A gap that was measured later in the step is taken back to the start along its rate of change, so the
/// solver's estimate is exact at the time of impact.
RigidManifold with_levers(const Meeting& meeting, const PartContact& found, bool is_on_ground) {
  const Manifold& manifold = found.manifold;
  const Vec2 center_a = found.obstacle->a + meeting.other.center + meeting.other.travel * found.time;
  const Vec2 center_b = meeting.own.center + meeting.own.travel * found.time;
  const auto levers_of = [&](Vec2 point, Vec2 way) {
    return Levers{is_on_ground ? 0 : static_cast<float>(cross(point - center_a, way)),
                  static_cast<float>(cross(point - center_b, way))};
  };
  const Vec2 middle = (manifold.points[0].point + manifold.points[manifold.count == 2 ? 1 : 0].point) / 2;
  RigidManifold made{FloatVec2::of(manifold.normal), levers_of(middle, perpendicular(manifold.normal))};
  for (std::size_t i = 0; i < (manifold.count == 2 ? 2 : 1); ++i) {
    const Levers levers = levers_of(manifold.points[i].point, manifold.normal);
    double gap = manifold.points[i].gap;
    if (found.time > 0) {
      const double opening = dot(meeting.own.travel - meeting.other.travel, manifold.normal) +
                             meeting.own.turn * levers.b - meeting.other.turn * levers.a;
      gap = std::max(0.0, gap - opening * found.time);
    }
    made.points[i] = {levers, std::min(static_cast<float>(gap), RigidPoint::kAbsent / 2)};
  }
  return made;
}

/// The one point that stands for a manifold.
Vec2 point_of(const Manifold& manifold, double tolerance) {
  const auto& [first, second] = manifold.points;
  const bool lies_flat = manifold.count == 2 && std::abs(first.gap - second.gap) <= tolerance;
  return lies_flat ? (first.point + second.point) / 2 : manifold.deepest().point;
}

}  // namespace

Manifold points_of(const RigidManifold& levers, Vec2 center) {
  const Vec2 normal = levers.normal.widened();
  // One step of Newton's method gives a float's unit vector the length of a double's.
  Manifold manifold{normal * ((3 - length_squared(normal)) / 2), {}, static_cast<int>(levers.count())};
  for (std::size_t i = 0; i < levers.count(); ++i) {
    manifold.points[i] = {
        center + normal * levers.tangent_levers.b - perpendicular(normal) * levers.points[i].levers.b,
        levers.points[i].gap};
  }
  return manifold;
}

void RigidContactList::start(const RigidContactCache& cache, Range handles, std::uint32_t handle_count,
                             double warm_start_scale) {
  warm_start_scale_ = static_cast<float>(warm_start_scale);
  result_.resize(0, 0);
  matcher_.start(cache, handles, handle_count);
}

void RigidContactList::add(const SweptBodies& bodies, const RigidBodies& rigid, const RigidPair& pair,
                           const RigidManifold& manifold, PartPair parts) {
  const PackedBody& a = rigid.packed()[pair.a];
  const PackedBody& b = rigid.packed()[pair.b];
  const auto side_of = [&](const RigidBody& body, std::uint32_t part) {
    return ContactSide{bodies[body.slot], part, body.surface};
  };
  result_.pairs.push_back(pair);
  result_.contacts.resize(result_.pairs.size());
  RigidContact& contact = result_.contacts.back();
  contact.manifold = manifold;
  contact.material = {};
  contact.material.friction = a.friction_root * b.friction_root;
  if (!a.has_only_friction || !b.has_only_friction)
    contact.material =
        mixed(bodies.store(), side_of(rigid[pair.a], parts[0]), side_of(rigid[pair.b], parts[1]));
  add_state(a.id, b.id, parts, pair.is_solid);
  if (pair.reports) report_latest(bodies, rigid[pair.a], rigid[pair.b], parts);
}

void RigidContactList::report_latest(const SweptBodies& bodies, const RigidBody& other, const RigidBody& own,
                                     PartPair parts) {
  const double slop = tolerance(std::min(own.width, other.width), own.origin);
  const Manifold manifold = points_of(result_.contacts.back().manifold, own.swing.center);
  result_.reporting.push_back({.contact = result_.contacts.size() - 1,
                               .a = &bodies[other.slot],
                               .b = &bodies[own.slot],
                               .part_a = static_cast<int>(parts[0]),
                               .part_b = static_cast<int>(parts[1]),
                               .normal = manifold.normal,
                               .point = own.origin + point_of(manifold, slop),
                               .tolerance = slop});
}

void RigidContactList::add(const SweptBodies& bodies, const RigidBodies& rigid, const RigidPair& pair,
                           const Meeting& meeting, const PartContact& found) {
  const BodyStore& store = bodies.store();
  const Obstacle& obstacle = *found.obstacle;
  const RigidBody& own = rigid[pair.b];
  const Vec2 point = point_of(found.manifold, meeting.tolerance);
  const std::optional<Cell> cell = obstacle.cell_at(point);
  result_.pairs.push_back(pair);
  result_.contacts.emplace_back(
      with_levers(meeting, found, pair.a == RigidBodies::kGround),
      mixed(store, {*obstacle.owner, obstacle.part, surface_of(store, *obstacle.owner, obstacle.grid, cell)},
            {bodies[own.slot], found.part, own.surface}));
  // A pair that is still apart has been parted since, and its old impulses would only have to be taken back.
  add_state(store.id(obstacle.owner->handle), rigid.packed()[pair.b].id, {obstacle.part, found.part},
            pair.is_solid && found.time == 0);
  if (!pair.reports) return;
  result_.reporting.push_back({result_.contacts.size() - 1, obstacle.owner, &bodies[own.slot],
                               obstacle.compound_part(), static_cast<int>(found.part), found.manifold.normal,
                               own.origin + point, found.time, meeting.tolerance, cell});
}

inline void RigidContactList::add_state(BodyId a, BodyId b, PartPair parts, bool is_warm) {
  CachedRigidContact& state = result_.states.emplace_back(a, b, parts[0], parts[1]);
  const ContactImpulses* old = is_warm ? matcher_.take(a, b, parts) : nullptr;
  if (old == nullptr) return;
  const auto& [manifold, material] = result_.contacts.back();
  const float first = old->normal[0] * warm_start_scale_;
  const float second = old->normal[1] * warm_start_scale_;
  // A load that one point bore belongs to the deepest, whichever of two that is now.
  const bool keeps_both = manifold.points[1].is_present() && second > 0;
  const bool second_is_deeper = manifold.points[1].gap < manifold.points[0].gap;
  state.impulses = {{keeps_both ? first : (second_is_deeper ? 0 : first + second),
                     keeps_both ? second : (second_is_deeper ? first + second : 0)},
                    old->tangent * warm_start_scale_,
                    material.rolling_arm > 0 ? old->rolling * warm_start_scale_ : 0};
}

}  // namespace jostle::detail
