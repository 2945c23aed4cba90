#pragma once

#include "formats/tiled/tileset.hpp"

namespace jostle::detail::tiled {

/// A part that does not know its layer yet.
struct Piece {
  Def def;
  TiledRole role = TiledRole::kSolid;
};

/// From a tile's picture to the screen, when it is drawn into a rectangle from the origin to `size`.
[[nodiscard]] Affine picture_placement(const TileUse& use, Vec2 size, bool is_hexagonal);

/// A figure in its place.
struct PlacedFigure {
  Figure figure;
  Affine place;
};

/// Turns the tiles and figures of one layer into collision geometry.
struct PieceMaker {
  const LayerRule& rule;
  Allowance& result;
  Warn warn;
  Marks object;  ///< Empty for a tile in a cell.

  [[nodiscard]] std::vector<Piece> from_figure(const Figure& figure, const Affine& place,
                                               const Marks& tile) const;
  /// The tile's collision shapes after `picture`, or `whole` if it has none.
  [[nodiscard]] std::vector<Piece> from_tile(const Tile& tile, const Affine& picture,
                                             const PlacedFigure& whole) const;
};

/// Solid if any piece is, and otherwise a sensor if any is.
[[nodiscard]] TiledRole role_of(const std::vector<Piece>& pieces);
/// The memory that a part with this definition takes.
[[nodiscard]] std::size_t bytes_of(const Def& def);

}  // namespace jostle::detail::tiled
