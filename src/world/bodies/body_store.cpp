#include "world/bodies/body_store.hpp"

#include "core/shared_pages.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::detail {
namespace {

bool has_rare_properties(const BodyDef& def) {
  return def.material != Material{} || def.gravity_scale != 1 || def.damping != 0 || def.push_priority != 0 ||
         def.ignore || def.one_way;
}

}  // namespace

std::uint32_t BodyStore::add(const BodyDef& def, unsigned flags) {
  Geometry geometry(def.shape, def.angle);
  reserve_geometry(geometry);
  if (rigid_state_of(def).has_settings()) rigid_states_.reserve(details_.size());
  (is_moving_type(def.type) ? moving : fixed).reserve_more(1);
  const std::uint32_t handle = take_handle();
  fill(handle, def, std::move(geometry), flags);
  return handle;
}

void BodyStore::undo_add(std::uint32_t handle, std::uint32_t known_handles) {
  JOSTLE_ASSERT(slot(handle) + 1 == array(handle).size());
  vacate(handle);
  if (handle < known_handles) return free_handles_.push_back(handle);
  JOSTLE_ASSERT(handle + 1 == handle_count());
  locations_.pop_back();
  records_.pop_back();
}

void BodyStore::reserve_removals(std::size_t count) { free_handles_.reserve_more(count); }

void BodyStore::remove(std::uint32_t handle) {
  vacate(handle);
  // A handle that has used up its generations retires, so that no id ever names two bodies.
  if (locations_[handle].generation == kNothing) return;
  ++locations_[handle].generation;
  free_handles_.push_back(handle);
}

void BodyStore::reserve_type_change(std::uint32_t handle, PhysicsType type) {
  (is_moving_type(type) ? moving : fixed).reserve_more(1);
  if (is_moving_type(type) && traits(handle).is(flag::kShaped)) small_polygons_.reserve(details_.size());
}

void BodyStore::set_type(std::uint32_t handle, PhysicsType type) {
  if (is_awake(handle) && is_moving_type(type)) {
    traits(handle).set(flag::kKinematic, type == PhysicsType::kKinematic);
  } else {
    const Motion kept_motion = motion(handle);
    BodyTraits kept_traits = traits(handle);
    kept_traits.set(flag::kOfOneStep | flag::kAsleep, false);
    leave(handle);
    enter(kept_motion, kept_traits, type);
    measure_shape(traits(handle));
    note_sleep_of_joints(handle);
  }
  refresh_mass_properties(traits(handle));
  refresh(handle);
}

void BodyStore::reserve_geometry(const Geometry& geometry) {
  reserve_details();
  if (geometry.shape.as<Circle>() == nullptr) small_polygons_.reserve(details_.size());
}

void BodyStore::set_geometry(std::uint32_t handle, Geometry geometry) {
  const auto* circle = geometry.shape.as<Circle>();
  BodyTraits& body = traits(handle);
  body.set(flag::kShaped, circle == nullptr);
  body.set(flag::kCompound, geometry.shape.as<Compound>() != nullptr);
  if (circle != nullptr) body.radius = circle->radius;
  if (circle == nullptr || geometry.angle != details(body).geometry.angle)
    own_details(handle).geometry = std::move(geometry);
  body.set(flag::kRigid, needs_rigid_stages(body));
  measure_shape(body);
  refresh_mass_properties(body);
  refresh(handle);
}

void BodyStore::turn_in_place(std::uint32_t handle, double angle) {
  const BodyTraits& body = traits(handle);
  JOSTLE_ASSERT(body.is(flag::kShaped));
  own_details(handle).geometry.angle = angle;
  turn_shape(body, turn_of(angle));
  if (body.is(flag::kSmallPolygon)) small_polygons_.set(body.details, parts(body).first());
}

/// Turning a body leaves its measures alone. They are taken of the unturned shape, so that a restored body
/// gets the same bits.
void BodyStore::measure_shape(BodyTraits& body) {
  body.set(flag::kSmallPolygon, false);
  if (!body.is(flag::kShaped)) return;
  Geometry& geometry = details_[body.details].geometry;
  const double old_width = std::exchange(geometry.width, HUGE_VAL);
  body.radius = 0;
  const auto measure = [&](const Hull& hull) {
    body.radius = std::max(body.radius, bounding_radius(hull));
    geometry.width = std::min(geometry.width, narrowest_width(hull));
  };
  for_each_unturned_part(geometry.shape, measure);
  if (geometry.width != old_width) details_revisions_[body.details] = new_revision();
  if (body.is(flag::kFixed)) return;
  // A rigid body has its place too, so that it can lose its last joint without allocating.
  small_polygons_.resize(std::max(small_polygons_.size(), std::size_t{body.details} + 1));
  if (body.is(flag::kRigid) || !SmallPolygon::suits(parts(body).first(), body.radius, geometry.width)) return;
  body.set(flag::kSmallPolygon);
  small_polygons_.set(body.details, parts(body).first());
}

void BodyStore::refresh(std::uint32_t handle) {
  const BodyDetails& exact = details(handle);
  BodyTraits& body = traits(handle);
  const RigidState& state = rigid_state(body);
  body.inverse_mass = static_cast<float>(1 / records_[handle].mass);
  body.restitution = static_cast<float>(exact.restitution);
  body.friction_root = static_cast<float>(std::sqrt(exact.friction));
  JOSTLE_ASSERT(static_cast<unsigned>(exact.push_priority) < BodyTraits::kUnpushedRank);
  body.rank =
      body.is(flag::kUnpushed) ? BodyTraits::kUnpushedRank : static_cast<unsigned>(exact.push_priority);
  if (needs_rigid_stages(body) != body.is(flag::kRigid)) {
    body.set(flag::kRigid, !body.is(flag::kRigid));
    measure_shape(body);
  }
  const bool turns_off_center =
      body.is(flag::kRigid) && state.center != Vec2{} && (is_turned(body) || state.angular_velocity != 0);
  body.set(flag::kSelective, exact.ignore || exact.one_way || state.joint_count > 0);
  body.set(flag::kOwnForces,
           exact.gravity_scale != 1 || exact.damping != 0 || state.force != Vec2{} || turns_off_center);
}

void BodyStore::adopt_slots(Range slots) {
  constexpr std::uint32_t kPrefetchAhead = 32;
  Location* locations = locations_.data();
  const BodyTraits* bodies = moving.traits.data();
  for (std::uint32_t at = slots.begin; at < slots.end; ++at) {
    if (at + kPrefetchAhead < slots.end) prefetch(&locations[bodies[at + kPrefetchAhead].handle]);
    locations[bodies[at].handle].slot = at;
  }
}

void BodyStore::begin_restoring(std::span<const std::uint32_t> generations, std::size_t expected_bodies) {
  *this = BodyStore();
  locations_.resize(generations.size());
  for (std::size_t handle = 0; handle < generations.size(); ++handle)
    locations_[handle] = {generations[handle], kNothing};
  records_.assign(generations.size(), {});
  moving.reserve_more(expected_bodies);
}

void BodyStore::restore_body(std::uint32_t handle, const BodyDef& def, unsigned flags) {
  fill(handle, def, Geometry(def.shape, def.angle), flags);
}

bool BodyStore::end_restoring(Buffer<std::uint32_t> free_handles, std::uint32_t held_slots) {
  std::vector<bool> listed(handle_count());
  for (const std::uint32_t handle : free_handles) {
    if (!is_vacant(handle) || listed[handle]) return false;
    listed[handle] = true;
  }
  free_handles_ = std::move(free_handles);
  held_slots_ = held_slots;
  const auto is_gap = [](const BodyTraits& body) { return body.is(flag::kRemoved); };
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

Shape BodyStore::shape(std::uint32_t handle) const {
  const BodyTraits& body = traits(handle);
  return body.is(flag::kShaped) ? details(body).geometry.shape : Shape(Circle{body.radius});
}

BodyDef BodyStore::def(std::uint32_t handle) const {
  const BodyDetails& exact = details(handle);
  const BodyTraits& body = traits(handle);
  const RigidState& state = rigid_state(body);
  return {.type = type(handle),
          .shape = shape(handle),
          .position = motion(handle).position,
          .angle = exact.geometry.angle,
          .velocity = motion(handle).velocity,
          .mass = records_[handle].mass,
          .material = material(body),
          .layer = static_cast<int>(body.layer),
          .tag = records_[handle].tag,
          .gravity_scale = exact.gravity_scale,
          .damping = exact.damping,
          .push_priority = exact.push_priority,
          .bullet = body.is(flag::kBullet),
          .ignore = contains(exact.ignore) ? exact.ignore : BodyId{},
          .one_way = exact.one_way,
          .rotates = state.rotates != 0,
          .angular_velocity = state.angular_velocity,
          .angular_damping = state.angular_damping,
          .inertia = state.own_inertia > 0 ? std::optional(state.own_inertia) : std::nullopt,
          .local_center_of_mass = state.has_own_center != 0 ? std::optional(state.center) : std::nullopt};
}

std::uint32_t BodyStore::take_handle() {
  if (!free_handles_.empty()) return free_handles_.pop_back();
  locations_.reserve_more(1);
  records_.push_back({});
  locations_.push_back({});
  return handle_count() - 1;
}

void BodyStore::fill(std::uint32_t handle, const BodyDef& def, Geometry geometry, unsigned flags) {
  JOSTLE_ASSERT(is_vacant(handle));
  records_[handle] = {.tag = def.tag, .mass = def.mass};
  BodyTraits body{.layer = static_cast<std::uint32_t>(def.layer), .handle = handle};
  body.set(flags | (def.bullet ? flag::kBullet : 0));
  enter({def.position, def.velocity}, body, def.type);
  if (has_rare_properties(def)) {
    BodyDetails& own = own_details(handle);
    own.restitution = def.material.restitution;
    own.friction = def.material.friction;
    own.gravity_scale = def.gravity_scale;
    own.damping = def.damping;
    own.push_priority = def.push_priority;
    own.ignore = def.ignore;
    own.one_way = def.one_way;
  }
  if (const RigidState state = rigid_state_of(def); state.has_settings()) {
    reserve_rigid_state(handle);
    rigid_states_[traits(handle).details] = state;
  }
  set_geometry(handle, std::move(geometry));
  if (!body.is(flag::kTerrain)) ++body_count_;
}

void BodyStore::vacate(std::uint32_t handle) {
  if (!traits(handle).is(flag::kTerrain)) --body_count_;
  if (const std::uint32_t own = traits(handle).details; own != kNothing) {
    details_[own] = {};
    details_revisions_[own] = new_revision();
    free_details_.push_back(own);
  }
  leave(handle);
}

/// Makes sure that one set of details is free.
void BodyStore::reserve_details() {
  if (!free_details_.empty()) return;
  free_details_.reserve(details_.size() + 1);
  details_revisions_.reserve_more(1);
  details_.push_back(defaults_);
  details_revisions_.push_back(new_revision());
  free_details_.push_back(static_cast<std::uint32_t>(details_.size() - 1));
}

BodyDetails& BodyStore::own_details(std::uint32_t handle) {
  std::uint32_t& own = traits(handle).details;
  if (own == kNothing) {
    reserve_details();
    own = free_details_.pop_back();
  }
  details_revisions_[own] = new_revision();
  return details_[own];
}

void BodyStore::enter(Motion motion, BodyTraits traits, PhysicsType type) {
  const bool moves = is_moving_type(type);
  traits.set(flag::kKinematic, type == PhysicsType::kKinematic);
  traits.set(flag::kFixed, !moves);
  traits.set(flag::kInert, type == PhysicsType::kNone);
  BodyArray& home = moves ? moving : fixed;
  home.push_back(motion, traits);
  locations_[traits.handle].slot = (home.size() - 1) | (moves ? 0 : kFixedBit);
}

void BodyStore::set_asleep(std::uint32_t handle, bool sleeps) {
  JOSTLE_ASSERT(type(handle) == PhysicsType::kDynamic && is_awake(handle) == sleeps);
  BodyArray& home = sleeps ? asleep : moving;
  BodyTraits body = traits(handle);
  body.set(flag::kAsleep, sleeps);
  body.set(flag::kOfOneStep & ~flag::kPlaced, false);
  home.push_back(motion(handle), body);
  leave(handle);
  locations_[handle].slot = (home.size() - 1) | (sleeps ? kAsleepBit : 0);
  has_placed_bodies |= body.is(flag::kPlaced);
  note_sleep_of_joints(handle);
}

void BodyStore::leave(std::uint32_t handle) {
  BodyArray& home = array(handle);
  const std::uint32_t at = slot(handle);
  if (is_awake(handle) && at < held_slots_) {
    home.traits[at].set(flag::kRemoved);
  } else {
    home.motions[at] = home.motions.back();
    home.traits[at] = home.traits.back();
    locations_[home.traits[at].handle].slot = locations_[handle].slot;
    home.clearances[at] = 0;
    home.truncate(home.size() - 1);
  }
  locations_[handle].slot = kNothing;
}

}  // namespace jostle::detail
