#include "geometry/entry.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::detail {
namespace {

/// The sine of the angle below which a path counts as skimming an edge.
constexpr double kSkimming = 0x1p-20;
/// And the sine below which the edge's normal and its corners may disagree on which way it leans.
constexpr double kInLine = 0x1p-44;

bool crosses_edge(const Difference& difference, std::size_t k, const Path& path) {
  const Vec2 normal = difference.normal(k);
  const double skin = difference.radius() * path.beside(normal);
  const double start = path.beside(difference.from_corner(k));
  const double end = path.beside(difference.from_corner(k + 1));
  if (start < skin || end > skin) return false;
  const double closing = dot(normal, path.displacement);
  return closing > 0 || (start > end && closing > -kInLine * path.heading.length);
}

Entry edge_entry(const Difference& difference, std::size_t k, const Path& path) {
  const Vec2 normal = difference.normal(k);
  const double gap = height_above(normal, difference.from_corner(k), difference.radius());
  const double closing = dot(normal, path.displacement);
  double t = closing > 0 ? gap / closing : 0;
  if (closing < kSkimming * path.heading.length) {
    // The quotient is mostly rounding, and could put the entry far beyond the ends of the edge.
    const Vec2 skin = normal * difference.radius();
    const double start = path.level_with(difference.from_corner(k) - skin);
    const double end = path.level_with(difference.from_corner(k + 1) - skin);
    t = std::clamp(t, std::min(start, end), std::max(start, end));
  }
  return {normal, std::max(gap, 0.0), t, k, true};
}

/// Edges are told apart by where they lie across the path, not by their times, which a long path blurs.
std::optional<Entry> enter_edges(const Difference& difference, const Path& path) {
  std::optional<Entry> entry;
  for (std::size_t k = 0; k < difference.size(); ++k) {
    if (!crosses_edge(difference, k, path)) continue;
    if (!entry || is_preferred(difference.normal(k), entry->normal, difference.offset())) {
      entry = edge_entry(difference, k, path);
    }
  }
  return entry;
}

std::optional<Entry> enter_corners(const Difference& difference, const Path& path) {
  std::optional<Entry> first;
  for (std::size_t k = 0; k < difference.size(); ++k) {
    const std::optional<Entry> entry = enter_circle(difference.from_corner(k), difference.radius(), path);
    if (entry && (!first || entry->t < first->t)) {
      first = entry;
      first->index = k;
    }
  }
  return first;
}

}  // namespace

std::optional<Entry> enter_circle(Vec2 from_center, double radius, const Path& path) {
  const Vec2 heading = path.heading.unit;
  const double beside = path.beside(from_center);
  const double reach = radius * path.heading.length;
  const double ahead = dot(heading, from_center);
  if (std::abs(beside) > reach || ahead <= 0) return std::nullopt;

  // Working across the path avoids the quadratic's discriminant, which loses a small circle far away.
  const double sine = reach > 0 ? beside / reach : 0;
  // The root would magnify the rounding of a graze into a real tilt.
  const double cosine = std::abs(sine) < 1 - 0x1p-48 ? std::sqrt((1 - sine) * (1 + sine)) : 0;
  const double distance = length(from_center);
  // This is `ahead - radius * cosine`, in a form that does not cancel when the pair nearly touches.
  const double ratio = (distance + radius) / (ahead + radius * cosine);
  const double travel = distance > radius ? std::min((distance - radius) * ratio, ahead) : 0;
  return Entry{heading * cosine + perpendicular(heading) * sine, travel * cosine,
               travel / path.heading.length};
}

std::optional<Entry> enter(const Difference& difference, const Nearest& start, const Path& path) {
  const std::optional<Entry> entry = enter_edges(difference, path);
  if (!entry) return enter_corners(difference, path);
  if (entry->t >= 0) return entry;
  // A path that heads nearer and has already entered starts within rounding of the surface.
  return Entry{start.separation.normal, start.separation.gap, 0, start.index, start.on_edge};
}

}  // namespace jostle::detail
