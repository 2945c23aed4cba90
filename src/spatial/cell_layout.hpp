#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace jostle::detail {

/// A block of cells as keys: `rows` runs of `width` keys, each a stride after the last.
struct KeyWindow {
  std::uint32_t first = 0;
  std::uint32_t width = 0;
  std::uint32_t rows = 0;
};

/// The hash from cells to keys: (row · stride + column) mod key_count. It is linear, so a cell's neighbours
/// are at fixed distances from its key. When the occupied cells are few, no two share a key; otherwise the
/// plane is folded onto about as many keys as there are items, and memory still follows the items.
struct CellLayout {
  CellLayout() = default;
  CellLayout(const Aabb& centers, double cell_size, std::size_t item_count);

  /// The keys of the cells that `box` touches, each once. They may run past `key_count` and on from 0.
  [[nodiscard]] KeyWindow window(const Aabb& box) const;

  Aabb bounds;  ///< Of the items' centres.
  double inverse_cell = 1;
  std::int64_t first_column = 0;
  std::int64_t first_row = 0;
  std::uint32_t stride = 1;
  std::uint32_t key_count = 0;
  bool folded = false;
};

/// The size of cell that holds about one of `centers`, and no less than `smallest`.
[[nodiscard]] double choose_cell_size(std::span<const Vec2> centers, const Aabb& bounds, double smallest);

/// `std::floor` is a library call on baseline x86-64.
[[nodiscard]] inline std::int64_t floor_to_integer(double value) {
  const auto whole = static_cast<std::int64_t>(value);
  return whole - (value < static_cast<double>(whole) ? 1 : 0);
}

inline KeyWindow CellLayout::window(const Aabb& box) const {
  if (!touches(box, bounds)) return {};
  const auto cell = [&](double value) { return floor_to_integer(value * inverse_cell); };
  const std::int64_t left = cell(box.min.x > bounds.min.x ? box.min.x : bounds.min.x);
  const std::int64_t top = cell(box.min.y > bounds.min.y ? box.min.y : bounds.min.y);
  std::int64_t width = cell(box.max.x < bounds.max.x ? box.max.x : bounds.max.x) - left + 1;
  std::int64_t rows = cell(box.max.y < bounds.max.y ? box.max.y : bounds.max.y) - top + 1;
  std::int64_t first = 0;
  if (folded) {
    if (rows > key_count || (rows - 1) * stride + width > key_count) return {0, key_count, 1};
    first = ((top - first_row) % key_count * stride + (left - first_column)) % key_count;
  } else {
    first = (top - first_row) * stride + (left - first_column);
  }
  if (width + 1 >= stride) {  // The rows adjoin or overlap.
    width += (rows - 1) * stride;
    rows = 1;
  }
  return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(width),
          static_cast<std::uint32_t>(rows)};
}

}  // namespace jostle::detail
