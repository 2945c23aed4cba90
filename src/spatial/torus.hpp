#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>

#include <algorithm>
#include <cmath>

namespace jostle::detail {

/// A plane that repeats along either axis, or both. By default it repeats along neither.
class Torus {
 public:
  Torus() = default;
  explicit Torus(const Aabb& domain, bool along_x = true, bool along_y = true)
      : domain_(domain), period_{along_x ? domain.size().x : 0, along_y ? domain.size().y : 0} {}

  [[nodiscard]] bool wraps() const { return period_ != Vec2{}; }
  [[nodiscard]] const Aabb& domain() const { return domain_; }
  /// 0 along an axis that does not repeat.
  [[nodiscard]] Vec2 period() const { return period_; }
  /// How many times a motion goes round, on the axis where that is most.
  [[nodiscard]] double turns_in(Vec2 way) const {
    return std::max(period().x > 0 ? std::abs(way.x) / period().x : 0,
                    period().y > 0 ? std::abs(way.y) / period().y : 0);
  }

  /// The image of `point` in the domain. A point that is inside keeps its bits.
  [[nodiscard]] Vec2 folded(Vec2 point) const {
    return {fold(point.x, domain_.min.x, domain_.max.x, period_.x),
            fold(point.y, domain_.min.y, domain_.max.y, period_.y)};
  }

  /// What to add to `offset`, between two points of the domain, to make it shortest. A tie adds nothing.
  [[nodiscard]] Vec2 nearest_shift(Vec2 offset) const {
    return {shift(offset.x, period_.x), shift(offset.y, period_.y)};
  }
  [[nodiscard]] Vec2 shortest(Vec2 offset) const { return offset + nearest_shift(offset); }

  /// The same for an offset of any number of periods.
  [[nodiscard]] Vec2 reduced(Vec2 offset) const {
    const auto reduce = [](double value, double period) {
      return period == 0 || std::abs(value) <= period / 2 ? value : std::remainder(value, period);
    };
    return {reduce(offset.x, period_.x), reduce(offset.y, period_.y)};
  }

  /// Calls `visit` with each shift to an adjoining image of the domain.
  template <class Visit>
  void for_each_neighbor(const Visit& visit) const {
    for_each_forward_neighbor([&](Vec2 shift) {
      visit(shift);
      visit(-shift);
    });
  }

  /// One of each two opposite shifts: enough to meet every pair within one set.
  template <class Visit>
  void for_each_forward_neighbor(const Visit& visit) const {
    if (period_.x > 0) visit(Vec2{period_.x, 0});
    if (period_.y > 0) visit(Vec2{0, period_.y});
    if (period_.x > 0 && period_.y > 0) {
      visit(period_);
      visit(Vec2{period_.x, -period_.y});
    }
  }

 private:
  static double fold(double value, double low, double high, double period) {
    if (period == 0 || (value >= low && value < high)) return value;
    const double rest = std::fmod(value - low, period);
    const double image = low + (rest < 0 ? rest + period : rest);
    return image < high ? image : low;
  }

  static double shift(double offset, double period) {
    if (offset > period / 2) return -period;
    return offset < -period / 2 ? period : 0;
  }

  Aabb domain_;
  Vec2 period_;
};

}  // namespace jostle::detail
