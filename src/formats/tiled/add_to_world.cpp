#include <jostle/formats/tiled.hpp>

#include <jostle/world/world.hpp>

#include "core/check.hpp"
#include "world/addition_mark.hpp"

#include <algorithm>

namespace jostle::formats {
namespace {

BodyId add(World& world, const TileGridDef& def) { return world.add_tiles(def); }
BodyId add(World& world, const OutlineDef& def) { return world.add_outline(def); }
BodyId add(World& world, const BodyDef& def) { return world.add(def); }

bool is_sensor(const TiledPart& part) { return part.role == TiledRole::kSensor; }

BodyId add_part(World& world, const TiledPart& part, const TiledWorldOptions& options) {
  return std::visit(
      [&](auto def) {
        def.layer = is_sensor(part) ? options.sensor_layer : options.terrain_layer;
        def.material = options.material;
        return add(world, def);
      },
      part.definition);
}

void make_passable(World& world, int sensor_layer) {
  for (int layer = 0; layer < kLayerCount; ++layer) {
    Rule rule = world.rule(sensor_layer, layer);
    rule.solid = false;
    world.set_rule(sensor_layer, layer, rule);
  }
}

}  // namespace

std::vector<BodyId> add_to_world(World& world, const TiledMap& map, const TiledWorldOptions& options) {
  detail::check_range("terrain_layer", options.terrain_layer, 0, kLayerCount - 1);
  detail::check_range("sensor_layer", options.sensor_layer, 0, kLayerCount - 1);
  const bool has_sensors = std::any_of(map.parts.begin(), map.parts.end(), is_sensor);
  if (has_sensors && options.sensor_layer == options.terrain_layer) {
    detail::reject("sensor_layer", std::to_string(options.sensor_layer), "differ from terrain_layer");
  }
  std::vector<BodyId> ids;
  ids.reserve(map.parts.size());
  const detail::AdditionMark mark(world);
  try {
    for (const TiledPart& part : map.parts) ids.push_back(add_part(world, part, options));
  } catch (...) {
    mark.undo(ids);
    throw;
  }
  if (has_sensors) make_passable(world, options.sensor_layer);
  return ids;
}

}  // namespace jostle::formats
