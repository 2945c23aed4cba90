#pragma once

#include "core/parallel.hpp"
#include "steering/orders.hpp"

namespace jostle::detail {

/// A moving body as the agents around it see it.
struct Bystander {
  /// Its position in the grid's units. They wrap round, so a difference is exact at any distance from the
  /// origin.
  std::uint32_t x = 0;
  std::uint32_t y = 0;
  float velocity_x = 0;
  float velocity_y = 0;
  float radius = 0;
  std::uint32_t group = kNothing;  ///< As `Route::group`.
  Heading heading;
  std::uint8_t priority = 0;
  std::uint8_t layer_and_flags = 0;
  std::uint16_t rank = 0;    ///< As `Agent::rank`.
  bool is_stranded = false;  ///< No way leads it to its goal.

  static constexpr unsigned kMeetsStream = kLayerCount;
  static constexpr unsigned kRests = 2 * kLayerCount;
  static constexpr unsigned kYields = 4 * kLayerCount;

  [[nodiscard]] bool is(unsigned any) const { return (layer_and_flags & any) != 0; }
  [[nodiscard]] bool queues() const { return rank > 0; }
  [[nodiscard]] bool is_on_its_way() const { return heading.x != 0 || heading.y != 0; }
  [[nodiscard]] bool is_on(LayerBits layers) const {
    return ((layers >> (layer_and_flags % kLayerCount)) & 1U) != 0;
  }
  [[nodiscard]] Vec2 velocity() const { return {velocity_x, velocity_y}; }
};

/// The bystanders by place. It is filled anew for each `steer`, by a counting sort: `count` each, then
/// `finish_counting`, and then `place` each in the same order.
///
/// The world's own index would serve, but for its order, which differs after a restore.
class NeighborGrid {
 public:
  /// Most bodies have about this radius, and there are about `count` of them in `bounds`.
  void start(double typical_radius, const Aabb& bounds, std::size_t count);
  void count(Vec2 position, double radius);
  void finish_counting();
  /// The result has its position and its radius. The caller fills in the rest.
  Bystander& place(Vec2 position, double radius);

  /// Calls `visit(bystander, offset)` for each whose circle comes within `reach` of `center`, and for some
  /// that do not. The offset is from `from`. It stops if `visit` returns false.
  template <class Visit>
  void for_each_near(Vec2 from, Vec2 center, double reach, const Visit& visit) const {
    const std::uint32_t x = units_of(from.x - origin_.x);
    const std::uint32_t y = units_of(from.y - origin_.y);
    // The rows hold few each, so a loop for each would end unpredictably. Their numbers are listed first
    // instead.
    constexpr std::uint32_t kAtOnce = 8;
    constexpr std::uint32_t kFullList = 56;
    std::array<std::uint32_t, kFullList + kAtOnce> list;
    std::uint32_t count = 0;
    const auto visit_list = [&] {
      return std::all_of(list.data(), list.data() + std::exchange(count, 0), [&](std::uint32_t number) {
        const Bystander& one = bystanders_[number];
        return visit(one, Vec2{static_cast<std::int32_t>(one.x - x) * unit_,
                               static_cast<std::int32_t>(one.y - y) * unit_});
      });
    };
    for (const Level& level : std::span(levels_).first(level_count_)) {
      if (level.count == 0) continue;
      const Window window = window_of(level, center, reach);
      for (std::uint32_t row = 0; row < window.rows; ++row) {
        const std::uint32_t key = key_of(level, window.column, window.row + row);
        std::uint32_t next = starts_[key];
        const std::uint32_t end = starts_[key + window.columns];
        do {
          for (std::uint32_t i = 0; i < kAtOnce; ++i) list[count + i] = next + i;
          count += std::min(end - next, kAtOnce);
          next += kAtOnce;
          if (count >= kFullList && !visit_list()) return;
        } while (next < end);
      }
    }
    visit_list();
  }

 private:
  /// Each level takes bodies up to four times as wide as the one before.
  static constexpr std::size_t kMostLevels = 6;
  /// A cell of the first level is this power of two of units wide.
  static constexpr unsigned kCellBits = 14;

  struct Level {
    unsigned shift = 0;
    std::uint32_t first_key = 0;
    std::uint32_t columns = 0;
    std::uint32_t row_mask = 0;
    std::uint32_t count = 0;
    double largest = 0;  ///< Of its radii.
  };
  struct Window {
    std::uint32_t column = 0;
    std::uint32_t row = 0;
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;
  };

  [[nodiscard]] std::int64_t whole_units_of(double length) const {
    constexpr double kFurthest = 0x1p62;
    return static_cast<std::int64_t>(std::clamp(length * per_unit_, -kFurthest, kFurthest));
  }
  [[nodiscard]] std::uint32_t units_of(double length) const {
    return static_cast<std::uint32_t>(whole_units_of(length));
  }
  /// Rows wrap round. Columns past either side count as the outermost.
  [[nodiscard]] std::uint32_t column_of(const Level& level, double x) const {
    return static_cast<std::uint32_t>(
        std::clamp<std::int64_t>(whole_units_of(x - origin_.x) >> level.shift, 0, level.columns - 1));
  }
  [[nodiscard]] std::uint32_t row_of(const Level& level, double y) const {
    return static_cast<std::uint32_t>(whole_units_of(y - origin_.y) >> level.shift);
  }
  [[nodiscard]] static std::uint32_t key_of(const Level& level, std::uint32_t column, std::uint32_t row) {
    return level.first_key + (row & level.row_mask) * level.columns + column;
  }
  [[nodiscard]] Window window_of(const Level& level, Vec2 center, double reach) const {
    reach += level.largest;
    const std::uint32_t column = column_of(level, center.x - reach);
    const std::uint32_t row = row_of(level, center.y - reach);
    return {column, row, column_of(level, center.x + reach) - column + 1,
            std::min(row_of(level, center.y + reach) - row, level.row_mask) + 1};
  }
  [[nodiscard]] std::size_t level_of(double radius) const;

  Vec2 origin_;
  double unit_ = 1;
  double per_unit_ = 1;
  double first_level_radius_ = 1;
  std::array<Level, kMostLevels> levels_{};
  std::size_t level_count_ = 0;
  Buffer<std::uint32_t> starts_;  // By key.
  Buffer<Bystander> bystanders_;
};

inline std::size_t NeighborGrid::level_of(double radius) const {
  std::size_t level = 0;
  for (double most = first_level_radius_; radius > most && level + 1 < kMostLevels; most *= 4) ++level;
  return level;
}

/// Each key counts two places on. After the sums it is one place on, and placing moves it to its own.
inline void NeighborGrid::count(Vec2 position, double radius) {
  const std::size_t number = level_of(radius);
  Level& level = levels_[number];
  ++level.count;
  level.largest = std::max(level.largest, radius);
  level_count_ = std::max(level_count_, number + 1);
  ++starts_[key_of(level, column_of(level, position.x), row_of(level, position.y)) + 2];
}

inline Bystander& NeighborGrid::place(Vec2 position, double radius) {
  const Level& level = levels_[level_of(radius)];
  Bystander& one =
      bystanders_[starts_[key_of(level, column_of(level, position.x), row_of(level, position.y)) + 1]++];
  one.x = units_of(position.x - origin_.x);
  one.y = units_of(position.y - origin_.y);
  one.radius = static_cast<float>(radius);
  return one;
}

}  // namespace jostle::detail
