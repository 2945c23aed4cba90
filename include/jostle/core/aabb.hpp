#pragma once

#include <jostle/core/vec2.hpp>

namespace jostle {

/// An axis-aligned bounding box, given by two corners. None of its functions throws.
struct Aabb {
  Vec2 min{};
  Vec2 max{};

  [[nodiscard]] constexpr Vec2 size() const { return max - min; }
  [[nodiscard]] constexpr Vec2 center() const { return min + size() * 0.5; }

  /// Whether `point` is inside or on the border.
  [[nodiscard]] constexpr bool contains(Vec2 point) const {
    return min.x <= point.x && point.x <= max.x && min.y <= point.y && point.y <= max.y;
  }

  friend constexpr bool operator==(const Aabb&, const Aabb&) = default;
};

/// Whether the boxes overlap or touch.
[[nodiscard]] constexpr bool touches(const Aabb& a, const Aabb& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

/// The smallest box that holds both.
[[nodiscard]] constexpr Aabb merged(const Aabb& a, const Aabb& b) {
  return {{a.min.x < b.min.x ? a.min.x : b.min.x, a.min.y < b.min.y ? a.min.y : b.min.y},
          {a.max.x > b.max.x ? a.max.x : b.max.x, a.max.y > b.max.y ? a.max.y : b.max.y}};
}

/// `box` with every side moved out by `margin`.
[[nodiscard]] constexpr Aabb expanded(const Aabb& box, double margin) {
  return {box.min - Vec2{margin, margin}, box.max + Vec2{margin, margin}};
}

/// `box` moved by `offset`.
[[nodiscard]] constexpr Aabb translated(const Aabb& box, Vec2 offset) {
  return {box.min + offset, box.max + offset};
}

}  // namespace jostle
