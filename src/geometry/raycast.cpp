#include "geometry/difference.hpp"
#include "geometry/entry.hpp"
#include "geometry/hull_pair.hpp"
#include "geometry/nearest.hpp"

// A ray is a point that moves against its target, which is the same as the target moving the opposite way.

namespace jostle::detail {
namespace {

/// For a ray that starts on a surface that has no skin, where more than one edge may meet.
bool leaves_sharp_surface(Vec2 from, Vec2 displacement, const Hull& target) {
  for (std::size_t k = 0; k < target.normals.size(); ++k) {
    const Vec2 normal = target.normals[k];
    const bool starts_on_edge = height_above(normal, from - target.points[k]) >= 0;
    if (starts_on_edge && height_above(normal, displacement) > 0) return true;
  }
  // A segment has no edges at its ends, and a point has none at all.
  for (const Vec2 point : target.points) {
    if (dot(point - from, displacement) > 0) return false;
  }
  return true;
}

std::optional<Hit> from_inside_or_surface(Vec2 from, Vec2 displacement, const Hull& target,
                                          const Separation& start) {
  if (start.gap < 0) return Hit{0, from, start.normal, true};
  if (displacement == Vec2{} || height_above(start.normal, displacement) > 0) return std::nullopt;
  if (target.radius == 0 && leaves_sharp_surface(from, displacement, target)) return std::nullopt;
  return Hit{0, from, start.normal, false};
}

/// The point is placed from the target, since a long ray's own would round to somewhere off the surface.
Hit hit_at(const Entry& entry, Vec2 from, Vec2 displacement, const Hull& target) {
  const Vec2 on_surface = target.points[entry.index] + entry.normal * target.radius;
  if (!entry.on_edge) return {entry.t, on_surface, entry.normal, false};
  const Vec2 on_ray = from + displacement * entry.t;
  return {entry.t, on_ray - entry.normal * dot(entry.normal, on_ray - on_surface), entry.normal, false};
}

/// `find_entry` is asked only if the ray starts outside and heads nearer.
template <class FindEntry>
std::optional<Hit> cast(Vec2 from, Vec2 displacement, const Hull& target, const Separation& start,
                        const FindEntry& find_entry) {
  if (start.gap <= 0) return from_inside_or_surface(from, displacement, target, start);
  if (dot(start.normal, displacement) >= 0) return std::nullopt;
  const std::optional<Entry> entry = find_entry(Path(-displacement));
  if (!entry || entry->t > 1) return std::nullopt;
  return hit_at(*entry, from, displacement, target);
}

}  // namespace

std::optional<Hit> raycast(Vec2 from, Vec2 displacement, const Hull& target) {
  if (target.normals.empty()) {
    const Vec2 from_center = from - target.points[0];
    return cast(from, displacement, target, circle_separation(from_center, target.radius),
                [&](const Path& path) { return enter_circle(from_center, target.radius, path); });
  }
  const Difference difference(target, circle_hull(0), from);
  const Nearest start = nearest(difference);
  return cast(from, displacement, target, start.separation,
              [&](const Path& path) { return enter(difference, start, path); });
}

}  // namespace jostle::detail
