#include "geometry/difference.hpp"
#include "geometry/entry.hpp"
#include "geometry/hull_pair.hpp"
#include "geometry/nearest.hpp"
#include "geometry/rounding.hpp"

// A ray is a point that moves against its target, which is the same as the target moving the opposite way.

namespace jostle::detail {
namespace {

std::optional<Hit> from_surface(Vec2 from, Vec2 displacement, const Hull& target, Vec2 outward,
                                double noise) {
  if (displacement == Vec2{}) return std::nullopt;
  const Vec2 heading = polar(displacement).unit;
  if (extent(target, heading) - dot(heading, from) <= noise) return std::nullopt;  // It is all behind.
  const bool hits = grazed_side(from, displacement, target, noise) ||
                    (!is_flat(target) && leads_into(outward, displacement, noise));
  return hits ? std::optional(Hit{0, from, outward, false}) : std::nullopt;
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
                        double noise, const FindEntry& find_entry) {
  if (start.gap < -noise) return Hit{0, from, start.normal, true};
  if (start.gap <= noise) return from_surface(from, displacement, target, start.normal, noise);
  if (dot(start.normal, displacement) >= 0) return std::nullopt;
  const std::optional<Entry> entry = find_entry(Path(-displacement));
  if (!entry || entry->t > 1) return std::nullopt;
  return hit_at(*entry, from, displacement, target);
}

}  // namespace

std::optional<Hit> raycast(Vec2 from, Vec2 displacement, const Hull& target, double noise) {
  if (target.normals.empty()) {
    const Vec2 from_center = from - target.points[0];
    return cast(from, displacement, target, circle_separation(from_center, target.radius), noise,
                [&](const Path& path) { return enter_circle(from_center, target.radius, path); });
  }
  const Difference difference(target, circle_hull(0), from);
  const Nearest start = nearest(difference);
  return cast(from, displacement, target, start.separation, noise,
              [&](const Path& path) { return enter(difference, start, path); });
}

}  // namespace jostle::detail
