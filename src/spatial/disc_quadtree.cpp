// Building a `DiscQuadtree`.

#include "spatial/disc_quadtree.hpp"

#include "core/check.hpp"

#include <algorithm>
#include <bit>

namespace jostle::detail {
namespace {

constexpr std::uint32_t kTaskSize = 4096;

void check_discs(Circles discs, Executor& executor) {
  check_same_length("centers", discs.centers.size(), "radii", discs.radii.size());
  check_count("the number of centers", discs.centers.size(), limits::kMaxItems);
  parallel_blocks(executor, discs.centers.size(), 16 * std::size_t{kTaskSize}, [&](std::size_t, Range block) {
    for (std::uint32_t i = block.begin; i < block.end; ++i) {
      check_vector({"centers", i}, discs.centers[i]);
      check_range({"radii", i}, discs.radii[i], 0, kMaxRadius);
    }
  });
}

}  // namespace

void DiscQuadtree::build(Circles discs, Proximity proximity, Executor& executor) {
  check_discs(discs, executor);
  const auto count = static_cast<std::uint32_t>(discs.centers.size());
  proximity_ = proximity;
  nodes_.clear();
  tasks_.clear();
  order_.resize(count);
  if (count == 0) return;

  morton_.reset(count);
  nodes_.push_back({.places = {0, count}});
  divide(0, discs.centers);
  list_tasks(0);

  for (Buffer<double>* values : {&x_, &y_, &radius_}) {
    values->resize(count + LeafDiscs::kPadding);
    std::fill(values->begin() + count, values->end(), 0.0);
  }
  parallel_for(executor, tasks_.size(), [&](std::size_t task) {
    DiscNode& node = nodes_[tasks_[task]];
    copy_discs(node.places, discs);
    measure(node, 0);
  });
  measure(nodes_[0], kTaskSize);
}

void DiscQuadtree::divide(std::uint32_t node, std::span<const Vec2> centers) {
  const Range places = nodes_[node].places;
  if (places.size() <= DiscNode::kLeafSize) return;
  const auto differing_bits = [&] { return morton_[places.begin].key ^ morton_[places.end - 1].key; };
  if (differing_bits() == 0) morton_.refine(places, centers);
  // Levels on which all the discs share a quadrant get no node.
  const std::uint32_t shift = (static_cast<std::uint32_t>(std::bit_width(differing_bits())) - 1) & ~1U;

  const auto first_child = static_cast<std::uint32_t>(nodes_.size());
  std::uint32_t begin = places.begin;
  for (std::uint32_t next = 1; begin < places.end; ++next) {
    const std::uint32_t end =
        next < 4 ? morton_.quadrant_start({begin, places.end}, shift, next) : places.end;
    if (end > begin) nodes_.push_back({.places = {begin, end}});
    begin = end;
  }
  const Range added{first_child, static_cast<std::uint32_t>(nodes_.size())};
  nodes_[node].children = added;
  for (std::uint32_t child = added.begin; child < added.end; ++child) divide(child, centers);
}

void DiscQuadtree::list_tasks(std::uint32_t node) {
  if (nodes_[node].places.size() <= kTaskSize) {
    tasks_.push_back(node);
    return;
  }
  const Range below = nodes_[node].children;
  for (std::uint32_t child = below.begin; child < below.end; ++child) list_tasks(child);
}

void DiscQuadtree::copy_discs(Range places, Circles discs) {
  for (std::uint32_t place = places.begin; place < places.end; ++place) {
    const std::uint32_t disc = morton_[place].point;
    order_[place] = disc;
    x_[place] = discs.centers[disc].x;
    y_[place] = discs.centers[disc].y;
    radius_[place] = discs.radii[disc];
  }
}

/// Sets the bounds of the node and those below it. Nodes of up to `measured_size` discs have theirs already.
void DiscQuadtree::measure(DiscNode& node, std::uint32_t measured_size) {
  if (node.places.size() <= measured_size) return;
  const Vec2 first{x_[node.places.begin], y_[node.places.begin]};
  Aabb centers{first, first};
  double radius = 0;
  if (node.is_leaf()) {
    for (std::uint32_t place = node.places.begin; place < node.places.end; ++place) {
      const Vec2 center{x_[place], y_[place]};
      centers = merged(centers, {center, center});
      radius = std::max(radius, radius_[place]);
    }
  }
  for (std::uint32_t child = node.children.begin; child < node.children.end; ++child) {
    measure(nodes_[child], measured_size);
    centers = merged(centers, nodes_[child].centers);
    radius = std::max(radius, nodes_[child].radius);
  }
  node.centers = centers;
  node.radius = radius;
}

}  // namespace jostle::detail
