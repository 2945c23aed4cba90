#include "formats/tiled/tile_pieces.hpp"

#include <algorithm>
#include <utility>

namespace jostle::detail::tiled {
namespace {

void append(std::vector<Piece>& pieces, const PieceMaker& maker, Role role, const Figure& figure,
            const Affine& place) {
  maker.result.spend(1);  // Even shapes that come to nothing take time.
  if (role.kind == TiledRole::kData) return;
  maker.result.spend(figure.points.size());
  for (Def& def : to_defs(figure, place, role.one_way, maker.warn)) {
    maker.result.spend(sizeof(Piece));
    Piece& piece = pieces.emplace_back();  // GCC 12 warns, wrongly, if a temporary one is moved in.
    piece.def = std::move(def);
    piece.role = role.kind;
  }
}

}  // namespace

Affine picture_placement(const TileUse& use, Vec2 size, bool is_hexagonal) {
  const Vec2 picture = use.tile->size;
  Vec2 scale{size.x / picture.x, size.y / picture.y};
  if (use.tileset->keeps_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
  const auto has = [&](std::uint32_t bit) { return (use.flips & bit) != 0; };

  Vec2 center = size / 2 + scaling(scale)(use.tileset->offset);
  Affine turn = scaling({has(kFlipAcross) ? -1.0 : 1.0, has(kFlipUpright) ? -1.0 : 1.0});
  if (is_hexagonal) {
    turn = rotation((has(kFlipDiagonal) ? 60 : 0) + (has(kTurnHexagon) ? 120 : 0)) * turn;
  } else if (has(kFlipDiagonal)) {
    turn = turn * Affine{{0, 1}, {1, 0}};
    // Width and height change places, and the bottom left corner stays.
    center += Vec2{1, 1} * ((size.y - size.x) / 2);
  }
  return translation(center) * turn * scaling(scale) * translation(-picture / 2);
}

std::vector<Piece> PieceMaker::from_figure(const Figure& figure, const Affine& place,
                                           const Marks& tile) const {
  std::vector<Piece> pieces;
  append(pieces, *this, decide_role(rule, object, tile, false), figure, place);
  return pieces;
}

std::vector<Piece> PieceMaker::from_tile(const Tile& tile, const Affine& picture,
                                         const PlacedFigure& whole) const {
  if (tile.shapes.empty()) return from_figure(whole.figure, whole.place, tile.marks);
  std::vector<Piece> pieces;
  for (const CollisionShape& shape : tile.shapes) {
    append(pieces, *this, decide_role(rule, object, shape.marks.over(tile.marks), true), shape.figure,
           picture * shape.place);
  }
  return pieces;
}

TiledRole role_of(const std::vector<Piece>& pieces) {
  if (pieces.empty()) return TiledRole::kData;
  const auto is_solid = [](const Piece& piece) { return piece.role == TiledRole::kSolid; };
  return std::any_of(pieces.begin(), pieces.end(), is_solid) ? TiledRole::kSolid : TiledRole::kSensor;
}

std::size_t bytes_of(const Def& def) {
  std::size_t points = 0;
  if (const auto* outline = std::get_if<OutlineDef>(&def)) points = outline->points.size();
  if (const auto* body = std::get_if<BodyDef>(&def)) {
    if (const auto* polygon = body->shape.as<ConvexPolygon>()) points = polygon->points().size();
  }
  return 2 * sizeof(formats::TiledPart) + points * sizeof(Vec2);  // A growing list has room to spare.
}

}  // namespace jostle::detail::tiled
