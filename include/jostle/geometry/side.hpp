#pragma once

#include <jostle/core/vec2.hpp>

#include <cstdint>
#include <string_view>

namespace jostle {

/// A face of a shape. `kTop` faces the world's `up`, which is -y by default.
enum class Side : std::uint8_t { kTop, kBottom, kLeft, kRight };

/// The face of a shape that `normal` points out of. The normal's larger component decides, and a tie goes to
/// the top or the bottom.
///
/// `kTop` faces `up`. Of the two faces beside it, `kRight` is the one nearer +x, or nearer +y if `up` lies
/// along the x axis.
[[nodiscard]] constexpr Side side_of(Vec2 normal, Vec2 up = {0, -1}) {
  const bool turn_forward = up.y < 0 || (up.y == 0 && up.x > 0);
  const double upward = dot(normal, up);
  const double rightward = turn_forward ? cross(up, normal) : cross(normal, up);
  // In a crowd every side is as likely as another, so this is arithmetic and not branches.
  const auto sideways = static_cast<unsigned>(upward * upward < rightward * rightward);
  const auto right = static_cast<unsigned>(rightward > 0);
  const auto down = static_cast<unsigned>(upward <= 0);
  return static_cast<Side>(sideways * (2 + right) + (1 - sideways) * down);
}

/// The unit vector that points out of a side.
[[nodiscard]] inline Vec2 normal_of(Side side, Vec2 up = {0, -1}) {
  const Vec2 axis = side <= Side::kBottom ? normalized(up) : perpendicular(normalized(up));
  return side_of(axis, up) == side ? axis : Vec2{} - axis;
}

/// Top for bottom, left for right, and the reverse.
[[nodiscard]] constexpr Side opposite(Side side) {
  return static_cast<Side>(static_cast<unsigned>(side) ^ 1U);
}

/// "top", "bottom", "left" or "right".
[[nodiscard]] constexpr std::string_view to_string(Side side) {
  if (side == Side::kTop) return "top";
  if (side == Side::kBottom) return "bottom";
  return side == Side::kLeft ? "left" : "right";
}

}  // namespace jostle
