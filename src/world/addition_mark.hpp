#pragma once

#include <jostle/world/world.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace jostle::detail {

/// Marks the start of a series of additions to a world, so that the whole series can be undone.
class AdditionMark {
 public:
  /// Throws `Error` if the world cannot be written.
  explicit AdditionMark(World& world);

  /// Takes back `added`, which is every body and all terrain added since the mark, in that order. Nothing
  /// else may have been written. Unlike a removal it allocates nothing, and the same ids are given out again.
  void undo(std::span<const BodyId> added) const noexcept;

 private:
  WorldState& world_;
  std::uint32_t known_handles_;
  std::vector<Aabb> terrain_changes_;
};

}  // namespace jostle::detail
