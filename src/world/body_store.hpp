#pragma once

#include <jostle/world/body.hpp>

#include "core/buffer.hpp"
#include "core/prefetch.hpp"
#include "geometry/hull.hpp"
#include "world/small_polygon.hpp"

#include <cstdint>
#include <vector>

namespace jostle::detail {

/// Stands for no slot, no handle, no entry.
inline constexpr std::uint32_t kNothing = 0xffffffffU;

struct Motion {
  Vec2 position;
  Vec2 velocity;
};

/// The bits of `Traits::flags`.
namespace flag {
inline constexpr unsigned kShaped = 1U << 0U;  ///< Not a circle.
inline constexpr unsigned kBullet = 1U << 1U;
inline constexpr unsigned kSelective = 1U << 2U;  ///< Ignores a body, or is one-way.
inline constexpr unsigned kFollower = 1U << 3U;
inline constexpr unsigned kOwnForces = 1U << 4U;  ///< Has damping or a gravity scale.
inline constexpr unsigned kKinematic = 1U << 5U;
inline constexpr unsigned kInert = 1U << 6U;  ///< Its type is `kNone`.
inline constexpr unsigned kTerrain = 1U << 7U;
inline constexpr unsigned kRemoved = 1U << 8U;     ///< The slot is empty, and goes in the next step.
inline constexpr unsigned kPlaced = 1U << 9U;      ///< A write may have buried it in a wall.
inline constexpr unsigned kOverlaid = 1U << 10U;   ///< Written since the step, so it is in the overlay index.
inline constexpr unsigned kStray = 1U << 11U;      ///< Left the disc that it was indexed by.
inline constexpr unsigned kDeflected = 1U << 12U;  ///< Had an impact in this step, so it has a `Path`.
inline constexpr unsigned kPinned = 1U << 13U;     ///< A wall pressed on it in this step.
inline constexpr unsigned kFixed = 1U << 14U;      ///< Static, inert or terrain.
inline constexpr unsigned kSmallPolygon = 1U << 15U;  ///< Moves, and has a `SmallPolygon`.

inline constexpr unsigned kUnpushed = kKinematic | kFollower;
inline constexpr unsigned kOfOneStep = kPlaced | kOverlaid | kStray | kDeflected | kPinned;
}  // namespace flag

/// What a step reads of every body, in half a cache line. `Record` and `Details` hold the exact values.
struct Traits {
  static constexpr std::uint8_t kUnpushedRank = 255;

  double radius = 0;  ///< Of the circle around the shape.
  float inverse_mass = 1;
  std::uint8_t layer = 0;
  std::uint8_t rank = 0;  ///< The push priority.
  std::uint16_t flags = 0;
  float restitution = 0;
  float friction_root = 0;
  std::uint32_t handle = 0;
  std::uint32_t details = kNothing;

  [[nodiscard]] bool is(unsigned any) const { return (flags & any) != 0; }
  void set(unsigned bits, bool on = true) {
    flags = static_cast<std::uint16_t>(on ? flags | bits : flags & ~bits);
  }
};
static_assert(sizeof(Traits) == 32);

/// What only some bodies need.
struct Details {
  ShapeHull hull;
  double width = 0;
  Shape shape = Circle{};
  double angle = 0;
  Material material;
  double gravity_scale = 1;
  double damping = 0;
  int push_priority = 0;
  BodyId ignore;
  std::optional<Side> one_way;
};

struct Record {
  std::uint64_t tag = 0;
  double mass = 1;
  std::uint32_t piece = kNothing;  ///< Its number in the terrain's index, or in the overlay if it moves.
};

struct BodyArray {
  Buffer<Motion> motions;
  Buffer<Traits> traits;
  /// No terrain is nearer than this to the circle around the shape. It only saves work, and 0 or less is
  /// always right.
  Buffer<float> clearances;

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(traits.size()); }
};

/// Holds the bodies. A body's *handle* is the index of its id, and stays; its *slot* is its place in
/// `moving`, which each step sorts by cell, or in `fixed`. Input is not checked here.
class BodyStore {
 public:
  BodyArray moving;  ///< Dynamic and kinematic.
  BodyArray fixed;   ///< Static, inert, and the entries that give terrain its id, layer and material.

  /// Returns the handle.
  std::uint32_t add(const BodyDef& def, unsigned flags = 0);
  void remove(std::uint32_t handle);
  void set_type(std::uint32_t handle, PhysicsType type);
  /// Calls `edit(Details&)`, then brings the body's traits and hull up to date.
  template <class Edit>
  void edit_details(std::uint32_t handle, const Edit& edit) {
    edit(own_details(handle));
    refresh(handle);
  }
  void set_geometry(std::uint32_t handle, const Shape& shape, double angle);
  /// Derives the traits from the record, the details and the flags.
  void refresh(std::uint32_t handle);

  /// Call once `moving` has been reordered. The slots then hold still until the next call, even for removed
  /// bodies, because the index and the contact history speak of them.
  void adopt_order();

  // For snapshots. Restoring empties the store, and then takes the bodies and gaps in the order of their
  // slots.

  [[nodiscard]] std::span<const std::uint32_t> free_handles() const { return free_handles_; }
  [[nodiscard]] std::uint32_t held_slots() const { return held_slots_; }
  [[nodiscard]] bool is_vacant(std::uint32_t handle) const {
    return handle < handle_count() && locations_[handle].slot == kNothing;
  }
  void begin_restoring(std::span<const std::uint32_t> generations, std::size_t expected_bodies);
  void add_at(std::uint32_t handle, const BodyDef& def, unsigned flags);
  /// `add_at` for a dynamic circle without details.
  void restore_circle(const Motion& motion, const Record& record, Traits body) {
    body.inverse_mass = static_cast<float>(1 / record.mass);
    records_[body.handle] = record;
    locations_[body.handle].slot = moving.size();
    moving.motions.push_back(motion);
    moving.traits.push_back(body);
    moving.clearances.push_back(0);
    ++body_count_;
  }
  void restore_gap();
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
  [[nodiscard]] BodyDef def(std::uint32_t handle) const;

  [[nodiscard]] Motion& motion(std::uint32_t handle) { return array(handle).motions[slot(handle)]; }
  [[nodiscard]] const Motion& motion(std::uint32_t handle) const {
    return array(handle).motions[slot(handle)];
  }
  [[nodiscard]] Traits& traits(std::uint32_t handle) { return array(handle).traits[slot(handle)]; }
  [[nodiscard]] const Traits& traits(std::uint32_t handle) const {
    return array(handle).traits[slot(handle)];
  }
  [[nodiscard]] Record& record(std::uint32_t handle) { return records_[handle]; }
  [[nodiscard]] const Record& record(std::uint32_t handle) const { return records_[handle]; }
  /// The defaults, if the body has none of its own.
  [[nodiscard]] const Details& details(const Traits& body) const {
    return body.details == kNothing ? defaults_ : details_[body.details];
  }
  [[nodiscard]] const Details& details(std::uint32_t handle) const { return details(traits(handle)); }
  void prefetch_identity(std::uint32_t handle) const {
    prefetch(&locations_[handle]);
    prefetch(&records_[handle]);
  }
  /// By `Traits::details`.
  [[nodiscard]] const SmallPolygon* small_polygons() const { return small_polygons_.data(); }

  [[nodiscard]] Hull hull(const Traits& body) const {
    return body.is(flag::kShaped) ? details(body).hull.view() : circle_hull(body.radius);
  }
  [[nodiscard]] double width(const Traits& body) const {
    return body.is(flag::kShaped) ? details(body).width : 2 * body.radius;
  }
  [[nodiscard]] std::optional<Side> one_way(const Traits& body) const {
    return body.is(flag::kSelective) ? details(body).one_way : std::nullopt;
  }
  /// Whether either has been told to ignore the other.
  [[nodiscard]] bool ignore_each_other(const Traits& a, const Traits& b) const {
    return (a.is(flag::kSelective) && details(a).ignore == id(b.handle)) ||
           (b.is(flag::kSelective) && details(b).ignore == id(a.handle));
  }

 private:
  static constexpr std::uint32_t kFixedBit = 1U << 31U;
  struct Location {
    std::uint32_t generation = 1;
    std::uint32_t slot = kNothing;
  };

  [[nodiscard]] BodyArray& array(std::uint32_t handle) { return is_moving(handle) ? moving : fixed; }
  [[nodiscard]] const BodyArray& array(std::uint32_t handle) const {
    return is_moving(handle) ? moving : fixed;
  }
  std::uint32_t take_handle();
  Details& own_details(std::uint32_t handle);
  void enter(Motion motion, Traits traits, PhysicsType type);
  void refresh_small_polygon(Traits& body);
  void leave(std::uint32_t handle);

  Buffer<Location> locations_;
  Buffer<Record> records_;
  Buffer<std::uint32_t> free_handles_;
  std::vector<Details> details_;
  Buffer<SmallPolygon> small_polygons_;
  Buffer<std::uint32_t> free_details_;
  Details defaults_;
  std::uint32_t held_slots_ = 0;
  std::size_t body_count_ = 0;
};

}  // namespace jostle::detail
