#include "geometry/nearest.hpp"

#include "geometry/upright_boxes.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace jostle::detail {
namespace {

/// The difference as seen from the moved offset.
struct View {
  const Difference* difference;
  Vec2 displacement;

  [[nodiscard]] Vec2 from_corner(std::size_t k) const { return difference->from_corner(k) - displacement; }
  [[nodiscard]] double height(std::size_t k) const { return dot(difference->normal(k), from_corner(k)); }
  [[nodiscard]] double before_start(std::size_t k) const {
    return cross(from_corner(k), difference->normal(k));
  }
  [[nodiscard]] double past_end(std::size_t k) const {
    return cross(difference->normal(k), from_corner(k + 1));
  }

  [[nodiscard]] Nearest edge(std::size_t k) const {
    const Vec2 normal = difference->normal(k);
    return {{normal, height_above(normal, from_corner(k), difference->radius())}, k, true};
  }
  [[nodiscard]] Nearest corner(std::size_t k) const {
    return {circle_separation(from_corner(k), difference->radius()), k, false};
  }
};

/// The edge whose line the point is furthest outside, or least inside. The nearest point is on it.
std::size_t highest_edge(const View& view) {
  const Difference& difference = *view.difference;
  std::size_t best = 0;
  double highest = view.height(0);
  for (std::size_t k = 1; k < difference.size(); ++k) {
    const double height = view.height(k);
    if (height == highest) [[unlikely]] {
      if (is_preferred(difference.normal(k), difference.normal(best), difference.offset())) best = k;
    }
    best = height > highest ? k : best;
    highest = std::max(highest, height);
  }
  return best;
}

// Rounding may pick the wrong one of two edges that are nearly in line, so these walk on from it.

Nearest walk_forward(const View& view, std::size_t edge) {
  for (std::size_t step = 0; step < view.difference->size(); ++step) {
    edge = view.difference->next(edge);
    if (view.before_start(edge) > 0) break;
    if (view.past_end(edge) <= 0) return view.edge(edge);
  }
  return view.corner(edge);
}

Nearest walk_back(const View& view, std::size_t corner) {
  for (std::size_t step = 0; step < view.difference->size(); ++step) {
    const std::size_t edge = view.difference->previous(corner);
    if (view.past_end(edge) > 0) break;
    if (view.before_start(edge) <= 0) return view.edge(edge);
    corner = edge;
  }
  return view.corner(corner);
}

}  // namespace

bool is_preferred(Vec2 normal, Vec2 other, Vec2 offset) {
  const auto rank = [&](Vec2 v) {
    return std::tuple(std::abs(v.y), v.x * v.y, dot(v, offset), in_first_half_turn(v));
  };
  return rank(normal) > rank(other);
}

Nearest nearest(const Difference& difference, Vec2 displacement) {
  const View view{&difference, displacement};
  const std::size_t edge = highest_edge(view);
  // A point inside is never beyond the ends of its edge, but one in line with a flat core can round to a
  // negative height. Whichever of the depth and the overshoot is smaller is the rounding.
  const double depth = std::max(0.0, -view.height(edge));
  if (view.past_end(edge) > depth) return walk_forward(view, edge);
  if (view.before_start(edge) > depth) return walk_back(view, edge);
  return view.edge(edge);
}

Separation separation(const Hull& a, const Hull& b, Vec2 offset) {
  if (are_circles(a, b)) {
    return circle_separation(from_corner(a.points[0], b.points[0], offset), a.radius + b.radius);
  }
  if (const std::optional<FacingEdge> edge = facing_edge_of_boxes(a, b, offset)) return edge->separation;
  return nearest(Difference(a, b, offset)).separation;
}

}  // namespace jostle::detail
