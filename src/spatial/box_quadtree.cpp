// Filing items in a `BoxQuadtree`, and taking them out.

#include "spatial/box_quadtree.hpp"

#include <algorithm>
#include <utility>

namespace jostle::detail {

void BoxQuadtree::set(std::uint32_t item, const Aabb& box) {
  if (can_stay(item, box)) {
    entries_[item].box = box;
    for (std::uint32_t node = entries_[item].home; node != kNone; node = nodes_[node].parent) {
      const Aabb bounds = merged(nodes_[node].bounds, box);
      if (bounds == nodes_[node].bounds) break;
      nodes_[node].bounds = bounds;
    }
    return;
  }
  entries_.make_room_for(item);
  reserve_nodes();
  erase(item);
  entries_[item].box = box;
  nodes_[kRoot].bounds = merged(nodes_[kRoot].bounds, box);
  ++nodes_[kRoot].total;
  sink(item, kRoot, 0);
}

void BoxQuadtree::erase(std::uint32_t item) {
  if (!entries_.contains(item)) return;
  std::uint32_t node = entries_[item].home;
  entries_.unlink(item, nodes_[node].head);
  --nodes_[node].count;
  while (node != kNone) {
    const std::uint32_t parent = nodes_[node].parent;
    --nodes_[node].total;
    tidy(node);
    node = parent;
  }
}

void BoxQuadtree::clear() {
  for (const Node& node : nodes_) {
    entries_.for_each(node.head, [&](std::uint32_t item) { entries_[item].home = kNone; });
  }
  nodes_.assign(1, Node{});
  free_nodes_.clear();
  fullest_leaf_ = 0;
}

/// Makes room for all that filing one item can add, and for freeing every node. The item may need a fork and
/// a leaf, and may split a leaf. Each new node then holds an item or is a fork, so there are at most two for
/// each item of that leaf.
void BoxQuadtree::reserve_nodes() {
  reserve_more(nodes_,
               2 * (std::size_t{std::max(fullest_leaf_, std::min(max_items_, nodes_[kRoot].total))} + 2));
  free_nodes_.reserve(nodes_.capacity());
}

bool BoxQuadtree::can_stay(std::uint32_t item, const Aabb& box) const {
  if (!entries_.contains(item)) return false;
  const Node& node = nodes_[entries_[item].home];
  const Footprint thing = footprint_of(box);
  return node.square.holds(thing) && !(node.is_split && node.square.fits_quadrant(thing));
}

/// Files an item at or below `node`, whose `total` and `bounds` already include it.
void BoxQuadtree::sink(std::uint32_t item, std::uint32_t node, std::uint32_t depth) {
  const Aabb box = entries_[item].box;
  const Footprint thing = footprint_of(box);
  for (; nodes_[node].is_split && nodes_[node].square.fits_quadrant(thing); ++depth) {
    node = child_for(thing, node, depth);
    nodes_[node].bounds = merged(nodes_[node].bounds, box);
    ++nodes_[node].total;
  }
  Node& home = nodes_[node];
  entries_.link(item, node, home.head);
  ++home.count;
  if (!home.is_split) fullest_leaf_ = std::max(fullest_leaf_, home.count);
  if (!home.is_split && home.count > max_items_ && depth < max_depth_) split(node, depth);
}

std::uint32_t BoxQuadtree::child_for(const Footprint& thing, std::uint32_t node, std::uint32_t depth) {
  const std::size_t quadrant = nodes_[node].square.quadrant_of(thing.center);
  const std::uint32_t child = nodes_[node].children[quadrant];
  if (child == kNone) return add_node(node, quadrant);
  if (nodes_[child].square.holds(thing)) return child;

  // The child has narrowed and no longer covers this place, so a fork goes above it.
  const std::uint32_t fork = add_node(node, quadrant);
  Node& above = nodes_[fork];
  Node& below = nodes_[child];
  above.square = above.square.narrowed_to(below.square.footprint(), thing);
  above.children[above.square.quadrant_of(below.square.center)] = child;
  above.bounds = below.bounds;
  above.total = below.total;
  above.is_split = true;
  below.parent = fork;
  raise_heights(child);
  limit_height(fork, max_depth_ - depth - 1);
  return fork;
}

std::uint32_t BoxQuadtree::add_node(std::uint32_t parent, std::size_t quadrant) {
  if (free_nodes_.empty()) {
    JOSTLE_ASSERT(nodes_.size() < nodes_.capacity());
    free_nodes_.push_back(static_cast<std::uint32_t>(nodes_.size()));
    nodes_.emplace_back();
  }
  const std::uint32_t node = free_nodes_.back();
  free_nodes_.pop_back();
  nodes_[node] = {.parent = parent, .square = nodes_[parent].square.quadrant(quadrant)};
  nodes_[parent].children[quadrant] = node;
  raise_heights(node);
  return node;
}

void BoxQuadtree::raise_heights(std::uint32_t node) {
  for (; node != kRoot; node = nodes_[node].parent) {
    Node& parent = nodes_[nodes_[node].parent];
    if (parent.height > nodes_[node].height) return;
    parent.height = nodes_[node].height + 1;
  }
}

void BoxQuadtree::split(std::uint32_t node, std::uint32_t depth) {
  Node& leaf = nodes_[node];
  if (node != kRoot) leaf.square = narrowed_square(node);
  leaf.is_split = true;
  leaf.count = 0;
  entries_.for_each(std::exchange(leaf.head, kNone), [&](std::uint32_t item) { sink(item, node, depth); });
}

/// After a removal: merges a node with few items below it, and drops one that no longer divides anything.
void BoxQuadtree::tidy(std::uint32_t node) {
  Node& self = nodes_[node];
  // Waiting for half keeps one item that comes and goes from splitting and merging the node each time.
  if (self.is_split && self.total <= (max_items_ + 1) / 2) merge(node);
  if (self.total == 0) self.bounds = kEmptyBox;
  if (node == kRoot || self.count > 0 || std::ranges::count(self.children, kNone) < 3) return;

  const std::uint32_t heir = std::ranges::min(self.children);  // The only child, or none.
  nodes_[self.parent].children[quadrant_in_parent(node)] = heir;
  free_nodes_.push_back(node);
  if (heir == kNone) return;
  nodes_[heir].parent = self.parent;
  if (!nodes_[heir].is_split) widen_to_quadrant(heir);
}

void BoxQuadtree::limit_height(std::uint32_t node, std::uint32_t height) {
  if (height == 0) merge(node);
  if (nodes_[node].height <= height) return;
  nodes_[node].height = height;
  for (const std::uint32_t child : nodes_[node].children) {
    if (child != kNone) limit_height(child, height - 1);
  }
}

void BoxQuadtree::merge(std::uint32_t node) {
  absorb_children(node, node);
  nodes_[node].count = nodes_[node].total;
  fullest_leaf_ = std::max(fullest_leaf_, nodes_[node].count);
  nodes_[node].height = 0;
  nodes_[node].is_split = false;
  if (node != kRoot) widen_to_quadrant(node);
}

void BoxQuadtree::absorb_children(std::uint32_t from, std::uint32_t into) {
  for (std::uint32_t& child : nodes_[from].children) {
    if (child == kNone) continue;
    absorb_children(child, into);
    entries_.for_each(std::exchange(nodes_[child].head, kNone),
                      [&](std::uint32_t item) { entries_.link(item, into, nodes_[into].head); });
    free_nodes_.push_back(std::exchange(child, kNone));
  }
}

void BoxQuadtree::widen_to_quadrant(std::uint32_t leaf) {
  nodes_[leaf].square = nodes_[nodes_[leaf].parent].square.quadrant(quadrant_in_parent(leaf));
}

std::size_t BoxQuadtree::quadrant_in_parent(std::uint32_t node) const {
  return nodes_[nodes_[node].parent].square.quadrant_of(nodes_[node].square.center);
}

}  // namespace jostle::detail
