#pragma once

#include "world/bodies/followers.hpp"
#include "world/broad_phase/body_index.hpp"
#include "world/terrain/terrain.hpp"

#include <cstdint>

namespace jostle::detail {

/// Keeps the indexes in step with writes, so that queries see them at once. It is a view.
///
/// A write calls `reserve` before it changes anything. `place`, `unplace` and `teleport` then allocate
/// nothing, so the write cannot fail halfway. A step may fail halfway, and so reserves nothing.
struct Placement {
  BodyStore& bodies;
  Followers& followers;
  Terrain& terrain;
  BodyIndex& index;
  const Torus& torus;

  /// Makes room to place this many bodies and all followers. `statics` says whether any may be static.
  void reserve(std::size_t count, bool statics) const;
  /// The same for one body, as it is now.
  void reserve_for(std::uint32_t handle) const { reserve(1, !bodies.is_moving(handle)); }

  /// Call after adding a body, or changing its position, shape, layer or type.
  void place(std::uint32_t handle) const;
  /// Gives an awake body that is not a circle another angle. It allocates nothing.
  void turn(std::uint32_t handle, double angle) const;
  /// Call before removing a body or terrain, or changing a body's type.
  void unplace(std::uint32_t handle) const;
  /// Moves a body, and those that follow it.
  void teleport(std::uint32_t handle, Vec2 position) const;
  /// Makes a follower an ordinary body again.
  void release_follower(std::uint32_t handle) const;
  /// Brings the bodies that have left a wrapping world back in at the other side.
  void wrap_around() const;
};

}  // namespace jostle::detail
