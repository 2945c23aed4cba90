#pragma once

#include <jostle/formats/text_file.hpp>
#include <jostle/formats/tiled_map.hpp>
#include <jostle/world/body.hpp>
#include <jostle/world/layers.hpp>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace jostle {
class World;
}

namespace jostle::formats {

/// How a map is read.
struct TiledOptions {
  /// The layers or groups that are solid, each given by its name or its path.
  ///
  /// If the list is empty, three things are solid: tiles with collision shapes, anything with a true `solid`,
  /// `collides` or `one_way` property, and layers with names such as "Collision" or "Walls".
  std::vector<std::string> solid_layers{};
  /// Your own reader for the map, its tilesets and its templates, such as one that reads from an archive.
  ///
  /// When one file refers to another, `path` is that reference joined to the folder of the file that contains
  /// it. The function may return raw bytes, and should throw `Error` for a file that it does not have.
  std::function<TextFile(const std::filesystem::path& path)> read_file{};
};

/// Reads a map of the Tiled editor, XML or JSON, with the tilesets and templates that it names. Images are
/// not opened. Throws `Error`, naming the file, line, layer and cause, if a file is missing, malformed or
/// past a limit, or if the map lacks one of `options.solid_layers`.
[[nodiscard]] TiledMap read_tiled_map(const std::filesystem::path& path, const TiledOptions& options = {});

/// The same for a map in memory: `parse_tiled_map({"level", bytes})`. It never opens a file, so a tileset or
/// template that is not in the text must come from `options.read_file`.
[[nodiscard]] TiledMap parse_tiled_map(TextFile file, const TiledOptions& options = {});

/// The layers and the material that `add_to_world` gives to a map's parts.
struct TiledWorldOptions {
  int terrain_layer = kTerrainLayer;  ///< The world's layer for the solids.
  int sensor_layer = kSensorLayer;    ///< The world's layer for the sensors.
  Material material{};
};

/// Adds `map.parts` to the world, and returns their ids in the same order. If the map has sensors, it also
/// changes the rules of their layer, so that every layer passes through them.
///
/// Throws `Error`, and changes nothing, if the sensors would be on the same layer as the solids, or if the
/// world refuses a part.
std::vector<BodyId> add_to_world(World& world, const TiledMap& map, const TiledWorldOptions& options = {});

}  // namespace jostle::formats
