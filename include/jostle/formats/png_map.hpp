#pragma once

#include <jostle/world/terrain.hpp>

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>

namespace jostle::formats {

/// Reads a PNG picture as a map with a cell of 1 by 1 for each pixel. Pixels darker than middle grey are
/// solid; transparent ones are seen against white. Throws `Error` if the file cannot be read, is damaged, or
/// has more than `limits::kMaxTiles` pixels.
[[nodiscard]] TileGridDef read_png_map(const std::filesystem::path& path);
/// The same for a picture in memory. `name` is what error messages call it.
[[nodiscard]] TileGridDef parse_png_map(const std::string& name, std::span<const std::byte> bytes);

}  // namespace jostle::formats
