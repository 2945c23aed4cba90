#include "geometry/climb.hpp"

#include "geometry/nearest.hpp"

namespace jostle::detail {
namespace {

/// The sine within which two edges are parallel, as in a `Difference`.
constexpr double kParallelSine = 0x1p-50;
/// The cosine of 45°.
constexpr double kBluntCosine = 0.7071;

/// The corner after this one, or with a `kWay` of -1 the one before.
template <int kWay>
std::size_t beside(const Hull& hull, std::size_t corner) {
  if constexpr (kWay > 0) return corner + 1 < hull.points.size() ? corner + 1 : 0;
  return (corner > 0 ? corner : hull.points.size()) - 1;
}

template <int kWay>
std::size_t climb_corners(const Hull& hull, Vec2 along, std::size_t corner) {
  double reach = dot(hull.points[corner], along);
  for (;;) {
    const std::size_t next = beside<kWay>(hull, corner);
    const double further = dot(hull.points[next], along);
    if (further <= reach) return corner;
    corner = next;
    reach = further;
  }
}

/// An edge of the Minkowski difference, as a walk along it sees it.
struct Stride {
  Vec2 normal;
  Vec2 from_start;  ///< To the offset.
  Vec2 from_end;
  std::array<std::size_t, 2> end;  ///< The corners of the two hulls that make its end.

  [[nodiscard]] double height() const { return dot(normal, from_start); }
};

/// Makes the edges of the difference one at a time.
struct DifferenceWalk {
  const Hull& a;
  const Hull& b;
  Vec2 offset;

  [[nodiscard]] Vec2 from(std::array<std::size_t, 2> corners) const {
    return from_corner(a.points[corners[0]], b.points[corners[1]], offset);
  }

  /// Of the two hulls' next edges, the one that turns less comes first. Parallel ones become one.
  template <int kWay>
  [[nodiscard]] Stride stride_from(std::array<std::size_t, 2> corners, Vec2 from_start) const {
    const std::array next{beside<kWay>(a, corners[0]), beside<kWay>(b, corners[1])};
    const std::array edges = kWay > 0 ? corners : next;
    const Vec2 normal_b = b.normals.empty() ? Vec2{} : -b.normals[edges[1]];
    const Vec2 normal_a = a.normals.empty() ? normal_b : a.normals[edges[0]];
    const double order = kWay * cross(normal_a, normal_b);
    const std::array end{order >= -kParallelSine ? next[0] : corners[0],
                         order <= kParallelSine ? next[1] : corners[1]};
    return {order >= -kParallelSine ? normal_a : normal_b, from_start, from(end), end};
  }

  /// Walks on from `edge` while that gets nearer. `behind` is the normal of the edge before it.
  template <int kWay>
  [[nodiscard]] std::optional<Facing> climb(Stride edge, Vec2 behind) const {
    const double radius = a.radius + b.radius;
    for (std::size_t left = a.normals.size() + b.normals.size(); left > 0; --left) {
      const Stride next = stride_from<kWay>(edge.end, edge.from_end);
      const double past_end = kWay * cross(edge.normal, edge.from_end);
      if (past_end > 0 && kWay * cross(next.normal, next.from_start) <= 0)
        return at_corner(edge.from_end, edge.normal, next.normal);
      if (past_end <= 0 && next.height() <= edge.height()) {
        const double past_start = kWay * cross(edge.normal, edge.from_start);
        return Facing{{{edge.normal, height_above(edge.normal, edge.from_start, radius)},
                       kWay > 0 ? past_start : -past_end,
                       kWay > 0 ? -past_end : past_start},
                      std::min(dot(edge.normal, behind), dot(edge.normal, next.normal)) > kBluntCosine};
      }
      behind = edge.normal;
      edge = next;
    }
    return std::nullopt;
  }

  /// Rounding alone can put the offset between two edges that are in line, and then there is no corner.
  [[nodiscard]] std::optional<Facing> at_corner(Vec2 from_it, Vec2 normal, Vec2 other_normal) const {
    if (dot(from_it, normal + other_normal) <= 0) return std::nullopt;
    return Facing{{circle_separation(from_it, a.radius + b.radius)},
                  dot(normal, other_normal) > kBluntCosine};
  }
};

}  // namespace

std::size_t leading_corner(const Hull& hull, Vec2 along, std::size_t guess) {
  const std::size_t ahead = climb_corners<1>(hull, along, guess);
  return ahead != guess ? ahead : climb_corners<-1>(hull, along, guess);
}

std::optional<Facing> climb_to_nearest(const Hull& a, const Hull& b, Vec2 offset,
                                       std::array<std::size_t, 2> corners) {
  const DifferenceWalk walk{a, b, offset};
  const Vec2 from_start = walk.from(corners);
  const Stride ahead = walk.stride_from<1>(corners, from_start);
  const Stride back = walk.stride_from<-1>(corners, from_start);
  const bool is_ahead = cross(ahead.normal, from_start) > 0;
  const bool is_behind = cross(back.normal, from_start) < 0;
  if (!is_ahead && !is_behind) return walk.at_corner(from_start, ahead.normal, back.normal);
  if (is_ahead && (!is_behind || ahead.height() >= back.height())) return walk.climb<1>(ahead, back.normal);
  return walk.climb<-1>(back, ahead.normal);
}

}  // namespace jostle::detail
