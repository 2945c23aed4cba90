#pragma once

#include <jostle/formats/text_file.hpp>
#include <jostle/world/terrain.hpp>

namespace jostle::formats {

/// Reads a map of the Moving AI pathfinding benchmarks, with cells of 1 by 1. The file has the lines `type`,
/// `height`, `width` and `map`, and then the rows. In those, `.`, `G` and `S` are free, and `@`, `O`, `T` and
/// `W` are solid.
///
/// Throws `Error`, naming the line, if the map cannot be read, is malformed or has more than
/// `limits::kMaxTiles` cells.
[[nodiscard]] TileGridDef read_moving_ai_map(const std::filesystem::path& path);
/// The same for a map in memory: `parse_moving_ai_map({"name", bytes})`.
[[nodiscard]] TileGridDef parse_moving_ai_map(TextFile file);

}  // namespace jostle::formats
