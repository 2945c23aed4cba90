#pragma once

#include <jostle/formats/text_file.hpp>
#include <jostle/formats/town.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace jostle::formats {

/// How a GeoJSON file is read.
struct GeoJsonOptions {
  /// The features that are walls, lines included: those with any of these properties, each given as "key" or
  /// as "key=value". If there are none, the walls are the buildings, or else all polygons.
  std::vector<std::string> solid{};
  /// The metres in one unit of a file whose coordinate system is not known, such as 0.3048 for feet.
  double unit = 1;
};

/// Reads a feature collection, a feature or a geometry, or a sequence of them. Throws `Error`, naming the
/// file, line, feature and cause, if it is missing, malformed or past a limit, if it has no walls, or if one
/// of `options.solid` chooses nothing.
[[nodiscard]] Town read_geojson(const std::filesystem::path& path, const GeoJsonOptions& options = {});

/// The same for a file in memory: `parse_geojson({"town", bytes})`.
[[nodiscard]] Town parse_geojson(TextFile file, const GeoJsonOptions& options = {});

/// Whether a file is meant for `read_geojson`, going by its name or else by how it starts.
[[nodiscard]] bool is_geojson_file(const std::filesystem::path& path);

/// A file in the town's own metres, from which the same points, bounds and projection are read back, bit for
/// bit and whatever the options.
[[nodiscard]] std::string to_geojson(const Town& town);

}  // namespace jostle::formats
