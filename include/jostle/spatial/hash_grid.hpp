#pragma once

#include <jostle/spatial/spatial_index.hpp>

namespace jostle {

/// A spatial hash with a level for each size of item. It has no bounds and no cell size to choose, and its
/// memory follows the items, not the space that they span.
class HashGrid final : public SpatialIndex {
 public:
  HashGrid();
};

}  // namespace jostle
