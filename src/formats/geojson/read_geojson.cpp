#include <jostle/formats/geojson.hpp>

#include "core/check.hpp"
#include "formats/byte_source.hpp"
#include "formats/encoding.hpp"
#include "formats/file_bytes.hpp"
#include "formats/geojson/json_items.hpp"
#include "formats/geojson/repair.hpp"
#include "formats/geojson/to_metres.hpp"
#include "formats/strings.hpp"

#include <utility>

namespace jostle::detail::geojson {
namespace {

void add_line(Wall& wall, Flaws& flaws, std::vector<OutlineDef>& outlines) {
  Ring& points = wall.rings.front();
  drop_repeats(points);
  if (points.size() < 2) return flaws.note(Flaw::kFlat, wall.source);
  outlines.push_back({.points = std::move(points), .closed = false, .tag = wall.source.number});
}

void add_polygon(Wall& wall, Flaws& flaws, Effort& effort, std::vector<OutlineDef>& outlines) {
  RepairedPolygon polygon = repair_polygon(std::move(wall.rings), effort);
  if (polygon.had_flat_ring) flaws.note(Flaw::kFlat, wall.source);
  if (polygon.had_stray_hole) flaws.note(Flaw::kStrayHole, wall.source);
  if (polygon.is_beyond_repair) {
    flaws.note(Flaw::kBeyondRepair, wall.source);
  } else if (polygon.had_crossing) {
    flaws.note(Flaw::kCrossing, wall.source);
  }
  for (Ring& ring : polygon.outlines)
    outlines.push_back({.points = std::move(ring), .tag = wall.source.number});
}

void add_outlines(Walls& walls, const TextFile& file, formats::Town& town) {
  Effort effort;
  town.outlines.reserve(walls.all.size());
  for (Wall& wall : walls.all) {
    try {
      wall.is_line ? add_line(wall, walls.flaws, town.outlines)
                   : add_polygon(wall, walls.flaws, effort, town.outlines);
    } catch (const Error& error) {
      throw Error(wall.source.label(file) + error.what());
    }
  }
  std::uint64_t last_feature = 0;
  for (const OutlineDef& outline : town.outlines) {
    if (std::exchange(last_feature, outline.tag) != outline.tag) ++town.solid_count;
  }
}

formats::Town parse_town(const TextFile& file, const formats::GeoJsonOptions& options) {
  if (!(options.unit > 0 && is_coordinate(options.unit)))
    reject("unit", to_text(options.unit), "be a positive number of metres");
  Walls walls = read_walls(file, options.solid);
  formats::Town town = convert_to_metres(walls, file, options.unit);
  town.feature_count = walls.feature_count;
  add_outlines(walls, file, town);
  if (town.outlines.empty()) throw Error(file.name + ": has no walls: none of them has an area or a length");
  for (std::string& warning : walls.flaws.warnings(file)) town.warnings.push_back(std::move(warning));
  return town;
}

// Goes by the first key of the outermost object that only one of GeoJSON and Tiled has. The keys of
// GeoJSON's neighbours count too, since its reader can say what to do about those.
bool starts_like_geojson(std::string_view text) {
  std::optional<bool> verdict;
  const auto look = [&](int depth, Json::parse_event_t event, const Json& key) {
    if (verdict || depth != 1 || event != Json::parse_event_t::key) return true;
    for (const char* name : {"features", "geometry", "geometries", "coordinates", "elements", "arcs"}) {
      if (key == name) verdict = true;
    }
    for (const char* name : {"layers", "tilesets", "tilewidth", "orientation"}) {
      if (key == name) verdict = false;
    }
    return true;
  };
  text.remove_prefix(std::min(text.find_first_of("{<"), text.size()));
  const Json unused = Json::parse(text, look, /*allow_exceptions=*/false, /*ignore_comments=*/true);
  return verdict.value_or(false);
}

}  // namespace
}  // namespace jostle::detail::geojson

namespace jostle::formats {

Town read_geojson(const std::filesystem::path& path, const GeoJsonOptions& options) {
  return detail::geojson::parse_town(read_text_file(path, limits::kMaxTownBytes), options);
}

Town parse_geojson(TextFile file, const GeoJsonOptions& options) {
  detail::check_file_size(file.name, file.text.size(), limits::kMaxTownBytes);
  return detail::geojson::parse_town(decode_text(std::move(file.name), std::move(file.text)), options);
}

bool is_geojson_file(const std::filesystem::path& path) {
  constexpr std::size_t kStartBytes = 1 << 14;
  const std::filesystem::path lower = detail::lower_case(path.filename().string());
  const std::string name = (lower.extension() == ".gz" ? lower.stem() : lower).string();
  for (const char* ending : {".geojson", ".geojsonl", ".geojsons"}) {
    if (name.ends_with(ending)) return true;
  }
  // What is read from a pipe would be lost to the reader proper.
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return false;
  std::string start;
  try {
    detail::ByteSource(path).append(start, kStartBytes);
  } catch (const Error&) {
    return false;  // Whichever reader gets the file then says what is wrong with it.
  }
  return detail::geojson::starts_like_geojson(detail::to_utf8(std::move(start)));
}

}  // namespace jostle::formats
