#pragma once

#include "core/boxed.hpp"
#include "geometry/hull_pair.hpp"

#include <array>
#include <cstdint>

// A shape as its convex parts, and the tests of hull_pair.hpp for such shapes. Each takes the pair of parts
// that decides its answer.

namespace jostle::detail {

/// The hulls of a shape: one, unless it is a compound. It is a view.
class Parts {
 public:
  Parts() = default;
  Parts(const Hull& only) : first_(only) {}  // NOLINT(google-explicit-constructor): a hull is a shape
  explicit Parts(std::span<const ShapeHull> all) : first_(all[0].view()), rest_(all.subspan(1)) {}

  [[nodiscard]] bool is_convex() const { return rest_.empty(); }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(rest_.size() + 1); }
  [[nodiscard]] const Hull& first() const { return first_; }
  [[nodiscard]] Hull operator[](std::uint32_t i) const { return i == 0 ? first_ : rest_[i - 1].view(); }

 private:
  Hull first_;
  std::span<const ShapeHull> rest_;
};

/// Owns the parts of any shape at an angle.
class ShapeParts {
 public:
  ShapeParts() = default;
  ShapeParts(const Shape& shape, double angle);

  /// Gives what the constructor would, for the same shape at another angle. It allocates nothing.
  void set_turn(const Shape& shape, Vec2 turn);

  [[nodiscard]] Parts view() const {
    return all_.get() != nullptr ? Parts(*all_.get()) : Parts(only_.view());
  }
  [[nodiscard]] std::span<const ShapeHull> hulls() const {
    return all_.get() != nullptr ? std::span(*all_.get()) : std::span(&only_, 1);
  }
  /// For a shape that is not a compound.
  [[nodiscard]] const ShapeHull& only() const { return only_; }

 private:
  ShapeHull only_;
  Boxed<std::vector<ShapeHull>> all_;
};

/// A part of each of two shapes.
using PartPair = std::array<std::uint32_t, 2>;

[[nodiscard]] double extent(const Parts& parts, Vec2 along);
[[nodiscard]] Aabb bounds(const Parts& parts);
[[nodiscard]] double bounding_radius(const Parts& parts);
/// Of the narrowest part.
[[nodiscard]] double narrowest_width(const Parts& parts);
/// A point well inside the first part.
[[nodiscard]] inline Vec2 middle(const Parts& parts) { return middle(parts.first()); }

/// The parts with the least gap. Of equals, it takes the first.
[[nodiscard]] PartPair nearest_parts(const Parts& a, const Parts& b, Vec2 offset);
/// The parts that meet first as `a` moves, and the deepest of those that meet at once. If none meet, it takes
/// those that come nearest.
[[nodiscard]] PartPair first_parts(const Parts& a, const Parts& b, Vec2 offset, Vec2 displacement);

[[nodiscard]] inline Separation separation(const Parts& a, const Parts& b, Vec2 offset) {
  if (a.is_convex() && b.is_convex()) return separation(a.first(), b.first(), offset);
  const auto [i, j] = nearest_parts(a, b, offset);
  return separation(a[i], b[j], offset);
}

[[nodiscard]] inline Vec2 contact_point(const Parts& a, const Parts& b, Vec2 offset,
                                        const Separation& across) {
  if (a.is_convex() && b.is_convex()) return contact_point(a.first(), b.first(), offset, across);
  const auto [i, j] = nearest_parts(a, b, offset);
  return contact_point(a[i], b[j], offset, across);
}

[[nodiscard]] inline Approach approach(const Parts& a, const Parts& b, Vec2 offset, Vec2 displacement) {
  if (a.is_convex() && b.is_convex()) return approach(a.first(), b.first(), offset, displacement);
  const auto [i, j] = first_parts(a, b, offset, displacement);
  return approach(a[i], b[j], offset, displacement);
}

}  // namespace jostle::detail
