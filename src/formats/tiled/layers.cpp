#include "formats/tiled/layers.hpp"

#include "core/check.hpp"
#include "formats/strings.hpp"
#include "formats/tiled/fault.hpp"

#include <algorithm>
#include <utility>

namespace jostle::detail::tiled {
namespace {

using formats::TiledLayer;
using Names = std::vector<std::string>;

std::vector<const Node*> layers_in(const Node& parent) {
  if (parent.kind != Node::Kind::kElement) return parent.items("", "layers");
  std::vector<const Node*> layers;
  for (const Node& child : parent.children) {
    const std::string& tag = child.name;
    const bool is_layer = tag == "layer" || tag == "objectgroup" || tag == "imagelayer" || tag == "group";
    if (is_layer && !child.is_value()) layers.push_back(&child);
  }
  return layers;
}

TiledLayer::Kind kind_of(const Node& layer) {
  if (layer.kind != Node::Kind::kElement) {
    return static_cast<TiledLayer::Kind>(
        layer.choice("type", {"tilelayer", "objectgroup", "imagelayer", "group"}));
  }
  if (layer.name == "layer") return TiledLayer::Kind::kTiles;
  if (layer.name == "objectgroup") return TiledLayer::Kind::kObjects;
  return layer.name == "group" ? TiledLayer::Kind::kGroup : TiledLayer::Kind::kImage;
}

bool answers_to(const TiledLayer& layer, const std::string& name) {
  return name == layer.name || name == layer.path;
}

/// Lists the layer, and completes `scope`, which comes as its group's.
void enter(const Node& node, const Names& solid_layers, Scope& scope, Draft& draft) {
  draft.ledger.result.spend(2 * (sizeof(TiledLayer) + scope.path.size()));
  scope.index = draft.map.layers.size();
  scope.offset += node.vector("offsetx", "offsety");
  scope.visible = node.flag("visible", true) && scope.visible;
  PropertySet properties = read_properties(node, draft.ledger);
  LayerRule& rule = scope.rule;
  rule.marks = read_marks(properties, node.line, draft.ledger).over(rule.marks);
  TiledLayer layer{.name = node.text("name"),
                   .path = scope.path,
                   .kind = kind_of(node),
                   .visible = scope.visible,
                   .properties = std::move(properties).flattened()};
  rule.named_for_walls = rule.named_for_walls || is_named_for_walls(layer.name);
  for (const std::string& name : solid_layers)
    rule.chosen = rule.chosen.value_or(false) || answers_to(layer, name);
  draft.map.layers.push_back(std::move(layer));
}

void read_children(const Node& parent, const Scope& outer, const std::string& prefix,
                   const Names& solid_layers, Draft& draft) {
  for (const Node* node : layers_in(parent)) {
    Scope scope = outer;
    scope.path = prefix + node->text("name");
    within(node->line, scope.label(), [&] {
      enter(*node, solid_layers, scope, draft);
      if (kind_of(*node) == TiledLayer::Kind::kTiles) read_tile_layer(*node, scope, draft);
      if (kind_of(*node) == TiledLayer::Kind::kObjects) read_object_layer(*node, scope, draft);
    });
    if (kind_of(*node) == TiledLayer::Kind::kGroup)
      read_children(*node, scope, scope.path + '/', solid_layers, draft);
  }
}

}  // namespace

void Draft::cover(const Aabb& box) {
  for (const Vec2 corner : {box.min, box.max}) check_vector("a corner", corner);
  bounds = merged(bounds.value_or(box), box);
}

void Draft::add_part(formats::TiledPart part, std::uint64_t tag) {
  ledger.result.spend(bytes_of(part.definition));
  cover(bounds_of(part.definition));
  std::visit(
      [&](auto& def) {
        def.tag = tag;
        def.layer = part.role == TiledRole::kSensor ? formats::kSensorLayer : kTerrainLayer;
      },
      part.definition);
  map.parts.push_back(std::move(part));
}

std::string Scope::label() const {
  // A long path is cut short, and then the layer's own name says more than its groups' do.
  const std::string whole = in_quotes(path);
  return "layer " + (whole.size() == path.size() + 2 ? whole : in_quotes(path.substr(path.rfind('/') + 1)));
}

void tally(TiledLayer& layer, TiledRole role, std::size_t count) {
  layer.count += count;
  if (role == TiledRole::kSolid) layer.solid_count += count;
  if (role == TiledRole::kSensor) layer.sensor_count += count;
}

void read_layers(const Node& map, const Names& solid_layers, Draft& draft) {
  read_children(map, {}, "", solid_layers, draft);
  const std::vector<TiledLayer>& layers = draft.map.layers;
  for (const std::string& name : solid_layers) {
    if (std::none_of(layers.begin(), layers.end(),
                     [&](const TiledLayer& layer) { return answers_to(layer, name); })) {
      throw Error("there is no layer " + in_quotes(name) + " to make solid; " + list_layers(draft.map));
    }
  }
}

std::string list_layers(const formats::TiledMap& map) {
  constexpr std::size_t kMostListed = 50;
  if (map.layers.empty()) return "it has no layers";
  std::string list = "its layers are ";
  for (std::size_t i = 0; i < std::min(map.layers.size(), kMostListed); ++i) {
    list += (i > 0 ? ", " : "") + in_quotes(map.layers[i].name);
  }
  if (map.layers.size() > kMostListed)
    list += " and " + std::to_string(map.layers.size() - kMostListed) + " more";
  return list;
}

}  // namespace jostle::detail::tiled
