#pragma once

#include "core/buffer.hpp"
#include "spatial/disc_index.hpp"
#include "spatial/disc_quadtree_leaf.hpp"
#include "spatial/disc_quadtree_node.hpp"
#include "spatial/morton_order.hpp"

namespace jostle::detail {

/// A quadtree on the discs' centres, built at once by sorting them in Z-order. Each node is a run of that
/// order and knows the box around its centres and its largest radius, so no disc straddles anything. Pairs
/// come from walking the tree against itself.
class DiscQuadtree final : public DiscIndex {
 public:
  void build(Circles discs, Proximity proximity, Executor& executor) override;

  [[nodiscard]] std::span<const std::uint32_t> order() const override {
    return {order_.data(), order_.size()};
  }
  [[nodiscard]] std::size_t task_count() const override { return tasks_.size(); }
  void find_pairs(std::size_t task, PairBuffer& out) const override;
  void probe(Vec2 center, double radius, std::uint32_t label, PairBuffer& out) const override;
  void probe_paths(std::span<const DiscPath> paths, PairBuffer& out) const override;
  void query(const Aabb& box, FunctionRef<void(std::uint32_t)> visit) const override;

 private:
  void divide(std::uint32_t node, std::span<const Vec2> centers);
  void list_tasks(std::uint32_t node);
  void copy_discs(Range places, Circles discs);
  void measure(DiscNode& node, std::uint32_t measured_size);

  [[nodiscard]] std::span<const DiscNode> children(const DiscNode& node) const {
    return {nodes_.data() + node.children.begin, node.children.size()};
  }
  [[nodiscard]] LeafDiscs leaf_discs() const { return {x_.data(), y_.data(), radius_.data(), proximity_}; }
  void pair_within(const DiscNode& node, PairBuffer& out) const;
  void pair_between(const DiscNode& a, const DiscNode& b, PairBuffer& out) const;
  void pair_with_later(const DiscNode& node, const DiscNode& ancestor, PairBuffer& out) const;
  template <class Enter, class Visit>
  void for_each_leaf(const DiscNode& node, const Enter& enter, const Visit& visit) const;

  Proximity proximity_;
  MortonOrder morton_;
  Buffer<DiscNode> nodes_;       // The root is first, and siblings are together.
  Buffer<std::uint32_t> tasks_;  // Nodes that between them hold each disc once.
  Buffer<std::uint32_t> order_;
  Buffer<double> x_;
  Buffer<double> y_;
  Buffer<double> radius_;
};

}  // namespace jostle::detail
