#pragma once

#include <jostle/formats/tiled_map.hpp>

#include <string>

namespace jostle::cli {

/// A PNG file of a map's solids, one-way platforms and sensors, with its other objects in outline.
[[nodiscard]] std::string plot_map(const formats::TiledMap& map);

}  // namespace jostle::cli
