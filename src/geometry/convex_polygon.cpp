#include <jostle/geometry/shape.hpp>

#include "core/check.hpp"
#include "geometry/directions.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

namespace jostle {
namespace {

using Points = std::span<const Vec2>;

/// How far rounding may have moved a point. Anything finer is taken for a repeat or a straight line.
double resolution_of(Points points) {
  double largest = 0;
  for (const Vec2 point : points) largest = std::max({largest, std::abs(point.x), std::abs(point.y)});
  return largest * 0x1p-49;
}

bool has_area(Points points, double resolution) {
  Vec2 longest;
  for (const Vec2 point : points) {
    if (length_squared(point - points[0]) > length_squared(longest)) longest = point - points[0];
  }
  const double least = resolution * length(longest);
  return std::any_of(points.begin(), points.end(),
                     [&](Vec2 point) { return std::abs(cross(longest, point - points[0])) > least; });
}

bool is_redundant(Vec2 before, Vec2 point, Vec2 after, double resolution) {
  const Vec2 in = point - before;
  const Vec2 out = after - point;
  if (length(in) <= resolution || length(out) <= resolution) return true;
  return dot(in, out) > 0 && std::abs(cross(in, out)) <= resolution * length(after - before);
}

/// The outline without its repeated and collinear points.
std::vector<Vec2> corners_of(Points points, double resolution) {
  std::vector<Vec2> kept;
  const auto last_is_redundant_before = [&](Vec2 next) {
    return is_redundant(kept[kept.size() - 2], kept.back(), next, resolution);
  };
  for (const Vec2 point : points) {
    while (kept.size() >= 2 && last_is_redundant_before(point)) kept.pop_back();
    kept.push_back(point);
  }
  // Where the outline closes, either end may be redundant.
  std::size_t first = 0;
  while (kept.size() - first >= 3) {
    if (last_is_redundant_before(kept[first])) {
      kept.pop_back();
    } else if (is_redundant(kept.back(), kept[first], kept[first + 1], resolution)) {
      ++first;
    } else {
      break;
    }
  }
  return {kept.begin() + static_cast<std::ptrdiff_t>(first), kept.end()};
}

/// The edges that meet at a corner.
struct Bend {
  Vec2 in;
  Vec2 out;
};

Bend bend_at(Points corners, std::size_t i) {
  const std::size_t count = corners.size();
  return {corners[i] - corners[(i + count - 1) % count], corners[(i + 1) % count] - corners[i]};
}

[[noreturn]] void reject_outline(const std::string& fault) {
  detail::reject("points", "an outline that " + fault, "be a convex polygon");
}

/// 1 if the outline turns from +x towards +y, and -1 if it turns the other way.
int winding_of(Points corners, double resolution) {
  int half_turns = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto [in, out] = bend_at(corners, i);
    if (dot(in, out) < 0 && std::abs(cross(in, out)) <= resolution * std::min(length(in), length(out))) {
      reject_outline("doubles back at " + detail::to_text(corners[i]));
    }
    if (detail::in_first_half_turn(in) != detail::in_first_half_turn(out)) {
      half_turns += cross(in, out) > 0 ? 1 : -1;
    }
  }
  if (half_turns != 2 && half_turns != -2) reject_outline("crosses itself");
  return half_turns / 2;
}

void check_convex(Points corners, int winding) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto [in, out] = bend_at(corners, i);
    if (cross(in, out) * winding < 0) reject_outline("is concave at " + detail::to_text(corners[i]));
  }
}

}  // namespace

ConvexPolygon::ConvexPolygon(std::vector<Vec2> points) : points_(std::move(points)) {
  for (std::size_t i = 0; i < points_.size(); ++i) detail::check_vector({"points", i}, points_[i]);
  const double resolution = resolution_of(points_);
  if (!has_area(points_, resolution)) reject_outline("has no area");
  points_ = corners_of(points_, resolution);
  if (points_.size() < 3) reject_outline("has no area");
  const int winding = winding_of(points_, resolution);
  check_convex(points_, winding);
  detail::check_count("the number of corners in points", points_.size(), limits::kMaxPolygonPoints);
  if (winding < 0) std::reverse(points_.begin() + 1, points_.end());
}

}  // namespace jostle
