#pragma once

#include "geometry/hull_pair.hpp"
#include "world/bodies/swept_bodies.hpp"

#include <algorithm>
#include <cmath>

// Boxes that do not turn are, after circles, what crowds and triggers are most often made of. Two of them are
// decided by their gaps along the two axes, with no need to read their hulls. A circle counts as a box of no
// size with a skin. Where the gaps tie, the y axis wins, as in `separation`.

namespace jostle::detail {

/// Two bodies, which may each be an upright box or a circle.
class BoxPair {
 public:
  BoxPair(const SweptBodies& bodies, std::uint32_t a, std::uint32_t b)
      : a_(rounded_box(bodies, a)), b_(rounded_box(bodies, b)) {}

  /// Whether both are such shapes. The other members need that.
  [[nodiscard]] bool is_valid() const { return width() > 0; }
  /// Of the narrower body.
  [[nodiscard]] double width() const { return std::min(a_.width(), b_.width()); }

  /// `b` is at `offset` from `a`.
  [[nodiscard]] Separation separation(Vec2 offset) const {
    const Vec2 gaps = Vec2{std::abs(offset.x), std::abs(offset.y)} - (a_.half + b_.half);
    const double skins = a_.skin + b_.skin;
    const auto signed_as_offset = [&](Vec2 v) {
      return Vec2{std::copysign(v.x, offset.x), std::copysign(v.y, offset.y)} + Vec2{};
    };
    if (std::min(gaps.x, gaps.y) > 0) return {signed_as_offset(gaps) / length(gaps), length(gaps) - skins};
    const auto is_vertical = static_cast<double>(gaps.y >= gaps.x);  // A branch could not be predicted.
    return {signed_as_offset({1 - is_vertical, is_vertical}), std::max(gaps.x, gaps.y) - skins};
  }
  /// As `contact_point`, from the origin of `a`.
  [[nodiscard]] Vec2 contact_point(Vec2 offset, const Separation& apart) const {
    // Along an axis that the normal has no part of, the point is the middle of what the boxes share.
    const auto on_core = [](double normal, double half_a, double half_b, double at) {
      const double middle = (std::max(-half_a, at - half_b) + std::min(half_a, at + half_b)) / 2;
      return normal != 0 ? std::copysign(half_a, normal) : middle;
    };
    return Vec2{on_core(apart.normal.x, a_.half.x, b_.half.x, offset.x),
                on_core(apart.normal.y, a_.half.y, b_.half.y, offset.y)} +
           apart.normal * (a_.skin + apart.gap / 2);
  }

 private:
  struct RoundedBox {
    Vec2 half;
    double skin = 0;

    [[nodiscard]] double width() const { return 2 * (std::min(half.x, half.y) + skin); }
  };

  /// It has no width for any other shape.
  [[nodiscard]] static RoundedBox rounded_box(const SweptBodies& bodies, std::uint32_t slot) {
    const BodyTraits& body = bodies[slot];
    return {bodies.store().small_polygons().half_size(body), body.is(flag::kShaped) ? 0 : body.radius};
  }

  RoundedBox a_;
  RoundedBox b_;
};

}  // namespace jostle::detail
