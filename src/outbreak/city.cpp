#include <jostle/outbreak/city.hpp>

namespace jostle::outbreak {

bool is_blocked(const TileGridDef& city, Vec2 point) {
  const std::optional<Cell> cell = city.cell_at(point);
  return !cell || city.tile(*cell);
}

}  // namespace jostle::outbreak
