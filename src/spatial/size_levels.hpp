#pragma once

#include <jostle/spatial/find_pairs.hpp>

#include "core/buffer.hpp"
#include "core/parallel.hpp"
#include "spatial/cell_table.hpp"

#include <cstdint>

namespace jostle::detail {

/// Half the width of the smallest cell that can hold a disc. Far from the origin, rounding makes it larger.
[[nodiscard]] inline double half_cell(double radius, double within, double center_magnitude) {
  return (radius + within / 2) * (1 + 0x1p-40) + rounding_margin(center_magnitude);
}

/// Sorts discs of mixed size into levels of like size, so that the large do not coarsen the cells of the
/// small.
class SizeLevels {
 public:
  /// `smallest` and `largest` bound the `half_cell` of every disc.
  void split(Circles discs, double within, double smallest, double largest, Executor& executor);

  [[nodiscard]] std::size_t count() const { return starts_.size() - 1; }
  [[nodiscard]] Circles discs(std::size_t level) const;
  /// The positions of a level's discs in the input.
  [[nodiscard]] const std::uint32_t* labels(std::size_t level) const { return &labels_[starts_[level]]; }

 private:
  void choose_levels(std::size_t blocks, std::size_t bins);
  void place_levels(std::size_t blocks, std::size_t bins);

  Buffer<std::uint16_t> bin_of_disc_;
  Buffer<std::uint32_t> counts_;  // For each block of the input and each bin.
  Buffer<std::uint32_t> totals_;  // For each bin.
  Buffer<std::uint32_t> level_of_bin_;
  Buffer<std::uint32_t> cursors_;  // For each block and each level, in rows as long as those of `counts_`.
  Buffer<std::uint32_t> starts_;
  Buffer<Vec2> centers_;
  Buffer<double> radii_;
  Buffer<std::uint32_t> labels_;
};

}  // namespace jostle::detail
