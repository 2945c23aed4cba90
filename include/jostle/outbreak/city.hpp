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

/// Generates the scenario's map, or reads it from a file. The file is a PNG whose dark pixels are walls
/// (.png), a Tiled map (.tmx, .tmj, .json), or else a Moving AI map. For a GeoJSON town, which has no tiles,
/// use `load_map`.
///
/// Throws `Error` for a bad setting or file, or for more than `limits::kMaxTiles` cells.
[[nodiscard]] TileGridDef make_city(const Scenario& scenario);

/// A city's tiles, and the warnings about its file.
struct LoadedCity {
  TileGridDef grid{};
  std::vector<std::string> warnings{};  ///< Only a Tiled map has any. Each names the file.
};

/// The same as `make_city`, but it also returns the warnings.
[[nodiscard]] LoadedCity load_city(const Scenario& scenario);

/// A tile grid or a town, and the warnings about its file.
struct LoadedMap {
  TileGridDef grid{};  ///< It is ignored if there is a town.
  std::optional<formats::Town> town{};
  std::vector<std::string> warnings{};  ///< Each names the file.
  /// The text of a table of start positions. If you set it, it is used instead of the file that the
  /// scenario's `starts` names.
  std::optional<formats::TextFile> starts{};
};

/// The same as `load_city`, but it can also read a GeoJSON town. For a town, the scenario's `solid_layers`
/// choose the features that are walls.
[[nodiscard]] LoadedMap load_map(const Scenario& scenario);

/// Whether `point` is in a building or outside the city.
[[nodiscard]] bool is_blocked(const TileGridDef& city, Vec2 point);

}  // namespace jostle::outbreak
