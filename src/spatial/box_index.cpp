#include "spatial/box_index.hpp"

#include "spatial/box_grid.hpp"
#include "spatial/box_quadtree.hpp"

namespace jostle::detail {

std::unique_ptr<BoxIndex> make_box_index(Index kind) {
  if (kind == Index::kQuadtree) return std::make_unique<BoxQuadtree>();
  return std::make_unique<BoxGrid>();
}

}  // namespace jostle::detail
