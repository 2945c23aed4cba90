#include "formats/geojson/walls.hpp"

#include "formats/geojson/chooser.hpp"
#include "formats/geojson/copy.hpp"
#include "formats/geojson/geometry.hpp"
#include "formats/strings.hpp"

#include <set>
#include <utility>

namespace jostle::detail::geojson {
namespace {

// The GeoJSON of 2008 has a "crs" with a name, or in older files with a code.
std::string system_of(const Json& document) {
  const Json& crs = member(document, "crs");
  const Json& properties = member(crs, "properties");
  for (const Json* name : {&crs, &member(properties, "name"), &member(properties, "href")}) {
    if (name->is_string()) return name->get<std::string>();
  }
  const Json& code = member(properties, "code");
  if (code.is_null()) return "";
  return "EPSG:" + (code.is_string() ? code.get<std::string>() : code.dump());
}

// Returns whether the document is a collection, whose items have been read already.
bool check_is_geojson(const Json& document) {
  if (member(document, "elements").is_array())
    throw Error("this is the JSON of Overpass, and not GeoJSON; in Overpass Turbo, export it as GeoJSON");
  if (member(document, "type") == "Topology") throw Error("this is TopoJSON; save it as GeoJSON");
  for (const Json* items : {&document, &member(document, "features"), &member(document, "geometries")}) {
    if (!items->is_array()) continue;
    if (std::all_of(items->begin(), items->end(), [](const Json& item) { return item.is_null(); }))
      return true;
    throw Error("this is not GeoJSON: its features must be objects");
  }
  if (document.contains("geometry") || document.contains("coordinates")) return false;
  throw Error(R"(this is not GeoJSON: it has no list of "features", no "geometry" and no "coordinates")");
}

class WallReader {
 public:
  WallReader(const TextFile& file, const std::vector<std::string>& solid)
      : file_(file), is_copy_(is_copy(file.text)) {
    if (is_copy_) return;
    for (const std::string& spelling : solid) choices_.push_back({spelling, Chooser(spelling)});
  }

  Walls read() {
    parse_items(
        file_, [&](const Json& item, std::size_t offset) { read_feature(item, offset); },
        [&](const Json& document, std::size_t offset) { read_document(document, offset); });
    for (const Choice& choice : choices_) {
      if (choice.is_used) continue;
      throw Error(file_.name + ": no feature has " + in_quotes(choice.spelling) + list_of_keys());
    }
    if (walls_.all.empty()) reject_for_no_walls();
    return std::move(walls_);
  }

 private:
  struct Choice {
    std::string spelling;
    Chooser chooser;
    bool is_used = false;
  };

  void read_document(const Json& document, std::size_t offset) {
    try {
      if (walls_.system.empty()) walls_.system = system_of(document);
      if (is_copy_ && !walls_.copied) walls_.copied = frame_of_copy(document);
      if (check_is_geojson(document)) return;
    } catch (const Error& error) {
      throw Error(place_at(file_, offset) + error.what());
    }
    read_feature(document, offset);
  }

  // A bare geometry counts as a feature with no properties.
  void read_feature(const Json& feature, std::size_t offset) {
    const Source source{++walls_.feature_count, offset};
    const bool is_bare = feature.contains("coordinates") || feature.contains("geometries");
    const Json& geometry = is_bare ? feature : member(feature, "geometry");
    if (geometry.is_null()) {
      walls_.flaws.note(Flaw::kNoGeometry, source);
      flaws_of_all_.note(Flaw::kNoGeometry, source);
    }
    const std::optional<Purpose> purpose = purpose_of(member(feature, "properties"));
    if (!purpose) return;
    try {
      const std::size_t before = walls_.all.size();
      if (!geometry.is_null()) add_geometry(geometry, *purpose, source, walls_);
      count_points(before);
    } catch (const Error& error) {
      throw Error(source.label(file_) + error.what());
    }
  }

  // Until a building turns up, all polygons are kept in case none does.
  std::optional<Purpose> purpose_of(const Json& properties) {
    note_keys(properties);
    Purpose purpose{.is_building = building_.chooses(properties), .is_chosen = is_copy_};
    for (Choice& choice : choices_) {
      if (choice.chooser.chooses(properties)) choice.is_used = purpose.is_chosen = true;
    }
    if (purpose.is_chosen) return purpose;
    if (!choices_.empty() || (has_buildings_ && !purpose.is_building)) return std::nullopt;
    if (purpose.is_building && !std::exchange(has_buildings_, true)) {
      walls_.all.clear();
      walls_.flaws = flaws_of_all_;
      points_ = 0;
    }
    return purpose;
  }

  void count_points(std::size_t first_wall) {
    for (const Wall& wall : std::span(walls_.all).subspan(first_wall)) {
      for (const Ring& ring : wall.rings) points_ += ring.size();
    }
    if (points_ > limits::kMaxTownPoints)
      throw Error("the walls have more points than the limit of " + std::to_string(limits::kMaxTownPoints));
  }

  void note_keys(const Json& properties) {
    constexpr std::size_t kMostKeysToShow = 12;
    if (!properties.is_object()) return;
    for (auto one = properties.begin(); one != properties.end() && keys_.size() < kMostKeysToShow; ++one)
      keys_.insert(one.key());
  }

  [[nodiscard]] std::string list_of_keys() const {
    std::string list;
    for (const std::string& key : keys_)
      list.append(list.empty() ? "; its properties include " : ", ").append(in_quotes(key));
    return list;
  }

  [[noreturn]] void reject_for_no_walls() const {
    const std::string start = file_.name + ": has no walls: ";
    if (walls_.feature_count == 0) throw Error(start + "it holds no features");
    if (!choices_.empty()) throw Error(start + "none of the chosen features is a polygon or a line");
    if (has_buildings_)
      throw Error(start + "none of its buildings is a polygon; export their outlines, and not their centres");
    throw Error(start + "it holds no polygon, and lines must be chosen as solid by a property" +
                list_of_keys());
  }

  const TextFile& file_;
  bool is_copy_;
  std::vector<Choice> choices_;
  Chooser building_{"building"};
  bool has_buildings_ = false;
  Walls walls_;
  Flaws flaws_of_all_;  // Those that get a warning even in a feature that is no wall.
  std::size_t points_ = 0;
  std::set<std::string> keys_;
};

}  // namespace

Walls read_walls(const TextFile& file, const std::vector<std::string>& solid) {
  return WallReader(file, solid).read();
}

}  // namespace jostle::detail::geojson
