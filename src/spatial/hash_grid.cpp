#include <jostle/spatial/hash_grid.hpp>

#include "spatial/box_index.hpp"

namespace jostle {

HashGrid::HashGrid() : SpatialIndex(detail::make_box_index(Index::kGrid)) {}

}  // namespace jostle
