#include "zombies/map_copy.hpp"

#include <jostle/formats/geojson.hpp>

#include <fmt/format.h>

#include <filesystem>

namespace jostle::cli {
namespace {

std::string map_text(const TileGridDef& city) {
  std::string text = fmt::format("type octile\nheight {}\nwidth {}\nmap\n", city.rows, city.columns);
  std::size_t cell = 0;
  for (int row = 0; row < city.rows; ++row) {
    for (int column = 0; column < city.columns; ++column)
      text += !city.solid.empty() && city.solid[cell++] != 0 ? '@' : '.';
    text += '\n';
  }
  return text;
}

MapCopy copy_walls(const TileGridDef& city, const formats::Town* town) {
  return town != nullptr ? MapCopy{kTownFile, formats::to_geojson(*town)} : MapCopy{kMapFile, map_text(city)};
}

}  // namespace

MapCopy copy_of(const outbreak::LoadedMap& map) {
  return copy_walls(map.grid, map.town ? &*map.town : nullptr);
}

MapCopy copy_of_map(const outbreak::Simulation& simulation) {
  return copy_walls(simulation.city(), simulation.town());
}

outbreak::Scenario with_copied_map(outbreak::Scenario scenario, const std::string& copy_name) {
  if (!outbreak::has_map_file(scenario)) return scenario;
  if (scenario.name.empty()) scenario.name = std::filesystem::path(scenario.map).filename().string();
  scenario.map = copy_name;
  return scenario;
}

}  // namespace jostle::cli
