#pragma once

#include <jostle/core/function_ref.hpp>
#include <jostle/world/layers.hpp>

#include "core/buffer.hpp"
#include "spatial/box_index.hpp"
#include "spatial/disc_grid.hpp"
#include "spatial/torus.hpp"
#include "world/body_store.hpp"
#include "world/region.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace jostle::detail {

/// A *group* is a layer and whether the body is a bullet: what decides whom a body can pair with.
inline constexpr std::size_t kGroupCount = 2 * kLayerCount;
using GroupMask = std::uint64_t;

[[nodiscard]] inline unsigned group_of(const Traits& body) {
  return body.layer + (body.is(flag::kBullet) ? unsigned{kLayerCount} : 0U);
}
[[nodiscard]] inline LayerBits layers_of(GroupMask groups) {
  return static_cast<LayerBits>(groups | groups >> 32U);
}

/// Discs, each with the slot of its body.
struct DiscList {
  Buffer<Vec2> centers;
  Buffer<double> radii;
  Buffer<std::uint32_t> slots;

  [[nodiscard]] Circles circles() const { return {centers, radii}; }
  void push_back(Vec2 center, double radius, std::uint32_t slot) {
    centers.push_back(center);
    radii.push_back(radius);
    slots.push_back(slot);
  }
  void resize(std::size_t size) {
    centers.resize(size);
    radii.resize(size);
    slots.resize(size);
  }
};

/// The moving bodies of all the groups that pair with the same others. Crowds that ignore each other, or
/// themselves, are never searched for pairs.
struct Crowd {
  GroupMask groups = 0;
  GroupMask partners = 0;
  Range slots;

  /// Of discs around each body's expected path. Its order is the order of the slots, whichever the index.
  DiscGrid grid;
  std::unique_ptr<DiscIndex> tree;  ///< The same discs, if the world uses the quadtree.
  double slack = 0;                 ///< How far the bodies that are not strays went outside their discs.
  double turn_slack = 0;            ///< The part of that which is allowed for impacts.

  DiscList stray_discs;  ///< Around the whole path of each body that went further.
  std::unique_ptr<DiscIndex> strays;

  [[nodiscard]] const DiscIndex& index() const { return tree ? *tree : static_cast<const DiscIndex&>(grid); }
  [[nodiscard]] std::uint32_t slot_at(std::uint32_t place) const {
    return slots.begin + (tree ? tree->order()[place] : place);
  }
  [[nodiscard]] double most_slack() const { return grid.levels().front().max_radius / 2; }
  [[nodiscard]] double typical_size() const {
    return grid.levels().empty() ? 2 * stray_discs.radii[0] : 1 / grid.levels().front().layout.inverse_cell;
  }
};

/// Where a bullet has gone, or will.
struct BulletPath {
  DiscPath path;         ///< Its label is the bullet's slot.
  LayerBits layers = 0;  ///< Of what it can hit.
};

/// A search along some paths.
struct PathSearch {
  double typical_size = 0;
  Buffer<BulletPath> paths;
  Buffer<DiscPath> probes;
  std::array<Pair, 128> recent{};  ///< The parts of a path find the same bodies again and again.
  /// The slot of each path, with those of the bodies that may cross it and of some others. Sorted, and each
  /// once.
  Buffer<Pair> pairs;
};

/// Finds moving bodies by place. A step builds the crowds; bodies written since then are in a small overlay,
/// so that neither a write nor a query rebuilds anything.
class BodyIndex {
 public:
  BodyIndex(BodyStore& bodies, Index kind, const Torus& torus);

  [[nodiscard]] Index kind() const { return kind_; }
  [[nodiscard]] std::span<Crowd> crowds() { return {crowds_.data(), crowd_count_}; }
  [[nodiscard]] std::span<const Crowd> crowds() const { return {crowds_.data(), crowd_count_}; }
  /// Whether any of the bodies in `slots` may be in one of the groups, or pair with one.
  [[nodiscard]] bool may_involve(Range slots, GroupMask groups) const;
  /// The crowds keep their memory from step to step. The caller fills them.
  void set_crowd_count(std::size_t count);

  /// Takes note of a moving body's new place, shape or layer.
  void overlay(std::uint32_t handle);
  /// Call before a body leaves the moving array.
  void forget(std::uint32_t handle);
  /// Call when the crowds hold every body again.
  void clear_overlay();

  /// Indexes every body where it is, without a step. The overlay must be empty.
  void index_in_place(Executor& executor);
  void take_memory_of(BodyIndex& other) { crowds_.swap(other.crowds_); }

  /// Visits the slot of each body on the region's layers that may touch it, or that crossed it in the last
  /// step, along with the image of the region that it is near. Each image gives a slot once.
  void for_each_near(const Region& region, FunctionRef<void(std::uint32_t, const Region&)> visit) const;

  // A search along paths, during a step.

  void begin(PathSearch& search) const {
    search.typical_size = typical_size();
    search.paths.clear();
  }
  /// A long path becomes several short ones, each wherever a wrapping world repeats it.
  void add_path(const BulletPath& bullet, PathSearch& search) const;
  void find_near_paths(PathSearch& search) const;

  /// About the distance between neighbouring bodies.
  [[nodiscard]] double typical_size() const;

 private:
  void search_crowd(const Crowd& crowd, const Region& image,
                    FunctionRef<void(std::uint32_t, const Region&)> visit) const;

  BodyStore& bodies_;
  Index kind_;
  Torus torus_;
  std::vector<Crowd> crowds_;
  std::size_t crowd_count_ = 0;
  std::unique_ptr<BoxIndex> overlay_;
  Buffer<std::uint32_t> overlaid_handles_;  // By number in the overlay.
  Buffer<std::uint32_t> free_numbers_;
  double last_overlaid_size_ = 0;
};

}  // namespace jostle::detail
