#include "spatial/disc_index.hpp"

#include "spatial/disc_grid.hpp"

namespace jostle::detail {

std::unique_ptr<DiscIndex> make_disc_index(Index kind) {
  static_cast<void>(kind);
  return std::make_unique<DiscGrid>();
}

}  // namespace jostle::detail
