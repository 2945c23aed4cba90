#include "steering/crowd/neighbor_grid.hpp"

#include <bit>
#include <numeric>

namespace jostle::detail {

void NeighborGrid::start(double typical_radius, const Aabb& bounds, std::size_t count) {
  constexpr double kCellInRadii = 5;
  constexpr double kFirstLevelInRadii = 2.5;
  // A crowd that is spread more thinly than this shares keys.
  constexpr double kMostKeysPerBody = 2;
  const double cell = kCellInRadii * typical_radius;
  origin_ = bounds.min;
  unit_ = cell / (1U << kCellBits);
  per_unit_ = 1 / unit_;
  first_level_radius_ = kFirstLevelInRadii * typical_radius;
  level_count_ = 0;
  std::uint32_t keys = 0;
  Vec2 cells = bounds.size() / cell;
  double most_keys = kMostKeysPerBody * static_cast<double>(count) + 1;
  for (unsigned i = 0; i < kMostLevels; ++i) {
    const auto columns = static_cast<std::uint32_t>(std::min(cells.x + 1, most_keys));
    const std::uint32_t rows =
        std::min(std::bit_ceil(static_cast<std::uint32_t>(std::min(cells.y + 1, most_keys))),
                 std::bit_floor(static_cast<std::uint32_t>(most_keys / columns)));
    levels_[i] = {kCellBits + 2 * i, keys, columns, rows - 1};
    keys += columns * rows;
    cells = cells / 4;
    most_keys = most_keys / 4 + 1;
  }
  starts_.assign(keys + 2, 0);
}

void NeighborGrid::finish_counting() {
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  bystanders_.resize_for_overwrite(starts_.back());
}

}  // namespace jostle::detail
