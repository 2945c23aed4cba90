#include "formats/geojson/copy.hpp"

#include <jostle/formats/geojson.hpp>

#include "core/check.hpp"

#include <algorithm>
#include <array>

namespace jostle::detail::geojson {
namespace {

constexpr const char* kFrameKey = "jostle_town";

std::array<double, 4> four_numbers(const Json& frame, const char* name) {
  const Json& list = member(frame, name);
  const auto is_sound = [](const Json& value) {
    return value.is_number() && is_coordinate(value.get<double>());
  };
  if (!list.is_array() || list.size() != 4 || !std::all_of(list.begin(), list.end(), is_sound))
    throw Error(std::string(kFrameKey) + '.' + name + " must be four numbers");
  return list.get<std::array<double, 4>>();
}

Json frame_as_json(const formats::Town& town) {
  Json frame{{"bounds", {town.bounds.min.x, town.bounds.min.y, town.bounds.max.x, town.bounds.max.y}}};
  if (const auto& projection = town.projection)
    frame["projection"] = {projection->meridian, projection->scale, projection->corner.x,
                           projection->corner.y};
  return frame;
}

std::string outline_as_feature(const OutlineDef& outline) {
  Json points = Json::array();
  for (const Vec2 point : outline.points) points.push_back({point.x, -point.y});
  if (outline.closed && !points.empty()) points.push_back(Json(points.front()));
  const std::string geometry = outline.closed ? R"("Polygon","coordinates":[)" + points.dump() + ']'
                                              : R"("LineString","coordinates":)" + points.dump();
  return R"({"type":"Feature","properties":{},"geometry":{"type":)" + geometry + "}}";
}

}  // namespace

bool is_copy(std::string_view text) {
  constexpr std::size_t kHead = 256;
  return text.substr(0, kHead).find('"' + std::string(kFrameKey) + "\":") != std::string_view::npos;
}

formats::Town frame_of_copy(const Json& document) {
  const Json& frame = member(document, kFrameKey);
  const auto [left, top, right, bottom] = four_numbers(frame, "bounds");
  formats::Town town{.bounds = {{left, top}, {right, bottom}}};
  check_domain("bounds", town.bounds);
  if (member(frame, "projection").is_null()) return town;
  const auto [meridian, scale, east, north] = four_numbers(frame, "projection");
  if (scale <= 0) reject("the projection's scale", to_text(scale), "be positive");
  town.projection = {meridian, scale, {east, north}};
  return town;
}

}  // namespace jostle::detail::geojson

namespace jostle::formats {

std::string to_geojson(const Town& town) {
  using namespace detail::geojson;
  std::string text = R"({"type":"FeatureCollection",")" + std::string(kFrameKey) +
                     "\":" + frame_as_json(town).dump() + R"(,"features":[)";
  for (const OutlineDef& outline : town.outlines)
    text.append(&outline == town.outlines.data() ? "\n" : ",\n").append(outline_as_feature(outline));
  return text += "\n]}\n";
}

}  // namespace jostle::formats
