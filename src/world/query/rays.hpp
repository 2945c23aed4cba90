#pragma once

#include "world/query/search.hpp"

namespace jostle::detail {

/// A ray among a world's obstacles. It is a view.
///
/// A ray that grazes an obstacle hits it, so that none slips through a seam. But one that starts on a surface
/// and runs along it must miss that surface, and every piece that continues it. So a graze is dropped if the
/// ray starts with a surface on that side of it, and none on the other.
struct WorldRay {
  const WorldView& world;
  const QueryFilter& filter;
  Vec2 origin;  ///< In the world. Obstacles and hits are measured from here.
  Vec2 start;   ///< From `origin`.
  Vec2 displacement;

  [[nodiscard]] std::optional<Hit> hit_on(const Obstacle& obstacle) const;
  /// The point of a hit, placed well enough for a later ray to start from it. A ray from far away rounds the
  /// point off the surface, and a line has two sides, of which the point must show the one that was hit.
  [[nodiscard]] Vec2 point_in_world(const Hit& hit, const Obstacle& obstacle) const;
};

}  // namespace jostle::detail
