#pragma once

#include "steering/orders.hpp"

namespace jostle::detail {

/// A coarse map of where agents are and which ways they head. It answers for a whole crowd at little cost,
/// where `NeighborGrid` holds only the bodies near those whose turn it is. It wraps round, so cells that are
/// far apart may share their marks.
class HeadingMap {
 public:
  /// A bit for each eighth of a turn, and `kStreamNews`.
  using Marks = std::uint16_t;
  static constexpr Marks kStreamNews = 1U << 8U;
  static constexpr Marks kAnyHeading = kStreamNews - 1;

  /// Most agents have about this radius, and there are about `count` of them in `bounds`.
  void start(double typical_radius, const Aabb& bounds, std::size_t count);
  void mark(Vec2 position, const Agent& agent) {
    const auto [x, y] = agent.heading;
    const unsigned octant = (x < 0 ? 1U : 0U) + (y < 0 ? 2U : 0U) + (std::abs(x) < std::abs(y) ? 4U : 0U);
    const unsigned news = agent.is(agent_flag::kMeetsStream) ? kStreamNews : 0U;
    cells_[key_of(cell_along(position.x), cell_along(position.y))] |=
        static_cast<Marks>((1U << octant) | news);
  }

  [[nodiscard]] double cell_size() const { return 1 / per_cell_; }
  [[nodiscard]] Marks at(Vec2 point) const {
    return cells_[key_of(cell_along(point.x), cell_along(point.y))];
  }
  /// It gives every mark for a box that would take long to read.
  [[nodiscard]] Marks within(const Aabb& box) const;
  /// The marks of all agents that may head more than a right angle away from `heading`, by over 15°.
  [[nodiscard]] static Marks opposed_to(Vec2 heading);

 private:
  [[nodiscard]] std::uint32_t cell_along(double value) const { return wrapped_floor(value * per_cell_); }
  [[nodiscard]] std::size_t key_of(std::uint32_t column, std::uint32_t row) const {
    return std::size_t{row & (rows_ - 1)} * columns_ + (column & (columns_ - 1));
  }

  double per_cell_ = 1;
  std::uint32_t columns_ = 1;  // Both are powers of two.
  std::uint32_t rows_ = 1;
  Buffer<Marks> cells_;
};

}  // namespace jostle::detail
