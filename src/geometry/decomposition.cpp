// Cuts a simple polygon into convex ones. Ear clipping makes triangles, always taking the plumpest ear so
// that few are slivers. Hertel and Mehlhorn's method then drops each cut whose removal leaves a convex piece.

#include <jostle/geometry/shape.hpp>

#include "core/check.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace jostle {
namespace {

using detail::reject;
/// Indexes of points, turning from +x towards +y.
using Ring = std::vector<std::size_t>;

/// Three points whose bend has a sine below this lie on a line.
constexpr double kStraight = 1e-9;

/// Above 0 where the way from `a` by `b` to `c` turns from +x towards +y, and 0 where it is straight.
double bend(Vec2 a, Vec2 b, Vec2 c) {
  const double area = cross(b - a, c - b);
  return std::abs(area) <= kStraight * length(b - a) * length(c - b) ? 0 : area;
}

bool segments_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return touches(merged(Aabb{a, a}, {b, b}), merged(Aabb{c, c}, {d, d})) &&
         bend(a, b, c) * bend(a, b, d) <= 0 && bend(c, d, a) * bend(c, d, b) <= 0;
}

/// Drops repeated points and those on a straight run, checks the rest, and winds them from +x towards +y.
std::vector<Vec2> simple_outline(std::vector<Vec2> points) {
  for (std::size_t i = 0, kept = 0; kept < points.size() && points.size() >= 3; i %= points.size()) {
    const std::size_t count = points.size();
    const bool is_idle = bend(points[(i + count - 1) % count], points[i], points[(i + 1) % count]) == 0;
    if (is_idle) points.erase(points.begin() + static_cast<std::ptrdiff_t>(i));
    kept = is_idle ? 0 : kept + 1;
    i += is_idle ? 0 : 1;
  }
  const std::size_t count = points.size();
  if (count < 3) reject("outline", "a point or a line", "have an area");
  double area = 0;
  for (std::size_t i = 0; i < count; ++i) {
    area += cross(points[i] - points[0], points[(i + 1) % count] - points[0]);
    for (std::size_t j = i + 2; j < count - (i == 0 ? 1 : 0); ++j) {
      if (segments_meet(points[i], points[i + 1], points[j], points[(j + 1) % count]))
        reject("outline", "crossing itself after " + detail::to_text(points[i]), "not cross or touch itself");
    }
  }
  if (area < 0) std::ranges::reverse(points);
  return points;
}

/// The area of the ear at a place in the ring over its squared sides, or 0 if that corner is no ear.
double plumpness(std::span<const Vec2> points, const Ring& ring, std::size_t at) {
  const Vec2 a = points[ring[(at + ring.size() - 1) % ring.size()]];
  const Vec2 b = points[ring[at]];
  const Vec2 c = points[ring[(at + 1) % ring.size()]];
  if (bend(a, b, c) <= 0) return 0;
  for (const std::size_t other : ring) {
    const Vec2 p = points[other];
    if (p == a || p == b || p == c || cross(b - a, p - b) < 0 || cross(c - b, p - c) < 0) continue;
    if (bend(c, a, p) >= 0) return 0;
  }
  return bend(a, b, c) / (length_squared(b - a) + length_squared(c - b) + length_squared(a - c));
}

std::vector<Ring> clip_ears(std::span<const Vec2> points) {
  Ring ring(points.size());
  std::iota(ring.begin(), ring.end(), 0);
  std::vector<double> scores(points.size());
  for (std::size_t i = 0; i < ring.size(); ++i) scores[i] = plumpness(points, ring, i);
  std::vector<Ring> triangles;
  while (ring.size() >= 3) {
    const auto best = std::ranges::max_element(ring, {}, [&](std::size_t point) { return scores[point]; });
    if (scores[*best] == 0) reject("outline", "too thin in places", "be wider than its rounding everywhere");
    const auto at = static_cast<std::size_t>(best - ring.begin());
    triangles.push_back({ring[(at + ring.size() - 1) % ring.size()], *best, ring[(at + 1) % ring.size()]});
    ring.erase(best);
    for (const std::size_t beside : {(at + ring.size() - 1) % ring.size(), at % ring.size()})
      scores[ring[beside]] = plumpness(points, ring, beside);
  }
  return triangles;
}

/// The two pieces as one, if that is convex. `one` has the side from `a` to `b`, and `other` has it
/// backwards.
Ring joined(std::span<const Vec2> points, Ring one, Ring other, std::size_t a, std::size_t b) {
  std::rotate(one.begin(), std::ranges::find(one, b), one.end());
  std::rotate(other.begin(), std::ranges::find(other, a), other.end());
  if (one.size() + other.size() - 2 > limits::kMaxPolygonPoints ||
      bend(points[one[one.size() - 2]], points[a], points[other[1]]) < 0 ||
      bend(points[other[other.size() - 2]], points[b], points[one[1]]) < 0)
    return {};
  one.insert(one.end(), other.begin() + 1, other.end() - 1);
  return one;
}

/// A piece that has been merged into another is left empty.
void merge_pieces(std::span<const Vec2> points, std::vector<Ring>& pieces) {
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> piece_of_side;
  const auto claim_sides = [&](std::size_t piece) {
    const Ring& ring = pieces[piece];
    for (std::size_t i = 0; i < ring.size(); ++i)
      piece_of_side[{ring[i], ring[(i + 1) % ring.size()]}] = piece;
  };
  for (std::size_t piece = 0; piece < pieces.size(); ++piece) claim_sides(piece);
  for (const auto& [side, piece] : piece_of_side) {
    const auto across = piece_of_side.find({side.second, side.first});
    if (side.first > side.second || across == piece_of_side.end()) continue;
    Ring both = joined(points, pieces[piece], pieces[across->second], side.first, side.second);
    if (both.empty()) continue;
    pieces[across->second].clear();
    pieces[piece] = std::move(both);
    claim_sides(piece);
  }
}

}  // namespace

Compound Compound::from_outline(std::vector<Vec2> points) {
  detail::check_count("the number of the outline's points", points.size(), limits::kMaxCompoundParts);
  for (std::size_t i = 0; i < points.size(); ++i) detail::check_vector({"points", i}, points[i]);
  points = simple_outline(std::move(points));
  std::vector<Ring> pieces = clip_ears(points);
  merge_pieces(points, pieces);
  std::vector<CompoundPart> parts;
  for (const Ring& piece : pieces) {
    std::vector<Vec2> corners;
    for (const std::size_t point : piece) corners.push_back(points[point]);
    if (!corners.empty()) parts.push_back({ConvexPolygon(std::move(corners))});
  }
  return Compound(parts);
}

}  // namespace jostle
