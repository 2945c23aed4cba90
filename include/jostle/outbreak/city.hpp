#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/outbreak/scenario.hpp>
#include <jostle/world/terrain.hpp>

#include <string>
#include <vector>

// An outbreak takes place on a tile grid, whose solid tiles are buildings and whose border is a wall.

namespace jostle::outbreak {

/// Whether the scenario's `map` names a file, and not a map to generate.
[[nodiscard]] bool has_map_file(const Scenario& scenario);

/// Generates the scenario's map, or reads it: a PNG whose dark pixels are walls (.png), a Tiled map (.tmx,
/// .tmj, .json), or else a Moving AI map. Throws `Error` for a bad setting or file, or for more than
/// `limits::kMaxTiles` cells.
[[nodiscard]] TileGridDef make_city(const Scenario& scenario);

/// A city, and what its map's author should be told.
struct LoadedCity {
  TileGridDef grid{};
  std::vector<std::string> warnings{};  ///< Those of a Tiled map. Each names the file.
};

/// `make_city`, with warnings.
[[nodiscard]] LoadedCity load_city(const Scenario& scenario);

/// Whether `point` is in a building or outside the city.
[[nodiscard]] bool is_blocked(const TileGridDef& city, Vec2 point);

}  // namespace jostle::outbreak
