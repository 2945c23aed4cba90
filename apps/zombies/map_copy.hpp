#pragma once

#include <jostle/outbreak/city.hpp>
#include <jostle/outbreak/simulation.hpp>

#include <string>

// A copy of the map file lets a folder's scenario repeat wherever the folder goes.

namespace jostle::cli {

inline constexpr const char* kMapFile = "city.map";
inline constexpr const char* kTownFile = "city.geojson";

/// The walls alone: tiles in the Moving AI format, or a town as GeoJSON in its own metres.
struct MapCopy {
  std::string name;
  std::string text;
};

[[nodiscard]] MapCopy copy_of(const outbreak::LoadedMap& map);
[[nodiscard]] MapCopy copy_of_map(const outbreak::Simulation& simulation);

/// `scenario` as a folder of results holds it: with the copy for any map file, after which it is then named.
[[nodiscard]] outbreak::Scenario with_copied_map(outbreak::Scenario scenario, const std::string& copy_name);

}  // namespace jostle::cli
