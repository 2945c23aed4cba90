#include "world/terrain/crossing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <limits>
#include <set>
#include <tuple>
#include <vector>

// The plane sweep of Shamos and Hoey, in O(n log n) for any shape. A line passes over the segments from left
// to right, and those that it cuts are kept in their order along it. Two segments become neighbours in that
// order before they first cross, so only new neighbours need a test.
//
// The order is only sound if every comparison is right, so the sweep uses exact orientation tests. These also
// see crossings that are no more than rounding, as where a corner was meant to touch a side, and those are
// allowed. One segment of such a pair leaves the sweep, and is tested against every other segment instead.

namespace jostle::detail {
namespace {

using SegmentPair = std::pair<std::uint32_t, std::uint32_t>;

/// What rounding takes from `a * b`, by Dekker's method: the products of the factors' halves are exact.
/// `std::fma` would be shorter, but MinGW's is not exact.
double product_error(double a, double b) {
  const auto upper_half = [](double value) {
    constexpr double kSplitter = 0x1p27 + 1;
    const double scaled = kSplitter * value;
    return scaled - (scaled - value);
  };
  const double a_upper = upper_half(a);
  const double b_upper = upper_half(b);
  const double a_lower = a - a_upper;
  const double b_lower = b - b_upper;
  return a_upper * b_upper - a * b + a_upper * b_lower + a_lower * b_upper + a_lower * b_lower;
}

/// A sum of up to six products with no rounding, as an expansion: doubles whose bits do not overlap, the
/// smallest first.
class ExactSum {
 public:
  void add_product(double a, double b) {
    add(product_error(a, b));
    add(a * b);
  }
  /// It has the sign of the whole sum.
  [[nodiscard]] double largest_part() const { return count_ == 0 ? 0 : parts_[count_ - 1]; }

 private:
  void add(double value) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      const double sum = value + parts_[i];
      const double share = sum - value;
      const double lost = (value - (sum - share)) + (parts_[i] - share);  // Knuth's two-sum.
      if (lost != 0) parts_[kept++] = lost;
      value = sum;
    }
    if (value != 0) parts_[kept++] = value;
    count_ = kept;
  }

  std::array<double, 12> parts_{};
  std::size_t count_ = 0;
};

double rounded_orientation(Vec2 from, Vec2 to, Vec2 point) { return cross(to - from, point - from); }

/// A number whose sign is that of `rounded_orientation` with no rounding.
double exact_orientation(Vec2 from, Vec2 to, Vec2 point) {
  // Each product has three roundings and their difference one more, each of half an epsilon at most.
  constexpr double kRelativeError = 4 * std::numeric_limits<double>::epsilon();
  if (point == from || point == to) return 0;
  const double first = (to.x - from.x) * (point.y - from.y);
  const double second = (to.y - from.y) * (point.x - from.x);
  if (std::abs(first - second) >= kRelativeError * (std::abs(first) + std::abs(second)))
    return first - second;
  ExactSum sum;
  for (const auto& [a, b] : {std::pair{from, to}, {to, point}, {point, from}}) {
    sum.add_product(a.x, b.y);
    sum.add_product(-a.y, b.x);
  }
  return sum.largest_part();
}

/// The order in which the sweep meets points. Going by y second lets it treat upright segments like any
/// other.
bool is_swept_before(Vec2 a, Vec2 b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); }

class CrossingSweep {
 public:
  explicit CrossingSweep(std::span<const Vec2> points)
      : points_(points), cut_(Order{this}), places_(points.size() - 1, cut_.end()) {}
  CrossingSweep(const CrossingSweep&) = delete;
  CrossingSweep& operator=(const CrossingSweep&) = delete;

  std::optional<SegmentPair> run() {
    for (const Stop& stop : stops()) {
      if (stop.is_start) {
        insert(stop.segment);
      } else if (places_[stop.segment] != cut_.end()) {
        test_neighbours_at(erase(stop.segment));
      }
      if (crossing_) break;
    }
    return crossing_;
  }

 private:
  /// Where a segment starts or ends.
  struct Stop {
    Vec2 point;
    bool is_start;
    std::uint32_t segment;
  };
  struct Order {
    const CrossingSweep* sweep;
    bool operator()(std::uint32_t a, std::uint32_t b) const { return sweep->lies_above(a, b); }
  };
  using Place = std::set<std::uint32_t, Order>::iterator;

  [[nodiscard]] std::pair<Vec2, Vec2> ends(std::uint32_t segment) const {
    return std::minmax(points_[segment], points_[segment + 1], is_swept_before);
  }

  /// At one point, segments end before others start.
  [[nodiscard]] std::vector<Stop> stops() const {
    std::vector<Stop> all;
    all.reserve(2 * places_.size());
    for (std::uint32_t segment = 0; segment < places_.size(); ++segment) {
      all.push_back({ends(segment).first, true, segment});
      all.push_back({ends(segment).second, false, segment});
    }
    std::ranges::sort(all, {},
                      [](const Stop& s) { return std::tie(s.point.x, s.point.y, s.is_start, s.segment); });
    return all;
  }

  /// The order of two segments just past the start of the later one. Collinear ones go by their index.
  [[nodiscard]] bool lies_above(std::uint32_t a, std::uint32_t b) const {
    const bool a_is_later = is_swept_before(ends(b).first, ends(a).first);
    const auto [from, to] = ends(a_is_later ? b : a);
    const auto [start, end] = ends(a_is_later ? a : b);
    double side = exact_orientation(from, to, start);
    if (side == 0) side = exact_orientation(from, to, end);
    return side == 0 ? a < b : (side < 0) == a_is_later;
  }

  /// Whether each segment has its ends on opposite sides of the other.
  [[nodiscard]] bool straddle(std::uint32_t a, std::uint32_t b, const auto& orientation) const {
    const auto splits = [&](std::uint32_t line, std::uint32_t segment) {
      const double first = orientation(points_[line], points_[line + 1], points_[segment]);
      const double second = orientation(points_[line], points_[line + 1], points_[segment + 1]);
      return (first < 0 && second > 0) || (first > 0 && second < 0);
    };
    return splits(a, b) && splits(b, a);
  }

  void insert(std::uint32_t segment) {
    const Place place = places_[segment] = cut_.insert(segment).first;
    test_neighbours_at(place);
    if (places_[segment] != cut_.end()) test_neighbours_at(std::next(place));
  }

  /// Returns the place after it.
  Place erase(std::uint32_t segment) { return cut_.erase(std::exchange(places_[segment], cut_.end())); }

  /// Tests the segment at `place` against the one before it.
  void test_neighbours_at(Place place) {
    while (!crossing_ && place != cut_.begin() && place != cut_.end()) {
      const std::uint32_t a = *std::prev(place);
      const std::uint32_t b = *place;
      if (!straddle(a, b, exact_orientation)) return;
      // The longer is the likelier to be touched by many corners.
      const auto size = [&](std::uint32_t i) { return length_squared(points_[i + 1] - points_[i]); };
      const std::uint32_t longer = size(a) > size(b) ? a : b;
      test_against_all(longer);
      place = erase(longer);
    }
  }

  void test_against_all(std::uint32_t segment) {
    for (std::uint32_t other = 0; other < places_.size() && !crossing_; ++other) {
      if (straddle(segment, other, rounded_orientation) && straddle(segment, other, exact_orientation))
        crossing_ = std::minmax(segment, other);
    }
  }

  std::span<const Vec2> points_;
  std::set<std::uint32_t, Order> cut_;  // The segments that the line cuts, from the top down.
  std::vector<Place> places_;           // Of each segment in `cut_`, or else its end.
  std::optional<SegmentPair> crossing_;
};

}  // namespace

std::optional<SegmentPair> find_crossing(std::span<const Vec2> points) {
  if (points.empty()) return std::nullopt;
  return CrossingSweep(points).run();
}

}  // namespace jostle::detail
