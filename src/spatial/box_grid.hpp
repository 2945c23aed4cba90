#pragma once

#include "spatial/box_cell_table.hpp"
#include "spatial/box_index.hpp"
#include "spatial/box_lists.hpp"

#include <array>
#include <vector>

namespace jostle::detail {

/// A spatial hash with a level for each power-of-two cell size. An item lives in the one cell that holds its
/// `min` corner, on the finest level whose cells are wider than it.
///
/// Items much smaller than the gaps between them would leave a query crossing many empty cells, and points
/// have no size to go by. So the grid measures those gaps now and then, and files such items on a base level
/// that suits the gaps, unless their cell there is crowded.
class BoxGrid final : public BoxIndex {
 public:
  void set(std::uint32_t item, const Aabb& box) override;
  void erase(std::uint32_t item) override;
  void clear() override;
  [[nodiscard]] std::size_t size() const override { return size_; }
  void query(const Aabb& box, FunctionRef<void(std::uint32_t)> visit) const override;
  [[nodiscard]] std::size_t count_tests(const Aabb& box) const override;

 private:
  static constexpr std::size_t kLevelCount = 256;
  static constexpr std::size_t kFirstReview = 32;

  struct Level {
    std::vector<std::uint32_t> items;
    // These two only grow, until the level is empty.
    Aabb corners = kEmptyBox;  // Around the items' `min` corners.
    Vec2 reach;                // No item is wider or taller.
  };

  [[nodiscard]] bool can_stay(std::uint32_t item, const Aabb& box) const;
  [[nodiscard]] std::uint32_t choose_level(const Aabb& box) const;
  void file(std::uint32_t item, const Aabb& box);
  void store_box(std::uint32_t item, const Aabb& box);

  [[nodiscard]] std::vector<std::uint32_t> all_items() const;
  void review_base_level();

  template <class Test, class Probe>
  void search(std::uint32_t level, const Aabb& box, const Test& test, const Probe& probe) const;

  BoxLists entries_;  // `home` is the level, and `place` the position in its `items`.
  BoxCellTable cells_;
  std::array<Level, kLevelCount> levels_;
  std::vector<std::uint32_t> used_levels_;
  std::size_t size_ = 0;
  std::uint32_t base_level_ = 0;
  std::size_t writes_until_review_ = kFirstReview;
};

}  // namespace jostle::detail
