#include <jostle/formats/town.hpp>

#include "core/check.hpp"
#include "formats/geojson/rings.hpp"

#include <algorithm>
#include <utility>

// The plane is halved, and the rings with it, until each part holds few corners. A part is then cut into
// strips at the height of every corner and crossing. Within a strip the covered width changes linearly, so
// the width at its middle gives its area exactly. Shared walls and other coincidences need no special care.

namespace jostle::detail::geojson {
namespace {

// The work on a part grows with the square of its corners, and that of halving with the number of parts.
constexpr std::size_t kCornersInPart = 24;

using Axis = double Vec2::*;

// The part of `ring` that lies past `cut` in the direction of `sign`, by Sutherland and Hodgman's method.
Ring clipped(const Ring& ring, Axis axis, double cut, double sign) {
  Ring part;
  if (std::ranges::none_of(ring, [&](Vec2 point) { return (point.*axis - cut) * sign > 0; })) return part;
  part.reserve(ring.size() + 2);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const auto [from, to] = edge_of(ring, i);
    const double before = (from.*axis - cut) * sign;
    const double after = (to.*axis - cut) * sign;
    if (before > 0) part.push_back(from);
    if ((before > 0) == (after > 0)) continue;
    part.push_back(from + (to - from) * (before / (before - after)));
    part.back().*axis = cut;
  }
  return part;
}

struct RingEdge {
  Edge edge;
  std::size_t ring = 0;
};

std::vector<RingEdge> sloping_edges(const std::vector<Ring>& rings) {
  std::vector<RingEdge> edges;
  for (std::size_t ring = 0; ring < rings.size(); ++ring) {
    for (std::size_t i = 0; i < rings[ring].size(); ++i) {
      const Edge edge = edge_of(rings[ring], i);
      if (edge.from.y != edge.to.y) edges.push_back({edge, ring});
    }
  }
  return edges;
}

class AreaMeter {
 public:
  double measure(std::vector<Ring> rings, const Aabb& box) {
    const Axis axis = box.size().x > box.size().y ? &Vec2::x : &Vec2::y;
    const std::optional<double> cut = median_corner(rings, box, axis);
    if (!cut) return measure_in_strips(rings);
    std::vector<Ring> low;
    std::vector<Ring> high;
    for (Ring& ring : rings) {
      effort_.spend(ring.size());
      if (Ring part = clipped(ring, axis, *cut, -1); !part.empty()) low.push_back(std::move(part));
      if (Ring part = clipped(ring, axis, *cut, 1); !part.empty()) high.push_back(std::move(part));
      ring = Ring();
    }
    Aabb low_box = box;
    Aabb high_box = box;
    low_box.max.*axis = high_box.min.*axis = *cut;
    const double low_area = measure(std::move(low), low_box);
    return low_area + measure(std::move(high), high_box);
  }

 private:
  // Corners on the border do not count, so each cut at least halves those that do.
  static std::optional<double> median_corner(const std::vector<Ring>& rings, const Aabb& box, Axis axis) {
    std::vector<double> places;
    for (const Ring& ring : rings) {
      for (const Vec2 point : ring) {
        if (box.min.x < point.x && point.x < box.max.x && box.min.y < point.y && point.y < box.max.y)
          places.push_back(point.*axis);
      }
    }
    if (places.size() <= kCornersInPart) return std::nullopt;
    const auto middle = places.begin() + std::ssize(places) / 2;
    std::ranges::nth_element(places, middle);
    return *middle;
  }

  std::vector<double> strip_borders(const std::vector<RingEdge>& edges) {
    effort_.spend(std::uint64_t{edges.size()} * edges.size() / 2);
    std::vector<double> heights;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      heights.insert(heights.end(), {edges[i].edge.from.y, edges[i].edge.to.y});
      for (std::size_t j = 0; j < i; ++j) {
        const std::optional<Vec2> crossing = crossing_of(edges[i].edge, edges[j].edge);
        if (!crossing) continue;
        effort_.spend(edges.size());  // Each strip looks at every edge.
        heights.push_back(crossing->y);
      }
    }
    std::ranges::sort(heights);
    heights.erase(std::unique(heights.begin(), heights.end()), heights.end());
    return heights;
  }

  double covered_width(const std::vector<RingEdge>& edges, double y) {
    constexpr std::uint64_t kTestsToSortOne = 8;
    passes_.clear();
    for (const auto& [edge, ring] : edges) {
      if (edge.spans(y)) passes_.emplace_back(edge.x_at(y), ring);
    }
    effort_.spend(kTestsToSortOne * passes_.size());
    std::ranges::sort(passes_);
    double width = 0;
    int depth = 0;
    for (std::size_t i = 0; i < passes_.size(); ++i) {
      const auto [x, ring] = passes_[i];
      if (depth > 0) width += x - passes_[i - 1].first;
      is_inside_[ring].flip();
      depth += is_inside_[ring] ? 1 : -1;
    }
    return width;
  }

  double measure_in_strips(const std::vector<Ring>& rings) {
    const std::vector<RingEdge> edges = sloping_edges(rings);
    const std::vector<double> heights = strip_borders(edges);
    is_inside_.assign(rings.size(), false);
    double area = 0;
    for (std::size_t i = 1; i < heights.size(); ++i)
      area += covered_width(edges, (heights[i - 1] + heights[i]) / 2) * (heights[i] - heights[i - 1]);
    return area;
  }

  Effort effort_;
  std::vector<std::pair<double, std::size_t>>
      passes_;  // Where a level line meets an edge, and of which ring.
  std::vector<bool> is_inside_;
};

}  // namespace
}  // namespace jostle::detail::geojson

namespace jostle::formats {

double solid_area(std::span<const OutlineDef> outlines) {
  std::vector<detail::geojson::Ring> rings;
  Aabb box;
  for (const OutlineDef& outline : outlines) {
    if (!outline.closed || outline.points.empty()) continue;
    for (const Vec2 point : outline.points) detail::check_vector("a point of an outline", point);
    const Aabb own = detail::geojson::box_around(outline.points);
    box = rings.empty() ? own : merged(box, own);
    rings.push_back(outline.points);
  }
  return detail::geojson::AreaMeter().measure(std::move(rings), box);
}

}  // namespace jostle::formats
