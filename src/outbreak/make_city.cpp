#include <jostle/outbreak/city.hpp>

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>
#include <jostle/formats/geojson.hpp>
#include <jostle/formats/moving_ai.hpp>
#include <jostle/formats/png_map.hpp>

#include "outbreak/city_generator.hpp"
#include "outbreak/settings.hpp"
#include "outbreak/spelling.hpp"
#include "outbreak/tiled_city.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace jostle::outbreak {
namespace {

// In cells. A side that is not given follows from the other, or else from the number of people.
Vec2 size_to_generate(const Scenario& scenario) {
  constexpr double kCellsPerPerson = 10;
  constexpr double kUsualFewestRows = 160;
  constexpr double kAspect = 1.5;
  const double people = static_cast<double>(scenario.humans) + static_cast<double>(scenario.zombies);
  Vec2 size = Vec2{scenario.width, scenario.height} / scenario.cell_size;
  if (size == Vec2{})
    size.y = std::max(kUsualFewestRows, std::floor(std::sqrt(kCellsPerPerson * people / kAspect)));
  if (size.x == 0) size.x = std::floor(size.y * kAspect);
  if (size.y == 0) size.y = std::floor(size.x / kAspect);
  return size;
}

TileGridDef open_field(const Scenario& scenario) {
  const Vec2 usual = size_to_generate(scenario) * scenario.cell_size;
  const Vec2 size{scenario.width > 0 ? scenario.width : usual.x,
                  scenario.height > 0 ? scenario.height : usual.y};
  return {.columns = 1, .rows = 1, .solid = {0}, .cell_size = size};
}

TileGridDef generate(const Scenario& scenario) {
  const Vec2 size = size_to_generate(scenario);
  const double columns = std::round(size.x);
  const double rows = std::round(size.y);
  const std::string claim =
      "the " + scenario.map + " would be " + spell(columns) + " x " + spell(rows) + " cells";
  if (columns * rows > static_cast<double>(limits::kMaxTiles)) {
    const char* cause = scenario.width == 0 && scenario.height == 0 ? "there are more people than fit: " : "";
    throw Error(cause + claim + ", but the limit is " + std::to_string(limits::kMaxTiles));
  }
  if (std::min(columns, rows) < limits::kMinGeneratedSide) {
    throw Error(claim + ", but its width and height must be at least " +
                std::to_string(limits::kMinGeneratedSide) + " cells");
  }
  const auto generator = scenario.map == "fort" ? generate_fort : generate_city;
  return generator(static_cast<int>(columns), static_cast<int>(rows), scenario.map_seed);
}

LoadedCity read_map(const Scenario& scenario) {
  const std::filesystem::path path = scenario.map;
  if (path.empty()) throw Error("map is empty, but must be city, fort, field or a file");
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".png") return {formats::read_png_map(path)};
  if (extension == ".tmx" || extension == ".tmj" || extension == ".json")
    return read_tiled_city(path, scenario.solid_layers);
  if (std::error_code error; extension.empty() && !std::filesystem::exists(path, error)) {
    throw Error(path.string() + ": is neither a file nor a map to generate (city, fort, field)");
  }
  return {formats::read_moving_ai_map(path)};
}

bool has_town(const Scenario& scenario) {
  return has_map_file(scenario) && formats::is_geojson_file(scenario.map);
}

}  // namespace

bool has_map_file(const Scenario& scenario) {
  return scenario.map != "city" && scenario.map != "fort" && scenario.map != "field";
}

LoadedCity load_city(const Scenario& scenario) {
  check_scenario(scenario);
  if (has_town(scenario))
    throw Error(scenario.map + ": is a town, which has no tiles; read it with load_map");
  if (scenario.map == "field") return {open_field(scenario)};
  LoadedCity city = has_map_file(scenario) ? read_map(scenario) : LoadedCity{generate(scenario)};
  city.grid.cell_size = {scenario.cell_size, scenario.cell_size};
  return city;
}

LoadedMap load_map(const Scenario& scenario) {
  check_scenario(scenario);
  if (!has_town(scenario)) {
    auto [grid, warnings] = load_city(scenario);
    return {.grid = std::move(grid), .warnings = std::move(warnings)};
  }
  formats::Town town = formats::read_geojson(scenario.map, {scenario.solid_layers, scenario.cell_size});
  std::vector<std::string> warnings = town.warnings;
  return {.town = std::move(town), .warnings = std::move(warnings)};
}

TileGridDef make_city(const Scenario& scenario) { return load_city(scenario).grid; }

}  // namespace jostle::outbreak
