#pragma once

#include "spatial/box_index.hpp"
#include "spatial/box_lists.hpp"
#include "spatial/quad_square.hpp"

#include <array>
#include <vector>

namespace jostle::detail {

/// A loose quadtree over the whole plane. A leaf is a quadrant of its parent. When it splits, it first
/// narrows to the smallest cell that holds its items, so empty space costs no depth: an outlier adds one
/// level however far away it is.
class BoxQuadtree final : public BoxIndex {
 public:
  static constexpr std::uint32_t kDefaultMaxItems = 16;
  static constexpr std::uint32_t kDefaultMaxDepth = 32;

  explicit BoxQuadtree(std::uint32_t max_items = kDefaultMaxItems, std::uint32_t max_depth = kDefaultMaxDepth)
      : max_items_(max_items), max_depth_(max_depth) {}

  void set(std::uint32_t item, const Aabb& box) override;
  void erase(std::uint32_t item) override;
  void clear() override;
  [[nodiscard]] std::size_t size() const override { return nodes_[kRoot].total; }
  void query(const Aabb& box, FunctionRef<void(std::uint32_t)> visit) const override;
  [[nodiscard]] std::size_t count_tests(const Aabb& box) const override;

  /// Gets a cell's box, its depth, and how many items it holds itself.
  using CellVisitor = FunctionRef<void(const Aabb&, std::uint32_t, std::uint32_t)>;
  /// Visits parents before their children. The root is given as the box around all that it holds.
  void for_each_cell(CellVisitor visit) const;

 private:
  static constexpr std::uint32_t kNone = BoxLists::kNone;
  static constexpr std::uint32_t kRoot = 0;

  struct Node {
    Aabb bounds = kEmptyBox;  // Around every item here and below. Removals may leave it larger.
    std::array<std::uint32_t, 4> children{kNone, kNone, kNone, kNone};
    std::uint32_t head = kNone;
    std::uint32_t count = 0;  // Items in the list at `head`.
    std::uint32_t total = 0;  // Items here and below.
    std::uint32_t parent = kNone;
    QuadSquare square;
    std::uint32_t height = 0;  // No path down is longer.
    bool is_split = false;     // Then it keeps only the items that are too large for a quadrant.
  };

  void reserve_nodes();
  [[nodiscard]] bool can_stay(std::uint32_t item, const Aabb& box) const;
  void sink(std::uint32_t item, std::uint32_t node, std::uint32_t depth);
  [[nodiscard]] std::uint32_t child_for(const Footprint& thing, std::uint32_t node, std::uint32_t depth);
  [[nodiscard]] std::uint32_t add_node(std::uint32_t parent, std::size_t quadrant);
  void raise_heights(std::uint32_t node);
  void split(std::uint32_t node, std::uint32_t depth);

  void tidy(std::uint32_t node);
  void limit_height(std::uint32_t node, std::uint32_t height);
  void merge(std::uint32_t node);
  void absorb_children(std::uint32_t from, std::uint32_t into);
  void widen_to_quadrant(std::uint32_t leaf);
  [[nodiscard]] std::size_t quadrant_in_parent(std::uint32_t node) const;

  template <class Test>
  void search(std::uint32_t node, const Test& test, FunctionRef<void(std::uint32_t)> visit) const;
  void list_children(std::uint32_t node, std::uint32_t depth, CellVisitor visit) const;
  [[nodiscard]] QuadSquare narrowed_square(std::uint32_t leaf) const;
  [[nodiscard]] Aabb drawn_box(std::uint32_t node) const;

  std::uint32_t max_items_;
  std::uint32_t max_depth_;
  std::uint32_t fullest_leaf_ = 0;  // No leaf has ever held more items.
  BoxLists entries_;                // `home` is the node.
  std::vector<Node> nodes_{Node{}};
  std::vector<std::uint32_t> free_nodes_;
};

}  // namespace jostle::detail
