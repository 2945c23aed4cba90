#include <jostle/spatial/quadtree.hpp>

#include "core/check.hpp"
#include "spatial/box_quadtree.hpp"

namespace jostle {
namespace {

std::unique_ptr<detail::BoxIndex> make_tree(const QuadtreeConfig& config) {
  detail::check_range("max_items", config.max_items, 1, limits::kMaxItems);
  detail::check_range("max_depth", config.max_depth, 0, limits::kMaxQuadtreeDepth);
  return std::make_unique<detail::BoxQuadtree>(config.max_items, config.max_depth);
}

}  // namespace

Quadtree::Quadtree(const QuadtreeConfig& config) : SpatialIndex(make_tree(config)) {}

std::vector<QuadtreeCell> Quadtree::cells() const {
  std::vector<QuadtreeCell> cells;
  const auto& tree = static_cast<const detail::BoxQuadtree&>(boxes());
  tree.for_each_cell([&](const Aabb& box, std::uint32_t depth, std::uint32_t item_count) {
    cells.push_back({box, static_cast<int>(depth), item_count});
  });
  return cells;
}

}  // namespace jostle
