#include "geometry/difference.hpp"
#include "geometry/entry.hpp"
#include "geometry/hull_pair.hpp"
#include "geometry/nearest.hpp"
#include "geometry/upright_boxes.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::detail {
namespace {

bool is_closing(Vec2 normal, Vec2 displacement) { return height_above(normal, displacement) > 0; }

/// The gap is a convex function of time, so a pair that is not closing now never will be.
bool is_settled_at_start(const Separation& start, Vec2 displacement) {
  return start.gap < 0 || !is_closing(start.normal, displacement);
}

Approach at_start(const Separation& start) { return {start.normal, start.gap, 0, start.gap < 0}; }

Approach at_entry(const Entry& entry) {
  return {entry.normal, entry.gap, std::min(entry.t, 1.0), entry.t <= 1};
}

/// The plane along the path, for one that passes a corner. `side` has the sign of `path.beside`.
Approach passing(Vec2 from_corner, double radius, const Path& path, double side) {
  const Vec2 normal = perpendicular(path.heading.unit) * (side < 0 ? -1 : 1);
  const double gap = std::max(0.0, height_above(normal, from_corner, radius));
  return {normal, gap, std::clamp(path.level_with(from_corner), 0.0, 1.0), false};
}

/// The plane of a miss that is nearest at its end. Ending within rounding of a sharp corner can leave `end`
/// facing any way; the plane of the whole line is always safe.
Approach stopping_short(const Separation& end, Vec2 from_corner, double radius, const Path& path,
                        const Approach& whole_line) {
  const double closing = dot(end.normal, path.displacement);
  if (closing <= 0 || end.gap <= 0) return whole_line;
  return {end.normal, std::max(closing, dot(end.normal, from_corner) - radius), 1, false};
}

bool is_cut_short(const Approach& whole_line) { return !whole_line.hit && whole_line.t == 1; }

Approach circle_line(Vec2 from_center, double radius, const Path& path) {
  const double beside = path.beside(from_center);
  if (std::abs(beside) < radius * path.heading.length) {
    const std::optional<Entry> entry = enter_circle(from_center, radius, path);
    if (entry && is_closing(entry->normal, path.displacement)) return at_entry(*entry);
  }
  return passing(from_center, radius, path, beside);
}

Approach approach_circle(Vec2 from_center, double radius, Vec2 displacement) {
  const Separation start = circle_separation(from_center, radius);
  if (is_settled_at_start(start, displacement)) return at_start(start);
  const Path path(displacement);
  const Approach whole_line = circle_line(from_center, radius, path);
  if (!is_cut_short(whole_line)) return whole_line;
  const Separation end = circle_separation(from_center - displacement, radius);
  return stopping_short(end, from_center, radius, path, whole_line);
}

/// The corner furthest to one side of the path; of several, the one that the path reaches first.
Vec2 outermost_corner(const Difference& difference, const Path& path, double side) {
  Vec2 best = difference.from_corner(0);
  for (std::size_t k = 1; k < difference.size(); ++k) {
    const Vec2 corner = difference.from_corner(k);
    const double lead = side * (path.beside(best) - path.beside(corner));
    if (lead > 0 || (lead == 0 && dot(corner - best, path.displacement) < 0)) best = corner;
  }
  return best;
}

/// The approach if the path went on for ever, but with `t` and `hit` for the real one.
Approach difference_line(const Difference& difference, const Nearest& start, const Path& path) {
  double lowest = path.beside(difference.from_corner(0));
  double highest = lowest;
  for (std::size_t k = 1; k < difference.size(); ++k) {
    const double beside = path.beside(difference.from_corner(k));
    lowest = std::min(lowest, beside);
    highest = std::max(highest, beside);
  }
  const double reach = difference.radius() * path.heading.length;
  if (lowest < reach && highest > -reach) {
    const std::optional<Entry> entry = enter(difference, start, path);
    if (entry && is_closing(entry->normal, path.displacement)) return at_entry(*entry);
  }
  const double side = lowest + highest < 0 ? -1 : 1;
  return passing(outermost_corner(difference, path, side), difference.radius(), path, side);
}

/// The usual case in a crowd: the edge that is nearest at the start stays so until the hit or the end.
std::optional<Approach> along_one_edge(const FacingEdge& edge, Vec2 displacement) {
  const auto [normal, gap] = edge.separation;
  const double closing = dot(normal, displacement);
  const double t = std::min(gap / closing, 1.0);
  const double slide = t * cross(normal, displacement);
  // Hits near the ends are left to the full test, which alone tells a corner met from a corner grazed.
  const double room = std::min(edge.after_start - slide, edge.before_end + slide);
  if (room <= std::abs(slide) * 0x1p-40) return std::nullopt;
  return Approach{normal, gap, t, gap <= closing};
}

FacingEdge facing_edge(const Difference& difference, const Nearest& found) {
  const Vec2 normal = found.separation.normal;
  return {found.separation, cross(normal, difference.from_corner(found.index)),
          cross(difference.from_corner(found.index + 1), normal)};
}

Approach approach_difference(const Difference& difference, Vec2 displacement) {
  const Nearest start = nearest(difference);
  if (is_settled_at_start(start.separation, displacement)) return at_start(start.separation);
  if (start.on_edge) {
    if (const auto simple = along_one_edge(facing_edge(difference, start), displacement)) return *simple;
  }
  const Path path(displacement);
  const Approach whole_line = difference_line(difference, start, path);
  if (!is_cut_short(whole_line)) return whole_line;
  const Nearest end = nearest(difference, displacement);
  return stopping_short(end.separation, difference.from_corner(end.index), difference.radius(), path,
                        whole_line);
}

}  // namespace

Approach approach(const Hull& a, const Hull& b, Vec2 offset, Vec2 displacement) {
  if (are_circles(a, b)) {
    return approach_circle(from_corner(a.points[0], b.points[0], offset), a.radius + b.radius, displacement);
  }
  if (const std::optional<FacingEdge> edge = facing_edge_of_boxes(a, b, offset)) {
    if (is_settled_at_start(edge->separation, displacement)) return at_start(edge->separation);
    if (const auto simple = along_one_edge(*edge, displacement)) return *simple;
  }
  return approach_difference(Difference(a, b, offset), displacement);
}

}  // namespace jostle::detail
