// Searching a `DiscQuadtree`.

#include "spatial/disc_quadtree.hpp"

namespace jostle::detail {
namespace {

/// Half the perimeter of the box that the node's discs may reach.
double girth(const DiscNode& node) { return node.centers.size().x + node.centers.size().y + 4 * node.radius; }

}  // namespace

void DiscQuadtree::find_pairs(std::size_t task, PairBuffer& out) const {
  const DiscNode& node = nodes_[tasks_[task]];
  pair_within(node, out);
  pair_with_later(node, nodes_[0], out);
}

void DiscQuadtree::pair_within(const DiscNode& node, PairBuffer& out) const {
  if (!may_pair(node, node, proximity_)) return;  // Points never overlap, however many are in one place.
  if (node.is_leaf()) {
    pair_within_leaf(leaf_discs(), node, out);
    return;
  }
  const std::span<const DiscNode> below = children(node);
  for (std::size_t i = 0; i < below.size(); ++i) {
    pair_within(below[i], out);
    for (const DiscNode& earlier : below.first(i)) {
      if (may_pair(earlier, below[i], proximity_)) pair_between(earlier, below[i], out);
    }
  }
}

/// For two nodes that `may_pair`. Opens the larger, until both are leaves.
void DiscQuadtree::pair_between(const DiscNode& a, const DiscNode& b, PairBuffer& out) const {
  if (a.is_leaf() && b.is_leaf()) {
    pair_between_leaves(leaf_discs(), a, b, out);
    return;
  }
  const bool open_a = b.is_leaf() || (!a.is_leaf() && girth(a) >= girth(b));
  const DiscNode& closed = open_a ? b : a;
  for (const DiscNode& child : children(open_a ? a : b)) {
    if (may_pair(closed, child, proximity_)) pair_between(closed, child, out);
  }
}

/// Pairs the discs of `node` with those under `ancestor` that come after them.
void DiscQuadtree::pair_with_later(const DiscNode& node, const DiscNode& ancestor, PairBuffer& out) const {
  for (const DiscNode& other : children(ancestor)) {
    if (other.places.end <= node.places.end) continue;
    if (other.places.begin < node.places.end) {
      pair_with_later(node, other, out);
    } else if (may_pair(node, other, proximity_)) {
      pair_between(node, other, out);
    }
  }
}

template <class Enter, class Visit>
void DiscQuadtree::for_each_leaf(const DiscNode& node, const Enter& enter, const Visit& visit) const {
  if (node.is_leaf()) visit(node);
  for (const DiscNode& child : children(node)) {
    if (enter(child)) for_each_leaf(child, enter, visit);
  }
}

void DiscQuadtree::probe(Vec2 center, double radius, std::uint32_t label, PairBuffer& out) const {
  if (nodes_.empty()) return;
  const DiscNode disc{.centers = {center, center}, .radius = radius};
  for_each_leaf(
      nodes_[0], [&](const DiscNode& node) { return may_pair(disc, node, proximity_); },
      [&](const DiscNode& leaf) { probe_leaf(leaf_discs(), leaf, center, radius, label, out); });
}

void DiscQuadtree::probe_paths(std::span<const DiscPath> paths, PairBuffer& out) const {
  for (const DiscPath& path : paths) {
    query(path.bounds(), [&](std::uint32_t place) {
      if (path.touches({x_[place], y_[place]}, radius_[place])) out.push({path.label, place});
    });
  }
}

void DiscQuadtree::query(const Aabb& box, FunctionRef<void(std::uint32_t)> visit) const {
  if (nodes_.empty()) return;
  const auto enter = [&](const DiscNode& node) { return touches(expanded(node.centers, node.radius), box); };
  for_each_leaf(nodes_[0], enter, [&](const DiscNode& leaf) {
    for (std::uint32_t place = leaf.places.begin; place < leaf.places.end; ++place) {
      const Vec2 center{x_[place], y_[place]};
      if (touches(expanded({center, center}, radius_[place]), box)) visit(place);
    }
  });
}

}  // namespace jostle::detail
