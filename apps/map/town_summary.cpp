#include "map/town_summary.hpp"

#include <jostle/core/error.hpp>

#include "map/json_text.hpp"

#include <fmt/format.h>

namespace jostle::cli {
namespace {

using formats::Town;

struct TownTotals {
  std::size_t polygons = 0;
  std::size_t lines = 0;
  std::size_t points = 0;
  double solid_area = 0;
};

TownTotals totals_of(const Town& town, const std::string& name) {
  TownTotals totals;
  for (const OutlineDef& outline : town.outlines) {
    ++(outline.closed ? totals.polygons : totals.lines);
    totals.points += outline.points.size();
  }
  try {
    totals.solid_area = formats::solid_area(town.outlines);
  } catch (const Error& error) {
    throw Error(name + ": " + error.what());
  }
  return totals;
}

// To about a centimetre, as OpenStreetMap has them.
std::string centre_of(const Town& town, const char* if_unknown) {
  if (!town.projection) return if_unknown;
  const formats::LonLat place = town.projection->to_lon_lat(town.bounds.center());
  return fmt::format("{:.7f}, {:.7f}", place.lon, place.lat);
}

}  // namespace

std::string summary_as_text(const Town& town, const std::string& name) {
  const TownTotals totals = totals_of(town, name);
  std::string text =
      fmt::format("map       GeoJSON, {} x {} m\n", town.bounds.size().x, town.bounds.size().y);
  text += fmt::format("centre    lon, lat: {}\n", centre_of(town, "not known"));
  text += fmt::format("read      features: {}\n", town.feature_count);
  text += fmt::format("of those  solid: {}, covering {:.1f} m²\n", town.solid_count, totals.solid_area);
  return text + fmt::format("made      outlines: {} (lines: {}), with {} points\n", town.outlines.size(),
                            totals.lines, totals.points);
}

std::string summary_as_json(const Town& town, const std::string& name) {
  const TownTotals totals = totals_of(town, name);
  return fmt::format(
      R"({{"bounds": [{}, {}, {}, {}], "center_lon_lat": {}, "features": {}, "solid": {}, "solid_area": {}, )"
      R"("outlines": {}, "lines": {}, "points": {}, "warnings": {}}})"
      "\n",
      town.bounds.min.x, town.bounds.min.y, town.bounds.max.x, town.bounds.max.y,
      town.projection ? '[' + centre_of(town, "") + ']' : "null", town.feature_count, town.solid_count,
      totals.solid_area, town.outlines.size(), totals.lines, totals.points,
      json_list(town.warnings, json_string));
}

}  // namespace jostle::cli
