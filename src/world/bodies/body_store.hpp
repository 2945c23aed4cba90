#pragma once

#include <jostle/world/body.hpp>

#include "core/buffer.hpp"
#include "core/parallel.hpp"
#include "core/prefetch.hpp"
#include "world/bodies/body_details.hpp"
#include "world/bodies/body_traits.hpp"
#include "world/bodies/joint_graph.hpp"
#include "world/bodies/rigid_state.hpp"
#include "world/bodies/small_polygon.hpp"

#include <cstdint>
#include <vector>

namespace jostle::detail {

/// What every body has, but the hot loops do not read.
struct BodyRecord {
  std::uint64_t tag = 0;
  double mass = 1;
};

/// Bodies by slot, as one array for each kind of data.
struct BodyArray {
  Buffer<Motion> motions;
  Buffer<BodyTraits> traits;
  Buffer<float> clearances;  ///< See `Clearances`.

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(traits.size()); }
  void reserve_more(std::size_t count) {
    motions.reserve_more(count);
    traits.reserve_more(count);
    clearances.reserve_more(count);
  }
  void push_back(const Motion& motion, const BodyTraits& body) {
    motions.push_back(motion);
    traits.push_back(body);
    clearances.push_back(0);
  }
  void truncate(std::size_t count) {
    JOSTLE_ASSERT(count <= size());
    motions.resize(count);
    traits.resize(count);
    clearances.resize(count);
  }
};

[[nodiscard]] inline bool is_moving_type(PhysicsType type) {
  return type == PhysicsType::kDynamic || type == PhysicsType::kKinematic;
}

/// Holds the bodies. A body's *handle* is the index of its id, and never changes. Its *slot* is its place in
/// `moving`, which each step sorts by cell, in `asleep` or in `fixed`.
///
/// Input is not checked here. A member that runs out of memory changes nothing, and one that has a
/// `reserve_` partner allocates nothing after that has been called.
class BodyStore {
 public:
  struct Location {
    std::uint32_t generation = 1;
    std::uint32_t slot = kNothing;
  };

  BodyArray moving;  ///< Dynamic and kinematic bodies that are awake.
  BodyArray asleep;  ///< No stage of a step visits these.
  BodyArray fixed;   ///< Static and inert bodies, and the entries that give terrain its id and properties.
  bool has_placed_bodies = false;  ///< Whether any body may have `flag::kPlaced`.

  /// Returns the handle.
  std::uint32_t add(const BodyDef& def, unsigned flags = 0);
  /// Takes back the latest `add` that still stands, so that the same id will be given out again.
  /// `known_handles` is what `handle_count()` was before it.
  void undo_add(std::uint32_t handle, std::uint32_t known_handles);

  void reserve_removals(std::size_t count);
  void remove(std::uint32_t handle);

  void reserve_type_change(std::uint32_t handle, PhysicsType type);
  void set_type(std::uint32_t handle, PhysicsType type);

  void reserve_geometry(const Geometry& geometry);
  void set_geometry(std::uint32_t handle, Geometry geometry);
  /// Gives a body that is not a circle another angle. It allocates nothing.
  void turn_in_place(std::uint32_t handle, double angle);

  /// Calls `edit(BodyDetails&)`, and then brings the body's traits up to date.
  template <class Edit>
  void edit_details(std::uint32_t handle, const Edit& edit) {
    edit(own_details(handle));
    refresh(handle);
  }
  /// Gives a body a `RigidState` of its own, with the defaults. Nothing that a user can see changes.
  void reserve_rigid_state(std::uint32_t handle);
  /// Calls `edit(RigidState&)`, and then brings what is derived from that up to date.
  template <class Edit>
  void edit_rigid_state(std::uint32_t handle, const Edit& edit) {
    reserve_rigid_state(handle);
    edit(rigid_states_[traits(handle).details]);
    refresh_mass_properties(traits(handle));
    refresh(handle);
  }
  void set_material(std::uint32_t handle, const Material& material);
  /// Derives the traits from the record, the details, the rigid state and the flags.
  void refresh(std::uint32_t handle);

  /// Adds to what acts through the next step. It allocates nothing after `reserve_forces` and
  /// `reserve_rigid_state`.
  void add_force(std::uint32_t handle, Vec2 force, double torque);
  void reserve_forces(std::size_t count) { forced_.reserve_more(count); }
  [[nodiscard]] bool has_forces() const { return !forced_.empty(); }
  void clear_forces();

  /// Changes the spin of a body that has a `RigidState`. Call `refresh` afterwards, unless contacts turn the
  /// body.
  void set_angular_velocity(const BodyTraits& body, double value) {
    rigid_states_[body.details].angular_velocity = value;
  }
  /// Changes a rigid body's angle. `revision` is new to this step. Unless it is a circle, call `turn_shape`
  /// afterwards, with the direction of that angle.
  void set_angle(const BodyTraits& body, double angle, std::uint64_t revision) {
    JOSTLE_ASSERT(body.is(flag::kRigid) && body.is(flag::kHasRigidState));
    details_revisions_[body.details] = revision;
    details_[body.details].geometry.angle = angle;
  }
  void turn_shape(const BodyTraits& body, Vec2 turn) {
    Geometry& geometry = details_[body.details].geometry;
    geometry.parts.set_turn(geometry.shape, turn);
  }

  /// Both bodies must have a `RigidState`, and the graph must have room.
  void link(std::uint32_t joint, std::array<std::uint32_t, 2> handles, bool collide);
  void unlink(std::uint32_t joint);
  void reserve_link(std::uint32_t joint) { joints_.reserve(joint, handle_count()); }
  [[nodiscard]] const JointGraph& joints() const { return joints_; }

  /// Moves a dynamic body from `moving` to `asleep`, or back.
  void set_asleep(std::uint32_t handle, bool sleeps);

  /// Call once `moving` has been reordered, with ranges that cover it. Different ranges may run at once.
  void adopt_slots(Range slots);
  /// Keeps every moving body in its slot until the next reordering, since the index and the contact cache
  /// name bodies by slot. A body that is removed before then leaves a gap.
  void hold_slots() { held_slots_ = moving.size(); }
  [[nodiscard]] std::uint32_t held_slots() const { return held_slots_; }

  // For snapshots. Restoring empties the store, and then takes the bodies and gaps in the order of their
  // slots.

  [[nodiscard]] std::span<const std::uint32_t> free_handles() const { return free_handles_; }
  [[nodiscard]] bool is_vacant(std::uint32_t handle) const {
    return handle < handle_count() && locations_[handle].slot == kNothing;
  }
  void begin_restoring(std::span<const std::uint32_t> generations, std::size_t expected_bodies);
  void restore_body(std::uint32_t handle, const BodyDef& def, unsigned flags);
  /// `restore_body` for a dynamic circle without details.
  void restore_circle(const Motion& motion, const BodyRecord& record, BodyTraits body) {
    body.inverse_mass = static_cast<float>(1 / record.mass);
    records_[body.handle] = record;
    locations_[body.handle].slot = moving.size();
    moving.push_back(motion, body);
    ++body_count_;
  }
  void restore_gap() { moving.push_back({}, {.flags = flag::kRemoved}); }
  /// Returns whether the handles and slots are consistent.
  [[nodiscard]] bool end_restoring(Buffer<std::uint32_t> free_handles, std::uint32_t held_slots);

  [[nodiscard]] bool contains(BodyId id) const noexcept {
    return id.index < locations_.size() && locations_[id.index].generation == id.generation &&
           locations_[id.index].slot != kNothing;
  }
  [[nodiscard]] BodyId id(std::uint32_t handle) const { return {handle, locations_[handle].generation}; }
  [[nodiscard]] std::uint32_t handle_count() const { return static_cast<std::uint32_t>(locations_.size()); }
  [[nodiscard]] std::size_t body_count() const { return body_count_; }
  /// Whether it is dynamic or kinematic, awake or not.
  [[nodiscard]] bool is_moving(std::uint32_t handle) const {
    return (locations_[handle].slot & kFixedBit) == 0;
  }
  /// Whether it is in `moving`, and so takes part in a step.
  [[nodiscard]] bool is_awake(std::uint32_t handle) const {
    return (locations_[handle].slot & kArrayBits) == 0;
  }
  [[nodiscard]] std::uint32_t slot(std::uint32_t handle) const {
    return locations_[handle].slot & ~kArrayBits;
  }
  [[nodiscard]] PhysicsType type(std::uint32_t handle) const;
  [[nodiscard]] Shape shape(std::uint32_t handle) const;
  [[nodiscard]] BodyDef def(std::uint32_t handle) const;

  [[nodiscard]] Motion& motion(std::uint32_t handle) { return array(handle).motions[slot(handle)]; }
  [[nodiscard]] const Motion& motion(std::uint32_t handle) const {
    return array(handle).motions[slot(handle)];
  }
  [[nodiscard]] BodyTraits& traits(std::uint32_t handle) { return array(handle).traits[slot(handle)]; }
  [[nodiscard]] const BodyTraits& traits(std::uint32_t handle) const {
    return array(handle).traits[slot(handle)];
  }
  [[nodiscard]] BodyRecord& record(std::uint32_t handle) { return records_[handle]; }
  [[nodiscard]] const BodyRecord& record(std::uint32_t handle) const { return records_[handle]; }
  /// The defaults, if the body has none of its own.
  [[nodiscard]] const BodyDetails& details(const BodyTraits& body) const {
    return body.details == kNothing ? defaults_ : details_[body.details];
  }
  [[nodiscard]] const BodyDetails& details(std::uint32_t handle) const { return details(traits(handle)); }
  /// The defaults, if the body has none of its own. They do not describe its shape, as the next two do.
  [[nodiscard]] const RigidState& rigid_state(const BodyTraits& body) const {
    return body.is(flag::kHasRigidState) ? rigid_states_[body.details] : default_state_;
  }
  [[nodiscard]] const RigidState& rigid_state(std::uint32_t handle) const {
    return rigid_state(traits(handle));
  }
  /// The centre of mass, from the body's origin, as the body is turned now.
  [[nodiscard]] Vec2 center_offset(const BodyTraits& body) const;
  [[nodiscard]] double inertia(const BodyTraits& body) const;
  /// Whether contacts, joints and torques turn it.
  [[nodiscard]] bool is_turned(const BodyTraits& body) const {
    return !body.is(flag::kUnpushed | flag::kFixed) && rigid_state(body).rotates != 0;
  }
  [[nodiscard]] Material material(const BodyTraits& body) const {
    return {details(body).restitution, details(body).friction, rigid_state(body).rolling_resistance,
            rigid_state(body).surface_speed};
  }
  void prefetch_location(std::uint32_t handle) const { prefetch_line(locations_.data(), handle); }
  /// Starts loading a body's id and tag.
  void prefetch_identity(std::uint32_t handle) const {
    prefetch_line(locations_.data(), handle);
    prefetch_line(records_.data(), handle);
  }
  /// Starts loading a body's details and its rigid state.
  void prefetch_details(const BodyTraits& body) const {
    prefetch_all(details_.data(), body.details);
    prefetch_all(rigid_states_.data(), body.details);
  }
  /// Starts loading the corners of a convex shape, which are apart from its details.
  void prefetch_shape(const BodyTraits& body) const {
    if (!body.is(flag::kShaped)) return;
    const Geometry& geometry = details(body).geometry;
    const Hull hull = geometry.parts.hulls()[0].view();
    prefetch_all(hull.points.data(), 0, 2 * hull.points.size());
    if (const auto* polygon = geometry.shape.as<ConvexPolygon>())
      prefetch_all(polygon->points().data(), 0, 4);
  }
  [[nodiscard]] const SmallPolygons& small_polygons() const { return small_polygons_; }

  [[nodiscard]] Parts parts(const BodyTraits& body) const {
    return body.is(flag::kShaped) ? details(body).geometry.parts.view() : circle_hull(body.radius);
  }
  /// The box around a body, in the world, and a little more for rounding.
  [[nodiscard]] Aabb bounds_of(std::uint32_t handle) const {
    const BodyTraits& body = traits(handle);
    const Vec2 position = motion(handle).position;
    return expanded(translated(bounds(parts(body)), position),
                    coordinate_noise(position) + kNoiseShare * body.radius);
  }
  [[nodiscard]] double width(const BodyTraits& body) const {
    return body.is(flag::kShaped) ? details(body).geometry.width : 2 * body.radius;
  }
  [[nodiscard]] std::optional<Side> one_way(const BodyTraits& body) const {
    return body.is(flag::kSelective) ? details(body).one_way : std::nullopt;
  }
  /// Whether either has been told to ignore the other, or a joint keeps them from colliding.
  [[nodiscard]] bool ignore_each_other(const BodyTraits& a, const BodyTraits& b) const {
    return (a.is(flag::kSelective) && details(a).ignore == id(b.handle)) ||
           (b.is(flag::kSelective) && details(b).ignore == id(a.handle)) ||
           ((a.flags & b.flags & flag::kHasRigidState) != 0 && are_joined(a, b));
  }

 private:
  friend class SavedBodies;
  static constexpr std::uint32_t kFixedBit = 1U << 31U;
  static constexpr std::uint32_t kAsleepBit = 1U << 30U;
  static constexpr std::uint32_t kArrayBits = kFixedBit | kAsleepBit;

  [[nodiscard]] BodyArray& array(std::uint32_t handle) {
    return is_awake(handle) ? moving : (is_moving(handle) ? asleep : fixed);
  }
  [[nodiscard]] const BodyArray& array(std::uint32_t handle) const {
    return is_awake(handle) ? moving : (is_moving(handle) ? asleep : fixed);
  }
  [[nodiscard]] bool are_joined(const BodyTraits& a, const BodyTraits& b) const;
  /// Call when one of its bodies may have fallen asleep or woken.
  void note_sleep_of_joint(std::uint32_t joint);
  void note_sleep_of_joints(std::uint32_t handle);
  [[nodiscard]] bool needs_rigid_stages(const BodyTraits& body) const;
  std::uint32_t take_handle();
  void fill(std::uint32_t handle, const BodyDef& def, Geometry geometry, unsigned flags);
  void vacate(std::uint32_t handle);
  void reserve_details();
  BodyDetails& own_details(std::uint32_t handle);
  void enter(Motion motion, BodyTraits traits, PhysicsType type);
  void leave(std::uint32_t handle);
  void measure_shape(BodyTraits& body);
  void refresh_mass_properties(const BodyTraits& body);

  Buffer<Location> locations_;
  Buffer<BodyRecord> records_;
  Buffer<std::uint32_t> free_handles_;
  std::vector<BodyDetails> details_;
  Buffer<std::uint64_t> details_revisions_;  // Each write to a set of details gives it a new one.
  SmallPolygons small_polygons_;
  Buffer<std::uint32_t> free_details_;  // It has room for all of them.
  BodyDetails defaults_;
  Buffer<RigidState> rigid_states_;  // Indexed as the details are, as far as the last body that has one.
  RigidState default_state_;
  Buffer<BodyId> forced_;  // The bodies with a force or a torque, and perhaps some that have been removed.
  JointGraph joints_;
  std::uint32_t held_slots_ = 0;
  std::size_t body_count_ = 0;
};

}  // namespace jostle::detail
