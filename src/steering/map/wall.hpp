#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

// The navigation map measures in *cells*, which are between one and four radii of its bodies wide.

namespace jostle::detail {

/// No body on a map is wider than this in radius, so greater clearances are not told apart.
inline constexpr double kAmpleClearance = 1;

/// A line that bounds something solid, with a rounded skin. It measures from the corner of its block.
struct WallLine {
  float ax = 0;
  float ay = 0;
  float bx = 0;
  float by = 0;
  float skin = 0;

  [[nodiscard]] Vec2 a() const { return {ax, ay}; }
  [[nodiscard]] Vec2 b() const { return {bx, by}; }
  friend auto operator<=>(const WallLine&, const WallLine&) = default;
};

[[nodiscard]] inline Vec2 nearest_on_segment(Vec2 a, Vec2 b, Vec2 point) {
  const Vec2 along = b - a;
  const double reach = dot(point - a, along);
  if (reach <= 0) return a;
  return reach >= length_squared(along) ? b : a + along * (reach / length_squared(along));
}

/// The shares of a line at which it enters and leaves a box. The first is the greater if it misses.
[[nodiscard]] std::array<double, 2> shares_within(const Aabb& box, Vec2 from, Vec2 to);

/// How near a point or a line comes to the walls, and where.
struct Nearness {
  double clearance = kAmpleClearance;
  Vec2 on_way;
  Vec2 on_wall;  ///< On its line, under the skin.

  /// Takes the pair of points if they are nearer.
  void consider(Vec2 way, Vec2 wall, double skin) {
    const double reach = clearance + skin;
    const double square = length_squared(way - wall);
    if (reach > 0 && square < reach * reach) *this = {std::sqrt(square) - skin, way, wall};
  }
};

[[nodiscard]] Nearness nearness_of_point(std::span<const WallLine> walls, Vec2 point);
/// It reports only what is nearer than `within`.
[[nodiscard]] Nearness nearness_of_line(std::span<const WallLine> walls, Vec2 from, Vec2 to,
                                        double within = kAmpleClearance);
/// Half the gap between the nearest walls on either side of a line that passes between them, or else
/// infinity. No way through there has more clearance.
[[nodiscard]] double half_of_gap(std::span<const WallLine> near, Vec2 from, Vec2 to);
/// Moves a point straight away from its nearest wall, by at most `reach` along each axis, until it has ample
/// clearance or another wall is as near. In a narrow passage that is the middle.
[[nodiscard]] Vec2 moved_clear(std::span<const WallLine> walls, Vec2 point, double reach);

}  // namespace jostle::detail
