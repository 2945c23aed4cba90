#pragma once

#include <jostle/world/body.hpp>

#include "core/buffer.hpp"
#include "core/parallel.hpp"
#include "core/prefetch.hpp"
#include "geometry/hull.hpp"
#include "world/bodies/body_traits.hpp"
#include "world/bodies/small_polygon.hpp"

#include <cstdint>
#include <vector>

namespace jostle::detail {

/// A shape at an angle, with what is derived from the two.
struct Geometry {
  Geometry() = default;
  Geometry(Shape of, double at_angle);

  ShapeHull hull;
  double width = 0;  ///< Where the shape is narrowest.
  Shape shape = Circle{};
  double angle = 0;
};

/// What only some bodies need. A plain circle has none, and reads the defaults. A feature that few bodies
/// use keeps its settings here, so that the others do not pay for it.
struct BodyDetails {
  Geometry geometry;  ///< Only the angle counts for a circle.
  Material material;
  double gravity_scale = 1;
  double damping = 0;
  int push_priority = 0;
  BodyId ignore;
  std::optional<Side> one_way;
};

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
/// `moving`, which each step sorts by cell, or in `fixed`.
///
/// Input is not checked here. A member that runs out of memory changes nothing, and one that has a
/// `reserve_` partner allocates nothing after that has been called.
class BodyStore {
 public:
  struct Location {
    std::uint32_t generation = 1;
    std::uint32_t slot = kNothing;
  };

  BodyArray moving;  ///< Dynamic and kinematic bodies.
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

  /// Calls `edit(BodyDetails&)`, and then brings the body's traits up to date.
  template <class Edit>
  void edit_details(std::uint32_t handle, const Edit& edit) {
    edit(own_details(handle));
    refresh(handle);
  }
  /// Derives the traits from the record, the details and the flags.
  void refresh(std::uint32_t handle);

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
  [[nodiscard]] bool is_moving(std::uint32_t handle) const {
    return (locations_[handle].slot & kFixedBit) == 0;
  }
  [[nodiscard]] std::uint32_t slot(std::uint32_t handle) const {
    return locations_[handle].slot & ~kFixedBit;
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
  /// Starts loading a body's id and tag.
  void prefetch_identity(std::uint32_t handle) const {
    prefetch_line(locations_.data(), handle);
    prefetch_line(records_.data(), handle);
  }
  /// Indexed by `BodyTraits::details`.
  [[nodiscard]] const SmallPolygon* small_polygons() const { return small_polygons_.data(); }

  [[nodiscard]] Hull hull(const BodyTraits& body) const {
    return body.is(flag::kShaped) ? details(body).geometry.hull.view() : circle_hull(body.radius);
  }
  [[nodiscard]] double width(const BodyTraits& body) const {
    return body.is(flag::kShaped) ? details(body).geometry.width : 2 * body.radius;
  }
  [[nodiscard]] std::optional<Side> one_way(const BodyTraits& body) const {
    return body.is(flag::kSelective) ? details(body).one_way : std::nullopt;
  }
  /// Whether either has been told to ignore the other.
  [[nodiscard]] bool ignore_each_other(const BodyTraits& a, const BodyTraits& b) const {
    return (a.is(flag::kSelective) && details(a).ignore == id(b.handle)) ||
           (b.is(flag::kSelective) && details(b).ignore == id(a.handle));
  }

 private:
  friend class SavedBodies;
  static constexpr std::uint32_t kFixedBit = 1U << 31U;

  [[nodiscard]] BodyArray& array(std::uint32_t handle) { return is_moving(handle) ? moving : fixed; }
  [[nodiscard]] const BodyArray& array(std::uint32_t handle) const {
    return is_moving(handle) ? moving : fixed;
  }
  std::uint32_t take_handle();
  void fill(std::uint32_t handle, const BodyDef& def, Geometry geometry, unsigned flags);
  void vacate(std::uint32_t handle);
  void reserve_details();
  BodyDetails& own_details(std::uint32_t handle);
  void enter(Motion motion, BodyTraits traits, PhysicsType type);
  void leave(std::uint32_t handle);
  void refresh_small_polygon(BodyTraits& body);

  Buffer<Location> locations_;
  Buffer<BodyRecord> records_;
  Buffer<std::uint32_t> free_handles_;
  std::vector<BodyDetails> details_;
  Buffer<std::uint64_t> details_revisions_;  // Each write to a set of details gives it a new one.
  Buffer<SmallPolygon> small_polygons_;
  Buffer<std::uint32_t> free_details_;  // It has room for all of them.
  BodyDetails defaults_;
  std::uint32_t held_slots_ = 0;
  std::size_t body_count_ = 0;
};

}  // namespace jostle::detail
