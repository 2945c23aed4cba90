#pragma once

#include <cmath>

namespace jostle {

/// A point or a direction in the plane. y points down unless a world's `up` says otherwise. None of its
/// functions throws.
struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
constexpr Vec2 operator*(Vec2 v, double factor) { return {v.x * factor, v.y * factor}; }
constexpr Vec2 operator*(double factor, Vec2 v) { return v * factor; }
constexpr Vec2 operator/(Vec2 v, double divisor) { return {v.x / divisor, v.y / divisor}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
constexpr Vec2& operator*=(Vec2& v, double factor) { return v = v * factor; }

// The products below are separate statements, so that Clang cannot fuse them with the sum and change the
// bits.
/// The dot product.
[[nodiscard]] constexpr double dot(Vec2 a, Vec2 b) {
  const double first = a.x * b.x;
  const double second = a.y * b.y;
  return first + second;
}
/// The cross product. It is positive if `b` lies less than half a turn from `a`, turning from +x towards +y.
[[nodiscard]] constexpr double cross(Vec2 a, Vec2 b) {
  const double first = a.x * b.y;
  const double second = a.y * b.x;
  return first - second;
}
[[nodiscard]] constexpr double length_squared(Vec2 v) { return dot(v, v); }
[[nodiscard]] inline double length(Vec2 v) { return std::sqrt(dot(v, v)); }

/// `v` turned a quarter turn, from +x towards +y.
[[nodiscard]] constexpr Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }

/// `v` scaled to length 1. The zero vector stays zero.
[[nodiscard]] inline Vec2 normalized(Vec2 v) {
  const double size = length(v);
  return size > 0 ? v / size : Vec2{};
}

/// The unit vector at `angle` radians from +x towards +y. Unlike `std::cos` and `std::sin`, it gives the same
/// bits on every platform. For a multiple of a quarter turn, the result lies exactly on an axis.
[[nodiscard]] Vec2 direction(double angle);

/// `v` turned by `angle` radians, from +x towards +y. It is as exact and repeatable as `direction`.
[[nodiscard]] Vec2 rotated(Vec2 v, double angle);

}  // namespace jostle
