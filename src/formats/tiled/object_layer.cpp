#include "formats/tiled/fault.hpp"
#include "formats/tiled/layers.hpp"

#include <utility>

namespace jostle::detail::tiled {
namespace {

/// The rectangle that a tile object is drawn into, from the object's position.
Affine tile_frame(const ObjectSpec& spec, Orientation orientation) {
  const Vec2 usual{orientation == Orientation::kIsometric ? 0.5 : 0, 1};
  return translation(-scaling(spec.figure.size)(spec.tile.tileset->alignment.value_or(usual)));
}

void inherit_from_tile(ObjectSpec& spec, Allowance& result) {
  const Tile& tile = *spec.tile.tile;
  result.spend(tile.type.size());
  if (spec.type.empty()) spec.type = tile.type;
  spec.properties.inherit(tile.properties, result);
}

void add_object(const Node& node, ObjectSpec spec, const Scope& scope, Draft& draft) {
  const auto warn = [&](const std::string& cause) {
    draft.ledger.warn(node.line, scope.label() + ": " + object_label(node) + ": " + cause);
  };
  const PieceMaker maker{scope.rule, draft.ledger.result, warn,
                         read_marks(spec.properties, node.line, draft.ledger)};
  if (spec.tile.tile != nullptr) inherit_from_tile(spec, draft.ledger.result);
  const Affine place = translation(scope.offset) * placement_of(spec, draft.projection.objects());
  formats::TiledObject object{.id = spec.id,
                              .name = std::move(spec.name),
                              .type = std::move(spec.type),
                              .kind = spec.figure.kind,
                              .map_layer = scope.index,
                              .position = place.offset,
                              .size = spec.figure.size,
                              .angle = to_radians(spec.degrees),
                              .visible = spec.visible && scope.visible,
                              .properties = std::move(spec.properties).flattened()};
  std::vector<Piece> pieces;
  if (const Tile* tile = spec.tile.tile) {
    const Orientation orientation = draft.projection.orientation();
    const Affine picture =
        place * tile_frame(spec, orientation) *
        picture_placement(spec.tile, spec.figure.size, orientation == Orientation::kHexagonal);
    const PlacedFigure whole{{.size = tile->size}, picture};
    object.points = corners_of(whole.figure, picture);
    pieces = maker.from_tile(*tile, picture, whole);
    object.gid = draft.tilesets.global_id(spec.tile);
  } else {
    object.points = corners_of(spec.figure, place);
    pieces = maker.from_figure(spec.figure, place, {});
  }
  const bool cannot_collide = object.kind == FigureKind::kPoint || object.kind == FigureKind::kText;
  if (cannot_collide && (maker.object.solid.value_or(false) || maker.object.sensor.value_or(false))) {
    warn("nothing collides with a point or a text; draw a shape instead");
  }
  object.role = role_of(pieces);
  object.bounds = bounds_of(object.points);
  draft.cover(object.bounds);
  draft.ledger.result.spend(sizeof(object) + object.points.size() * sizeof(Vec2));
  for (Piece& piece : pieces)
    draft.add_part({std::move(piece.def), piece.role, scope.index, object.gid}, object.id);
  tally(draft.map.layers[scope.index], object.role, 1);
  draft.map.objects.push_back(std::move(object));
}

}  // namespace

void read_object_layer(const Node& node, const Scope& scope, Draft& draft) {
  for (const Node* object : node.items("object", "objects")) {
    ObjectSpec spec = read_object(*object, draft.tilesets, draft.assets);
    within(object->line, object_label(*object), [&] { add_object(*object, std::move(spec), scope, draft); });
  }
}

}  // namespace jostle::detail::tiled
