#include "world/body_store.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::detail {
namespace {

bool needs_details(const BodyDef& def) {
  return def.material != Material{} || def.gravity_scale != 1 || def.damping != 0 || def.push_priority != 0 ||
         def.ignore || def.one_way;
}

}  // namespace

std::uint32_t BodyStore::add(const BodyDef& def, unsigned flags) {
  const std::uint32_t handle = take_handle();
  add_at(handle, def, flags);
  return handle;
}

void BodyStore::add_at(std::uint32_t handle, const BodyDef& def, unsigned flags) {
  records_[handle] = {.tag = def.tag, .mass = def.mass};
  Traits body{.layer = static_cast<std::uint8_t>(def.layer), .handle = handle};
  body.set(flags | (def.bullet ? flag::kBullet : 0));
  enter({def.position, def.velocity}, body, def.type);
  if (needs_details(def)) {
    Details& own = own_details(handle);
    own.material = def.material;
    own.gravity_scale = def.gravity_scale;
    own.damping = def.damping;
    own.push_priority = def.push_priority;
    own.ignore = def.ignore;
    own.one_way = def.one_way;
  }
  set_geometry(handle, def.shape, def.angle);
  refresh(handle);
  if (!body.is(flag::kTerrain)) ++body_count_;
}

void BodyStore::remove(std::uint32_t handle) {
  if (!traits(handle).is(flag::kTerrain)) --body_count_;
  if (const std::uint32_t own = traits(handle).details; own != kNothing) {
    details_[own] = defaults_;
    free_details_.push_back(own);
  }
  leave(handle);
  // A handle that has used up its generations retires, so that no id ever names two bodies.
  if (locations_[handle].generation == kNothing) return;
  ++locations_[handle].generation;
  free_handles_.push_back(handle);
}

void BodyStore::set_type(std::uint32_t handle, PhysicsType type) {
  if (is_moving(handle) && (type == PhysicsType::kDynamic || type == PhysicsType::kKinematic)) {
    traits(handle).set(flag::kKinematic, type == PhysicsType::kKinematic);
  } else {
    const Motion kept_motion = motion(handle);
    Traits kept_traits = traits(handle);
    kept_traits.set(flag::kOfOneStep, false);
    leave(handle);
    enter(kept_motion, kept_traits, type);
    refresh_small_polygon(traits(handle));
  }
  refresh(handle);
}

void BodyStore::set_geometry(std::uint32_t handle, const Shape& shape, double angle) {
  const auto* circle = shape.as<Circle>();
  Traits& body = traits(handle);
  body.set(flag::kShaped, circle == nullptr);
  if (circle != nullptr) {
    body.radius = circle->radius;
    body.set(flag::kSmallPolygon, false);
    if (angle != details(handle).angle) own_details(handle).angle = angle;
    return;
  }
  Details& own = own_details(handle);
  own.shape = shape;
  own.angle = angle;
  own.hull = ShapeHull(own.shape, angle);
  own.width = narrowest_width(own.hull.view());
  body.radius = bounding_radius(own.hull.view());
  refresh_small_polygon(body);
}

void BodyStore::refresh_small_polygon(Traits& body) {
  body.set(flag::kSmallPolygon,
           !body.is(flag::kFixed) && SmallPolygon::suits(hull(body), body.radius, width(body)));
  if (!body.is(flag::kSmallPolygon)) return;
  small_polygons_.resize(std::max(small_polygons_.size(), std::size_t{body.details} + 1));
  small_polygons_[body.details] = SmallPolygon::of(hull(body));
}

void BodyStore::refresh(std::uint32_t handle) {
  const Details& exact = details(handle);
  Traits& body = traits(handle);
  body.inverse_mass = static_cast<float>(1 / records_[handle].mass);
  body.restitution = static_cast<float>(exact.material.restitution);
  body.friction_root = static_cast<float>(std::sqrt(exact.material.friction));
  body.rank =
      body.is(flag::kUnpushed) ? Traits::kUnpushedRank : static_cast<std::uint8_t>(exact.push_priority);
  body.set(flag::kSelective, exact.ignore || exact.one_way);
  body.set(flag::kOwnForces, exact.gravity_scale != 1 || exact.damping != 0);
}

void BodyStore::adopt_order() {
  held_slots_ = moving.size();
  Location* locations = locations_.data();
  const Traits* bodies = moving.traits.data();
  constexpr std::uint32_t kAhead = 32;
  for (std::uint32_t at = 0, end = held_slots_; at < end; ++at) {
    if (at + kAhead < end) prefetch(&locations[bodies[at + kAhead].handle]);
    locations[bodies[at].handle].slot = at;
  }
}

void BodyStore::begin_restoring(std::span<const std::uint32_t> generations, std::size_t expected_bodies) {
  *this = BodyStore();
  locations_.resize(generations.size());
  for (std::size_t handle = 0; handle < generations.size(); ++handle)
    locations_[handle] = {generations[handle], kNothing};
  records_.assign(generations.size(), {});
  moving.motions.reserve(expected_bodies);
  moving.traits.reserve(expected_bodies);
  moving.clearances.reserve(expected_bodies);
}

void BodyStore::restore_gap() {
  moving.motions.push_back({});
  moving.traits.push_back({.flags = flag::kRemoved});
  moving.clearances.push_back(0);
}

bool BodyStore::end_restoring(Buffer<std::uint32_t> free_handles, std::uint32_t held_slots) {
  std::vector<bool> listed(handle_count());
  for (const std::uint32_t handle : free_handles) {
    if (!is_vacant(handle) || listed[handle]) return false;
    listed[handle] = true;
  }
  free_handles_ = std::move(free_handles);
  held_slots_ = held_slots;
  const auto is_gap = [](const Traits& body) { return body.is(flag::kRemoved); };
  return held_slots <= moving.size() &&
         std::none_of(moving.traits.begin() + held_slots, moving.traits.end(), is_gap) &&
         std::none_of(locations_.begin(), locations_.end(),
                      [](Location location) { return location.generation == 0; });
}

PhysicsType BodyStore::type(std::uint32_t handle) const {
  if (is_moving(handle))
    return traits(handle).is(flag::kKinematic) ? PhysicsType::kKinematic : PhysicsType::kDynamic;
  return traits(handle).is(flag::kInert) ? PhysicsType::kNone : PhysicsType::kStatic;
}

BodyDef BodyStore::def(std::uint32_t handle) const {
  const Details& exact = details(handle);
  const Traits& body = traits(handle);
  return {.type = type(handle),
          .shape = body.is(flag::kShaped) ? exact.shape : Shape(Circle{body.radius}),
          .position = motion(handle).position,
          .angle = exact.angle,
          .velocity = motion(handle).velocity,
          .mass = records_[handle].mass,
          .material = exact.material,
          .layer = body.layer,
          .tag = records_[handle].tag,
          .gravity_scale = exact.gravity_scale,
          .damping = exact.damping,
          .push_priority = exact.push_priority,
          .bullet = body.is(flag::kBullet),
          .ignore = contains(exact.ignore) ? exact.ignore : BodyId{},
          .one_way = exact.one_way};
}

std::uint32_t BodyStore::take_handle() {
  if (free_handles_.empty()) {
    records_.push_back({});
    locations_.push_back({});
    return handle_count() - 1;
  }
  const std::uint32_t handle = free_handles_.back();
  free_handles_.resize(free_handles_.size() - 1);
  return handle;
}

Details& BodyStore::own_details(std::uint32_t handle) {
  std::uint32_t& own = traits(handle).details;
  if (own == kNothing && free_details_.empty()) {
    details_.push_back(defaults_);
    own = static_cast<std::uint32_t>(details_.size() - 1);
  } else if (own == kNothing) {
    own = free_details_.back();
    free_details_.resize(free_details_.size() - 1);
  }
  return details_[own];
}

void BodyStore::enter(Motion motion, Traits traits, PhysicsType type) {
  const bool moves = type == PhysicsType::kDynamic || type == PhysicsType::kKinematic;
  traits.set(flag::kKinematic, type == PhysicsType::kKinematic);
  traits.set(flag::kFixed, !moves);
  traits.set(flag::kInert, type == PhysicsType::kNone);
  BodyArray& home = moves ? moving : fixed;
  home.motions.push_back(motion);
  home.traits.push_back(traits);
  home.clearances.push_back(0);
  locations_[traits.handle].slot = (home.size() - 1) | (moves ? 0 : kFixedBit);
}

void BodyStore::leave(std::uint32_t handle) {
  BodyArray& home = array(handle);
  const std::uint32_t at = slot(handle);
  if (is_moving(handle) && at < held_slots_) {
    home.traits[at].set(flag::kRemoved);
  } else {
    home.motions[at] = home.motions.back();
    home.traits[at] = home.traits.back();
    locations_[home.traits[at].handle].slot = locations_[handle].slot;
    home.clearances[at] = 0;
    home.clearances.resize(home.size() - 1);
    home.motions.resize(home.size() - 1);
    home.traits.resize(home.size() - 1);
  }
  locations_[handle].slot = kNothing;
}

}  // namespace jostle::detail
