#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/formats/text_file.hpp>
#include <jostle/formats/town.hpp>
#include <jostle/outbreak/scenario.hpp>
#include <jostle/world/terrain.hpp>

#include <optional>
#include <string>
#include <vector>

// An outbreak takes place on a tile grid, whose solid tiles are buildings, or among the outlines of a town.
// The border of either is a wall.

namespace jostle::outbreak {

/// Whether the scenario's `map` names a file, and not a map to generate.
[[nodiscard]] bool has_map_file(const Scenario& scenario);

/// Generates the scenario's map, or reads it: a PNG whose dark pixels are walls (.png), a Tiled map (.tmx,
/// .tmj, .json), or else a Moving AI map. Throws `Error` for a bad setting or file, or for more than
/// `limits::kMaxTiles` cells. A GeoJSON town has no tiles, so it needs `load_map`.
[[nodiscard]] TileGridDef make_city(const Scenario& scenario);

/// A city, and what its map's author should be told.
struct LoadedCity {
  TileGridDef grid{};
  std::vector<std::string> warnings{};  ///< Those of a Tiled map. Each names the file.
};

/// `make_city`, with warnings.
[[nodiscard]] LoadedCity load_city(const Scenario& scenario);

/// A map of either kind, and what its author should be told.
struct LoadedMap {
  TileGridDef grid{};  ///< It does not count if there is a town.
  std::optional<formats::Town> town{};
  std::vector<std::string> warnings{};  ///< Each names the file.
  /// Yours to set: the text of the table of starts, which then stands for the file that the scenario names.
  std::optional<formats::TextFile> starts{};
};

/// `load_city`, which also reads a GeoJSON town. The scenario's `solid_layers` then choose its features.
[[nodiscard]] LoadedMap load_map(const Scenario& scenario);

/// Whether `point` is in a building or outside the city.
[[nodiscard]] bool is_blocked(const TileGridDef& city, Vec2 point);

}  // namespace jostle::outbreak
