#include "outbreak/tiled_city.hpp"

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>
#include <jostle/formats/tiled.hpp>
#include <jostle/world/world.hpp>

#include "outbreak/spelling.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace jostle::outbreak {
namespace {

void check_for_solids(const formats::TiledMap& map, const std::string& name) {
  const auto is_solid = [](const formats::TiledPart& part) {
    return part.role == formats::TiledRole::kSolid;
  };
  if (std::any_of(map.parts.begin(), map.parts.end(), is_solid)) return;
  std::string layers;
  for (std::size_t i = 0; i < std::min<std::size_t>(map.layers.size(), 10); ++i) {
    layers.append(i == 0 ? ", such as " : ", ").append(excerpt(map.layers[i].name));
  }
  throw Error(name + ": has no walls; set solid_layers to some of its layers" + layers);
}

// A solid that ends on a cell's border leaves that cell free, but a line along a border takes the cell after
// it.
bool is_wall(const World& world, Vec2 center, double side) {
  const QueryFilter solids{.layers = {kTerrainLayer}};
  const auto holds_solid = [&](Vec2 cell) {
    return !world.query_box(expanded({cell, cell}, 0.49 * side), solids).empty();
  };
  const auto is_fenced_from = [&](Vec2 cell) {
    return world.raycast(center, cell, solids) && !holds_solid(cell);
  };
  return holds_solid(center) || is_fenced_from(center - Vec2{side, 0}) ||
         is_fenced_from(center - Vec2{0, side});
}

// Block by block, so that the empty parts of a vast map cost little.
void mark_walls(const World& world, Vec2 origin, double side, TileGridDef& city) {
  constexpr int kBlock = 64;
  const auto center = [&](int column, int row) { return origin + side * Vec2{column + 0.5, row + 0.5}; };
  for (int top = 0; top < city.rows; top += kBlock) {
    for (int left = 0; left < city.columns; left += kBlock) {
      const int bottom = std::min(top + kBlock, city.rows);
      const int right = std::min(left + kBlock, city.columns);
      if (world.query_box({center(left - 2, top - 2), center(right, bottom)}).empty()) continue;
      for (int row = top; row < bottom; ++row) {
        const auto cells = city.solid.begin() + std::ptrdiff_t{row} * city.columns;
        for (int column = left; column < right; ++column)
          cells[column] = is_wall(world, center(column, row), side) ? 1 : 0;
      }
    }
  }
}

}  // namespace

LoadedCity read_tiled_city(const std::filesystem::path& path, const std::vector<std::string>& solid_layers) {
  const formats::TiledMap map = formats::read_tiled_map(path, {.solid_layers = solid_layers});
  check_for_solids(map, path.string());
  const double side = std::min(map.cell_size.x, map.cell_size.y);
  const Vec2 first{std::floor(map.bounds.min.x / side), std::floor(map.bounds.min.y / side)};
  const Vec2 size{std::max(1.0, std::ceil(map.bounds.max.x / side) - first.x),
                  std::max(1.0, std::ceil(map.bounds.max.y / side) - first.y)};
  if (!(side > 0) || size.x * size.y > static_cast<double>(limits::kMaxTiles)) {
    throw Error(path.string() + ": spans " + spell(size.x) + " x " + spell(size.y) +
                " cells, but the limit is " + std::to_string(limits::kMaxTiles));
  }

  World world({.threads = 1});
  formats::add_to_world(world, map);
  TileGridDef city{.columns = static_cast<int>(size.x), .rows = static_cast<int>(size.y)};
  city.solid.resize(static_cast<std::size_t>(size.x * size.y));
  mark_walls(world, side * first, side, city);
  return {std::move(city), map.warnings};
}

}  // namespace jostle::outbreak
