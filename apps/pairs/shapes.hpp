#pragma once

#include <jostle/geometry/collide.hpp>
#include <jostle/spatial/find_pairs.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace jostle::cli {

/// Some rows of a table as shapes: either all circles or all boxes.
struct Shapes {
  std::vector<std::size_t> rows;
  std::vector<Vec2> centers;
  std::vector<double> radii;
  std::vector<Aabb> boxes;

  [[nodiscard]] bool are_boxes() const { return !boxes.empty(); }
  [[nodiscard]] Aabb bounds(std::size_t shape) const;
  /// On a sphere, the normal is (east, north) at the first shape.
  [[nodiscard]] Distance distance(Pair pair, bool lon_lat) const;

  [[nodiscard]] std::uint64_t count_pairs(const PairOptions& options) const;
  /// Gives all the pairs to `take`, in order and in batches, so that few are in memory at once.
  void for_sorted_pairs(const PairOptions& options, PairCallback take) const;
  /// For each shape, whether it is in any pair.
  [[nodiscard]] std::vector<bool> paired(const PairOptions& options) const;
};

}  // namespace jostle::cli
