#pragma once

#include <jostle/formats/tiled_map.hpp>
#include <jostle/formats/town.hpp>

#include <string>

namespace jostle::cli {

/// A PNG file of a map's solids, one-way platforms and sensors, with its other objects in outline.
/// Throws `Error`, which starts with `name`, if so many shapes overlap that drawing would take long.
[[nodiscard]] std::string plot_map(const formats::TiledMap& map, const std::string& name);
/// The same for the walls of a town.
[[nodiscard]] std::string plot_map(const formats::Town& town, const std::string& name);

}  // namespace jostle::cli
