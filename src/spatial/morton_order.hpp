#pragma once

#include <jostle/core/aabb.hpp>

#include "core/buffer.hpp"
#include "core/parallel.hpp"

#include <cstdint>
#include <span>

namespace jostle::detail {

/// Points sorted along the Z-order curve, on which every cell of a quadtree is one run. A key has 16 bits for
/// each axis; where that is too coarse, `refine` spends them all again on one run.
class MortonOrder {
 public:
  struct Entry {
    std::uint32_t key;    ///< Two bits for each level, the coarsest first.
    std::uint32_t point;  ///< Its position in the input.
  };

  /// Starts again with the points in their input order, and all keys equal.
  void reset(std::size_t count);
  /// Gives a run new keys, within the box around its points, and sorts it. Its first and last keys then
  /// differ, even if the points are all the same.
  void refine(Range run, std::span<const Vec2> points);
  /// Where the run's keys, which agree above `shift` + 2, first have `quadrant` or more at `shift`.
  [[nodiscard]] std::uint32_t quadrant_start(Range run, std::uint32_t shift, std::uint32_t quadrant) const;

  [[nodiscard]] const Entry& operator[](std::uint32_t place) const { return entries_[place]; }

 private:
  void sort(std::span<Entry> run);

  Buffer<Entry> entries_;
  Buffer<Entry> scratch_;
};

}  // namespace jostle::detail
