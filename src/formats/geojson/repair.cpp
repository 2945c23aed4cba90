#include "formats/geojson/repair.hpp"

#include "world/terrain/crossing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

// A world's outline is one ring, which may touch itself but not cross itself. So a hole is joined to the
// outer ring by a cut of no width, and each crossing becomes a corner of both its sides. Neither changes
// which points are inside.

namespace jostle::detail::geojson {
namespace {

void tidy(Ring& ring) {
  drop_repeats(ring);
  while (ring.size() > 1 && length_squared(ring.back() - ring.front()) == 0) ring.pop_back();
}

// The triangles count without their signs, since those of a figure of eight would cancel.
bool is_flat(const Ring& ring) {
  double area = 0;
  for (std::size_t i = 2; i < ring.size(); ++i)
    area += std::abs(cross(ring[i - 1] - ring[0], ring[i] - ring[0]));
  return area == 0;
}

// The nearest point of a ring that lies due west of a point inside it.
struct Landing {
  std::size_t edge = 0;
  Vec2 point;
};

// There is none if `start` is outside the ring.
std::optional<Landing> landing_from(Vec2 start, const Ring& ring) {
  std::optional<Landing> nearest;
  bool is_inside = false;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Edge edge = edge_of(ring, i);
    if (!edge.spans(start.y)) continue;
    const double x = edge.to.y == start.y ? edge.to.x : edge.x_at(start.y);
    if (x > start.x) continue;
    is_inside = !is_inside;
    if (!nearest || x > nearest->point.x) nearest = {i, {x, start.y}};
  }
  return is_inside ? nearest : std::nullopt;
}

// Returns false if the hole lies outside. The cut starts as far west as it can, so as not to cross the hole.
bool join_hole(Ring& outer, Ring hole, Effort& effort) {
  Ring starts = hole;
  std::ranges::stable_sort(starts, {}, &Vec2::x);
  for (const Vec2 start : starts) {
    effort.spend(outer.size());
    const std::optional<Landing> landing = landing_from(start, outer);
    if (!landing) continue;
    std::rotate(hole.begin(), std::ranges::find(hole, start), hole.end());
    hole.insert(hole.end(), {start, landing->point});
    hole.insert(hole.begin(), landing->point);
    outer.insert(outer.begin() + static_cast<std::ptrdiff_t>(landing->edge) + 1, hole.begin(), hole.end());
    return true;
  }
  return false;
}

bool crosses_itself(Ring ring) {
  ring.push_back(ring.front());
  return find_crossing(ring).has_value();
}

struct Corner {
  std::size_t edge = 0;
  Vec2 point;
};

// Each crossing is listed for both its edges. Only edges that overlap from west to east are compared.
std::vector<Corner> crossings_in(const Ring& ring, Effort& effort) {
  // A crossing costs far more than a test, in memory here and in every later use of the outline.
  constexpr std::uint64_t kTestsPerCrossing = 1024;
  const auto west_of = [&](std::size_t i) { return std::min(ring[i].x, edge_of(ring, i).to.x); };
  std::vector<std::size_t> order(ring.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, {}, west_of);
  std::vector<Corner> corners;
  for (auto first = order.begin(); first != order.end(); ++first) {
    const Edge edge = edge_of(ring, *first);
    const double east = std::max(edge.from.x, edge.to.x);
    for (auto second = first + 1; second != order.end() && west_of(*second) <= east; ++second) {
      const std::optional<Vec2> point = crossing_of(edge, edge_of(ring, *second));
      effort.spend(point ? kTestsPerCrossing : 1);
      if (point) corners.insert(corners.end(), {{*first, *point}, {*second, *point}});
    }
  }
  return corners;
}

// Crossings that differ only by rounding, as where three sides meet, must become one corner.
Vec2 to_micrometres(Vec2 point) {
  constexpr double kStepsPerMetre = 0x1p20;
  return Vec2{std::round(point.x * kStepsPerMetre), std::round(point.y * kStepsPerMetre)} / kStepsPerMetre;
}

void make_corners_of_crossings(Ring& ring, Effort& effort) {
  std::vector<Corner> corners = crossings_in(ring, effort);
  std::ranges::stable_sort(corners, {}, [&](const Corner& corner) {
    return std::pair(corner.edge, length_squared(corner.point - ring[corner.edge]));
  });
  Ring result;
  auto corner = corners.begin();
  for (std::size_t i = 0; i < ring.size(); ++i) {
    result.push_back(ring[i]);
    for (; corner != corners.end() && corner->edge == i; ++corner) result.push_back(corner->point);
  }
  for (Vec2& point : result) point = to_micrometres(point);
  tidy(result);
  ring = std::move(result);
}

void add_untangled(Ring ring, RepairedPolygon& polygon, Effort& effort) {
  // Rounding a new corner can make a new crossing, which the next pass mends.
  constexpr int kMostPasses = 8;
  tidy(ring);
  for (int pass = 0; pass < kMostPasses && !is_flat(ring); ++pass) {
    if (!crosses_itself(ring)) return polygon.outlines.push_back(std::move(ring));
    polygon.had_crossing = true;
    make_corners_of_crossings(ring, effort);
  }
  polygon.is_beyond_repair = true;
}

}  // namespace

void drop_repeats(std::vector<Vec2>& points) {
  const auto are_equal = [](Vec2 a, Vec2 b) { return length_squared(a - b) == 0; };
  points.erase(std::unique(points.begin(), points.end(), are_equal), points.end());
}

RepairedPolygon repair_polygon(std::vector<Ring> rings, Effort& effort) {
  for (Ring& ring : rings) tidy(ring);
  if (rings.empty() || is_flat(rings.front())) return {.had_flat_ring = true};
  RepairedPolygon polygon{.had_flat_ring = std::erase_if(rings, is_flat) > 0};
  // From west to east, so that no cut passes a hole that is yet to be joined.
  std::vector<std::pair<double, std::size_t>> holes;
  for (std::size_t i = 1; i < rings.size(); ++i) holes.emplace_back(box_around(rings[i]).min.x, i);
  std::ranges::sort(holes);
  for (const auto& [west, i] : holes) {
    if (join_hole(rings.front(), rings[i], effort)) continue;
    polygon.had_stray_hole = true;
    add_untangled(std::move(rings[i]), polygon, effort);
  }
  add_untangled(std::move(rings.front()), polygon, effort);
  return polygon;
}

}  // namespace jostle::detail::geojson
