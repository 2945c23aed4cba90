// Reading a `BoxQuadtree`.

#include "spatial/box_quadtree.hpp"

#include <algorithm>

namespace jostle::detail {

/// Visits the items at or below `node` whose box passes `test`, as the bounds of the nodes above them must.
template <class Test>
void BoxQuadtree::search(std::uint32_t node, const Test& test, FunctionRef<void(std::uint32_t)> visit) const {
  entries_.for_each(nodes_[node].head, [&](std::uint32_t item) {
    if (test(entries_[item].box)) visit(item);
  });
  for (const std::uint32_t child : nodes_[node].children) {
    if (child != kNone && test(nodes_[child].bounds)) search(child, test, visit);
  }
}

void BoxQuadtree::query(const Aabb& box, FunctionRef<void(std::uint32_t)> visit) const {
  const auto test = [&](const Aabb& other) { return touches(other, box); };
  search(kRoot, test, visit);
}

std::size_t BoxQuadtree::count_tests(const Aabb& box) const {
  std::size_t tests = 0;
  const auto test = [&](const Aabb& other) {
    ++tests;
    return touches(other, box);
  };
  search(kRoot, test, [](std::uint32_t) {});
  return tests;
}

void BoxQuadtree::for_each_cell(CellVisitor visit) const {
  if (size() == 0) return;
  Aabb extent = kEmptyBox;
  entries_.for_each(nodes_[kRoot].head,
                    [&](std::uint32_t item) { extent = merged(extent, entries_[item].box); });
  for (const std::uint32_t child : nodes_[kRoot].children) {
    if (child != kNone) extent = merged(extent, drawn_box(child));
  }
  visit(extent, 0, nodes_[kRoot].count);
  list_children(kRoot, 1, visit);
}

void BoxQuadtree::list_children(std::uint32_t node, std::uint32_t depth, CellVisitor visit) const {
  for (const std::uint32_t child : nodes_[node].children) {
    if (child == kNone) continue;
    visit(drawn_box(child), depth, nodes_[child].count);
    list_children(child, depth + 1, visit);
  }
}

/// The smallest cell that holds the items of a leaf.
QuadSquare BoxQuadtree::narrowed_square(std::uint32_t leaf) const {
  Aabb centers = kEmptyBox;
  double largest = 0;
  entries_.for_each(nodes_[leaf].head, [&](std::uint32_t item) {
    const Footprint thing = footprint_of(entries_[item].box);
    centers = merged(centers, {thing.center, thing.center});
    largest = std::max(largest, thing.size);
  });
  return nodes_[leaf].square.narrowed_to({centers.min, largest}, {centers.max, largest});
}

/// A leaf under the root is a quarter of the plane, so it is drawn as narrow as its items allow.
Aabb BoxQuadtree::drawn_box(std::uint32_t node) const {
  const Node& self = nodes_[node];
  return (self.parent == kRoot && !self.is_split ? narrowed_square(node) : self.square).box();
}

}  // namespace jostle::detail
