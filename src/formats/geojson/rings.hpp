#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>
#include <jostle/core/vec2.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

// What the repair of polygons and the measuring of their area share. A point is inside a ring if a ray from
// it crosses the ring an odd number of times, as it is for an outline in a world.

namespace jostle::detail::geojson {

/// Its last point is joined to its first.
using Ring = std::vector<Vec2>;

struct Edge {
  Vec2 from;
  Vec2 to;

  /// Whether it passes the height `y`. Of two edges that meet at that height and go on, just one does.
  [[nodiscard]] bool spans(double y) const { return (from.y > y) != (to.y > y); }
  [[nodiscard]] double x_at(double y) const {
    return from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
  }
};

[[nodiscard]] inline Edge edge_of(const Ring& ring, std::size_t i) {
  return {ring[i], ring[i + 1 < ring.size() ? i + 1 : 0]};
}

/// Where each passes from one side of the other to its other side, if they do.
[[nodiscard]] inline std::optional<Vec2> crossing_of(const Edge& a, const Edge& b) {
  const auto side = [](const Edge& edge, Vec2 point) {
    return cross(edge.to - edge.from, point - edge.from);
  };
  const double before = side(b, a.from);
  const double after = side(b, a.to);
  if (before * after >= 0 || side(a, b.from) * side(a, b.to) >= 0) return std::nullopt;
  return a.from + (a.to - a.from) * (before / (before - after));
}

/// There must be a point.
[[nodiscard]] inline Aabb box_around(std::span<const Vec2> points) {
  Aabb box{points.front(), points.front()};
  for (const Vec2 point : points) box = merged(box, {point, point});
  return box;
}

/// Counts the work that can grow faster than the file does, so that no file takes long.
class Effort {
 public:
  /// Throws `Error` once the total is past the limit.
  void spend(std::uint64_t tests) {
    spent_ += tests;
    if (spent_ <= limits::kMaxTownEffort) return;
    throw Error("the walls are too tangled: they need more than the limit of " +
                std::to_string(limits::kMaxTownEffort) + " tests of their sides");
  }

 private:
  std::uint64_t spent_ = 0;
};

}  // namespace jostle::detail::geojson
