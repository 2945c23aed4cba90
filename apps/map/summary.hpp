#pragma once

#include <jostle/formats/tiled_map.hpp>

#include <string>

// What was read from a map, and what is solid.

namespace jostle::cli {

[[nodiscard]] std::string summary_as_text(const formats::TiledMap& map);
[[nodiscard]] std::string summary_as_json(const formats::TiledMap& map);

}  // namespace jostle::cli
