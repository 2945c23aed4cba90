#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/world/terrain.hpp>

#include "geometry/parts.hpp"
#include "world/bodies/body_store.hpp"
#include "world/terrain/tile_grid.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace jostle::detail {

/// One convex piece of static geometry, in coordinates from the origin of the region that found it. It is
/// valid until the world is next written.
struct Obstacle {
  enum class Kind : std::uint8_t { kBox, kSegment, kCircle, kShape };

  const BodyTraits* owner = nullptr;  ///< The static body or the terrain.
  Kind kind = Kind::kBox;
  std::uint32_t part = 0;  ///< Tells the owner's pieces apart, so that they can be put in a repeatable order.
  Vec2 a;                  ///< A box's least corner, a segment's start, or a body's position.
  Vec2 b;                  ///< A box's greatest corner, or a segment's end.
  const ShapeHull* shape = nullptr;
  const TileGrid* grid = nullptr;
  TileRun run;

  /// Returns `use(hull, offset)`.
  template <class Use>
  [[nodiscard]] auto with_hull(const Use& use) const {
    if (kind == Kind::kBox) return use(BoxHull({a, b}).view(), Vec2{});
    if (kind == Kind::kSegment) return use(SegmentHull(a, b).view(), Vec2{});
    return use(kind == Kind::kCircle ? circle_hull(owner->radius) : shape->view(), a);
  }

  /// How far along a unit vector the obstacle begins.
  [[nodiscard]] double start_along(Vec2 normal) const {
    return with_hull(
        [&](const Hull& hull, Vec2 offset) { return dot(offset, normal) - extent(hull, -normal); });
  }

  /// How far rounding may have moved it, together with the noise of the origin that it is seen from.
  [[nodiscard]] double noise(double of_origin = 0) const {
    return of_origin + coordinate_noise(a) + coordinate_noise(b);
  }

  /// The separation from a hull whose origin is at `position`.
  [[nodiscard]] Separation separation_from(const Hull& hull, Vec2 position = {}) const {
    return with_hull([&](const Hull& own, Vec2 offset) { return separation(hull, own, offset - position); });
  }

  [[nodiscard]] Separation separation_from(const Parts& parts, Vec2 position = {}) const {
    return with_hull([&](const Hull& own, Vec2 offset) { return separation(parts, own, offset - position); });
  }

  /// Its place among the parts of a compound, or else 0.
  [[nodiscard]] int compound_part() const { return kind == Kind::kShape ? static_cast<int>(part) : 0; }

  /// The tile nearest to `point`, which is in the obstacle's coordinates.
  [[nodiscard]] std::optional<Cell> cell_at(Vec2 point) const {
    if (grid == nullptr) return std::nullopt;
    const double last = run.last_column - run.first_column;
    return Cell{
        run.first_column + static_cast<int>(std::clamp((point.x - a.x) / grid->cell_size().x, 0.0, last)),
        run.row};
  }
};

/// One convex part of a body whose origin is at `offset`.
[[nodiscard]] inline Obstacle body_obstacle(const BodyStore& bodies, const BodyTraits& body, Vec2 offset,
                                            std::uint32_t part) {
  if (!body.is(flag::kShaped)) return {.owner = &body, .kind = Obstacle::Kind::kCircle, .a = offset};
  return {.owner = &body,
          .kind = Obstacle::Kind::kShape,
          .part = part,
          .a = offset,
          .shape = &bodies.details(body).geometry.parts.hulls()[part]};
}

/// Visits each part of a body as an obstacle. Of a compound, it leaves out those that lie outside `area`,
/// which is in the same coordinates as `offset`.
template <class Visit>
void for_each_part(const BodyStore& bodies, const BodyTraits& body, Vec2 offset, const Aabb& area,
                   const Visit& visit) {
  if (!body.is(flag::kCompound)) return visit(body_obstacle(bodies, body, offset, 0));
  const Parts parts = bodies.parts(body);
  for (std::uint32_t part = 0; part < parts.size(); ++part) {
    const Aabb box = expanded(translated(bounds(parts[part]), offset),
                              coordinate_noise(offset) + kNoiseShare * body.radius);
    if (touches(box, area)) visit(body_obstacle(bodies, body, offset, part));
  }
}

}  // namespace jostle::detail
