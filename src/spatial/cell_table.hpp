#pragma once

#include <jostle/core/executor.hpp>
#include <jostle/spatial/find_pairs.hpp>

#include "core/buffer.hpp"
#include "core/parallel.hpp"
#include "spatial/cell_layout.hpp"

#include <cmath>
#include <cstdint>

namespace jostle::detail {

/// How far rounding can move a coordinate of this magnitude across a cell border. The floor keeps squares
/// of distances from underflowing.
[[nodiscard]] inline double rounding_margin(double magnitude) { return magnitude * 0x1p-51 + 1e-150; }

[[nodiscard]] inline double magnitude(Vec2 point) { return std::max(std::abs(point.x), std::abs(point.y)); }

/// Discs of like size, in flat arrays sorted by the key of their cell. A cell is at least as wide as the
/// reach of any pair, so a disc's partners are in two short runs of the arrays.
struct CellTable {
  /// The arrays can be read this far past the last disc.
  static constexpr std::uint32_t kPadding = 16;

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(keys.size()); }

  /// The keys that hold the centre of every disc that comes within `reach` of `box`.
  [[nodiscard]] KeyWindow window(const Aabb& box, double reach) const {
    const double grown = reach + max_radius;
    const double largest = std::max(magnitude(box.min), magnitude(box.max));
    return layout.window(expanded(box, grown + 2 * rounding_margin(largest + grown)));
  }

  CellLayout layout;
  double max_radius = 0;
  std::uint32_t first_place = 0;  ///< The place, in the whole grid, of the first disc here.
  Buffer<double> x;
  Buffer<double> y;
  Buffer<double> radius;
  Buffer<std::uint32_t> keys;
  /// Where each key's discs start. It runs on for a stride and more past the last key, as empty cells.
  Buffer<std::uint32_t> starts;
};

/// Walks the runs of discs in a window.
class RunCursor {
 public:
  RunCursor(const CellTable& table, KeyWindow window) : table_(table), window_(window) {}

  /// Returns false when there are no more.
  bool next(Range& run) {
    if (wrapped_ > 0) {
      run = {0, table_.starts[wrapped_]};
      wrapped_ = 0;
      return true;
    }
    if (window_.rows == 0) return false;
    const std::uint32_t key_count = table_.layout.key_count;
    const std::uint32_t end = window_.first + window_.width;
    wrapped_ = end > key_count ? end - key_count : 0;
    run = {table_.starts[window_.first], table_.starts[end - wrapped_]};
    window_.first += table_.layout.stride;
    if (window_.first >= key_count) window_.first -= key_count;
    --window_.rows;
    return true;
  }

 private:
  const CellTable& table_;
  KeyWindow window_;
  std::uint32_t wrapped_ = 0;  // How many keys of the last row lie past the end of the table.
};

}  // namespace jostle::detail
