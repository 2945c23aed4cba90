#pragma once

#include "core/division.hpp"
#include "geometry/hull.hpp"
#include "geometry/upright_boxes.hpp"

#include <cmath>
#include <cstddef>
#include <optional>

// Tests on hulls of many corners that read only the corners near the answer. They start from a guess and
// climb, so a round hull of 64 corners costs little more than one of 8.

namespace jostle::detail {

/// About which corner reaches furthest in a direction, supposing that the edges turn evenly.
[[nodiscard]] inline std::size_t guess_leading_corner(const Hull& hull, Vec2 along) {
  if (hull.normals.empty()) return 0;
  const double cosine = dot(hull.normals[0], along);
  const double sine = cross(hull.normals[0], along);
  // This is within 5° of the angle from the first normal, in turns, and needs no trigonometry.
  const double size = std::abs(cosine) + std::abs(sine) + kTinyDivisor;
  const double turns = 0.5 - std::copysign(0.25 + 0.25 * cosine / size, sine);
  const auto corner =
      static_cast<std::size_t>(static_cast<int>(turns * static_cast<int>(hull.points.size()))) + 1;
  return corner < hull.points.size() ? corner : 0;
}

/// A corner that reaches furthest in a direction. Any `guess` gives a right answer, and a good one a quick
/// one.
[[nodiscard]] std::size_t leading_corner(const Hull& hull, Vec2 along, std::size_t guess);

/// Where two hulls face each other. If that is corner to corner, there is no room before or after.
struct Facing : FacingEdge {
  bool is_blunt = false;  ///< The edges on both sides turn away by less than 45°.
};

/// The `separation` of hulls that are apart. For those that overlap it gives a way out, which is the shortest
/// if it is short beside their widths. `corners` lead along the offset in `a`, and against it in `b`. One of
/// the hulls must have edges.
[[nodiscard]] std::optional<Facing> climb_to_nearest(const Hull& a, const Hull& b, Vec2 offset,
                                                     std::array<std::size_t, 2> corners);

/// A climb finds the edges of two hulls in order only if each turns by less than a half turn, which the ends
/// of a capsule do not.
[[nodiscard]] inline bool can_climb(const Hull& a, const Hull& b) {
  return a.points.size() != 2 && b.points.size() != 2;
}

/// `climb_to_nearest`, given what `guess_leading_corner` said of each hull. There is none if the offset is
/// zero.
[[nodiscard]] inline std::optional<Facing> climb_from_guesses(const Hull& a, const Hull& b, Vec2 offset,
                                                              std::array<std::size_t, 2> guesses) {
  if (offset == Vec2{}) return std::nullopt;
  return climb_to_nearest(a, b, offset,
                          {leading_corner(a, offset, guesses[0]), leading_corner(b, -offset, guesses[1])});
}

}  // namespace jostle::detail
