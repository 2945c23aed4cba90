#include "spatial/disc_index.hpp"

#include "spatial/disc_grid.hpp"
#include "spatial/disc_quadtree.hpp"

namespace jostle::detail {

std::unique_ptr<DiscIndex> make_disc_index(Index kind) {
  if (kind == Index::kQuadtree) return std::make_unique<DiscQuadtree>();
  return std::make_unique<DiscGrid>();
}

}  // namespace jostle::detail
