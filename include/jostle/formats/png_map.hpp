#pragma once

#include <jostle/world/terrain.hpp>

#include <filesystem>

namespace jostle {

/// Reads a PNG picture as a map with a cell of 1 by 1 for each pixel. Pixels darker than middle grey are
/// solid; transparent ones are seen against white. Throws `Error` if the file cannot be read, is damaged, or
/// has more than `limits::kMaxTiles` pixels.
[[nodiscard]] TileGridDef read_png_map(const std::filesystem::path& path);

}  // namespace jostle
