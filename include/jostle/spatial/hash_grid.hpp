#pragma once

#include <jostle/spatial/spatial_index.hpp>

namespace jostle {

/// A spatial hash with one level for each size of item. It has no bounds, and no cell size to choose. Its
/// memory depends on the number of items, and not on the area that they cover.
class HashGrid final : public SpatialIndex {
 public:
  HashGrid();
};

}  // namespace jostle
