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
  /// The gaps along x and along y without the skins, with `b` at `offset` from `a`.
  [[nodiscard]] Vec2 core_gaps(Vec2 offset) const {
    return Vec2{std::abs(offset.x), std::abs(offset.y)} - (a_.half + b_.half);
  }
  /// The unit vector along the axis with the wider gap, from `a` towards `b`.
  [[nodiscard]] Vec2 widest_axis(Vec2 offset) const {
    const Vec2 gaps = core_gaps(offset);
    const auto is_vertical = static_cast<double>(gaps.y >= gaps.x);  // A branch could not be predicted.
    return Vec2{std::copysign(1 - is_vertical, offset.x), std::copysign(is_vertical, offset.y)} + Vec2{};
  }

  [[nodiscard]] Separation separation(Vec2 offset) const {
    const Vec2 gaps = core_gaps(offset);
    const double skins = a_.skin + b_.skin;
    if (std::min(gaps.x, gaps.y) <= 0) return {widest_axis(offset), std::max(gaps.x, gaps.y) - skins};
    const double distance = length(gaps);
    return {Vec2{std::copysign(gaps.x, offset.x), std::copysign(gaps.y, offset.y)} / distance,
            distance - skins};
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
