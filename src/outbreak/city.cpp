#include <jostle/outbreak/city.hpp>

namespace jostle::outbreak {

TileGridDef open_field(Vec2 size) { return {.columns = 1, .rows = 1, .solid = {0}, .cell_size = size}; }

Aabb bounds_of(const TileGridDef& city) {
  return {city.origin, city.origin + Vec2{city.columns * city.cell_size.x, city.rows * city.cell_size.y}};
}

bool is_blocked(const TileGridDef& city, Vec2 point) {
  const double column = (point.x - city.origin.x) / city.cell_size.x;
  const double row = (point.y - city.origin.y) / city.cell_size.y;
  if (!(column >= 0 && column < city.columns && row >= 0 && row < city.rows)) return true;
  const std::size_t cell = static_cast<std::size_t>(row) * static_cast<std::size_t>(city.columns) +
                           static_cast<std::size_t>(column);
  return cell < city.solid.size() && city.solid[cell] != 0;
}

}  // namespace jostle::outbreak
