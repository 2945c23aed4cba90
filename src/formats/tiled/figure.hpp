#pragma once

#include <jostle/formats/tiled_map.hpp>
#include <jostle/geometry/side.hpp>

#include "formats/tiled/affine.hpp"
#include "formats/tiled/ledger.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace jostle::detail::tiled {

using Def = formats::TiledPart::Def;
using FigureKind = formats::TiledObject::Kind;

/// A shape as it was drawn, before it is put in place.
struct Figure {
  FigureKind kind = FigureKind::kRectangle;
  Vec2 size;                 ///< It spans from the origin to here, unless it has points.
  std::vector<Vec2> points;  ///< Of a polygon or a polyline.
};

/// The capsule that fills a rectangle, about its centre.
[[nodiscard]] Capsule capsule_in(Vec2 size);
/// The figure's corners after `place`. Curves become short sides.
[[nodiscard]] std::vector<Vec2> corners_of(const Figure& figure, const Affine& place);
/// `points` must not be empty.
[[nodiscard]] Aabb bounds_of(std::span<const Vec2> points);
[[nodiscard]] Aabb bounds_of(const Def& def);

/// The static bodies or outlines that stand for the figure after `place`: none for a point or a text.
[[nodiscard]] std::vector<Def> to_defs(const Figure& figure, const Affine& place, std::optional<Side> one_way,
                                       Warn warn);

}  // namespace jostle::detail::tiled
