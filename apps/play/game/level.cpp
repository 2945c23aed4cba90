#include "play/game/level.hpp"

#include <jostle/core/error.hpp>
#include <jostle/formats/tiled.hpp>

#include "play/game/built_in_level.hpp"
#include "play/game/free_spot.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

namespace jostle::cli {
namespace {

using formats::TiledMap;
using formats::TiledObject;
using formats::TiledRole;
using Kind = Prop::Kind;

// The start comes last, because an "enemy spawn" is an enemy.
constexpr std::pair<std::string_view, Kind> kWords[] = {{"coin", Kind::kCoin},
                                                        {"crate", Kind::kCrate},
                                                        {"enem", Kind::kEnemy},
                                                        {"spike", Kind::kSpikes},
                                                        {"hazard", Kind::kSpikes},
                                                        {"checkpoint", Kind::kCheckpoint},
                                                        {"exit", Kind::kExit},
                                                        {"goal", Kind::kExit},
                                                        {"platform", Kind::kPlatform},
                                                        {"seesaw", Kind::kSeesaw},
                                                        {"rope bridge", Kind::kRopeBridge},
                                                        {"player", Kind::kStart},
                                                        {"hero", Kind::kStart},
                                                        {"spawn", Kind::kStart},
                                                        {"start", Kind::kStart}};

std::optional<Kind> kind_named(std::string name) {
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  for (const auto& [word, kind] : kWords) {
    if (name.find(word) != std::string::npos) return kind;
  }
  return std::nullopt;
}

std::optional<Kind> kind_of(const TiledObject& object, const TiledMap& map) {
  if (object.role == TiledRole::kSolid || object.kind == TiledObject::Kind::kText) return std::nullopt;
  for (const std::string& name : {object.type, object.name, map.layers[object.map_layer].name}) {
    if (const std::optional<Kind> kind = kind_named(name)) return kind;
  }
  return std::nullopt;
}

// A point, or a line, marks where something of one tile stands.
Prop make_prop(Kind kind, const TiledObject& object, double tile) {
  const Vec2 drawn = object.bounds.size();
  const Vec2 size{drawn.x > 0 ? drawn.x : tile, drawn.y > 0 ? drawn.y : tile};
  Prop prop{kind, box_on(foot_of(object.bounds), size)};
  if (kind == Kind::kPlatform) prop.travel = {object.properties.number("dx"), object.properties.number("dy")};
  return prop;
}

// A prop brings its own body, so the map's sensor for it goes.
void take_props(Level& level, const std::string& name) {
  std::set<std::uint64_t> taken;
  for (const TiledObject& object : level.map.objects) {
    const std::optional<Kind> kind = kind_of(object, level.map);
    if (!kind) continue;
    try {
      level.props.push_back(make_prop(*kind, object, level.tile));
    } catch (const Error& error) {
      throw Error(name + ": object " + std::to_string(object.id) + ": " + error.what());
    }
    if (object.id != 0) taken.insert(object.id);
  }
  std::erase_if(level.map.parts, [&](const formats::TiledPart& part) {
    return part.role == TiledRole::kSensor &&
           taken.contains(std::visit([](const auto& def) { return def.tag; }, part.definition));
  });
}

std::optional<Vec2> find_start(const Level& level) {
  const auto start = std::ranges::find(level.props, Kind::kStart, &Prop::kind);
  const auto platform = std::ranges::find(level.props, Kind::kPlatform, &Prop::kind);
  const bool has_solids =
      std::ranges::count(level.map.parts, TiledRole::kSolid, &formats::TiledPart::role) > 0;
  if (start != level.props.end() && (has_solids || platform != level.props.end())) return foot_of(start->box);
  if (const std::optional<Vec2> spot = find_free_spot(level)) return spot;
  if (platform != level.props.end()) return Vec2{platform->box.center().x, platform->box.min.y};
  return std::nullopt;
}

std::string advise_on_layers(const TiledMap& map) {
  std::string names;
  for (const formats::TiledLayer& layer : map.layers) {
    if (layer.count > 0) names += (names.empty() ? "'" : ", '") + layer.path + "'";
  }
  return names.empty() ? "it has no tiles or objects" : "name its solid layers with --solid: it has " + names;
}

}  // namespace

int Level::count(Kind kind) const { return static_cast<int>(std::ranges::count(props, kind, &Prop::kind)); }

Level make_level(TiledMap map, const std::string& name) {
  Level level{std::move(map)};
  level.tile = std::min(level.map.cell_size.x, level.map.cell_size.y);
  take_props(level, name);
  const std::optional<Vec2> start = find_start(level);
  if (!start) throw Error(name + ": there is nothing to stand on; " + advise_on_layers(level.map));
  level.start = *start;
  return level;
}

Level built_in_level() {
  const std::string name = "the built-in level";
  return make_level(formats::parse_tiled_map({name, std::string(kBuiltInLevel)}), name);
}

Level last_room() {
  Level room{.start = {10, 9}};
  room.map.bounds = {{0, 0}, {20, 12}};
  room.map.parts.push_back({OutlineDef{.points = {{0, 0},
                                                  {1, 0},
                                                  {1, 8},
                                                  {4, 11},
                                                  {8, 11},
                                                  {8, 9},
                                                  {12, 9},
                                                  {12, 11},
                                                  {16, 11},
                                                  {19, 8},
                                                  {19, 0},
                                                  {20, 0},
                                                  {20, 12},
                                                  {0, 12}}}});
  return room;
}

}  // namespace jostle::cli
