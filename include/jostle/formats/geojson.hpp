#pragma once

#include <jostle/formats/text_file.hpp>
#include <jostle/formats/town.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace jostle::formats {

/// How a GeoJSON file is read.
struct GeoJsonOptions {
  /// The properties that make a feature a wall, each given as "key" or "key=value". They can choose lines as
  /// well as polygons.
  ///
  /// If the list is empty, the walls are the buildings. In a file with no buildings, they are all the
  /// polygons.
  std::vector<std::string> solid{};
  /// Metres per unit, for a file whose coordinate system is not known. For feet, it is 0.3048.
  double unit = 1;
};

/// Reads the walls of a town from a GeoJSON file. The file may hold a feature collection, a feature, a
/// geometry, or a sequence of them.
///
/// Throws `Error` if the file is missing, malformed or past a limit, if it has no walls, or if an entry of
/// `options.solid` matches nothing. The message names the file, line, feature and cause.
[[nodiscard]] Town read_geojson(const std::filesystem::path& path, const GeoJsonOptions& options = {});

/// The same for a file in memory: `parse_geojson({"town", bytes})`.
[[nodiscard]] Town parse_geojson(TextFile file, const GeoJsonOptions& options = {});

/// Whether a file looks like GeoJSON, by its name or else by how its text starts.
[[nodiscard]] bool is_geojson_file(const std::filesystem::path& path);

/// The town as the text of a GeoJSON file, in the town's own metres. Reading that gives the same points,
/// bounds and projection, bit for bit, with any options.
[[nodiscard]] std::string to_geojson(const Town& town);

}  // namespace jostle::formats
