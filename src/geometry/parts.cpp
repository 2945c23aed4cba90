#include "geometry/parts.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace jostle::detail {
namespace {

/// The pair of parts with the least `key_of(a's, b's)`.
template <class KeyOf>
PartPair least_pair(const Parts& a, const Parts& b, const KeyOf& key_of) {
  if (a.is_convex() && b.is_convex()) return {};
  PartPair best{};
  auto least = key_of(a.first(), b.first());
  for (std::uint32_t i = 0; i < a.size(); ++i) {
    for (std::uint32_t j = i == 0 ? 1 : 0; j < b.size(); ++j) {
      const auto key = key_of(a[i], b[j]);
      if (key >= least) continue;
      least = key;
      best = {i, j};
    }
  }
  return best;
}

}  // namespace

ShapeParts::ShapeParts(const Shape& shape, double angle) {
  const auto* compound = shape.as<Compound>();
  if (compound == nullptr) {
    only_ = ShapeHull(shape, angle);
    return;
  }
  const Vec2 turn = turn_of(angle);
  all_.make().reserve(compound->parts().size());
  for (const CompoundPart& part : compound->parts()) all_.get()->emplace_back(part, turn);
}

void ShapeParts::set_turn(const Shape& shape, Vec2 turn) {
  if (all_.get() == nullptr) return only_.set_turn(shape, turn);
  const CompoundPart* part = shape.as<Compound>()->parts().data();
  for (ShapeHull& hull : *all_.get()) hull.set_turn(*part++, turn);
}

double extent(const Parts& parts, Vec2 along) {
  double furthest = extent(parts.first(), along);
  for (std::uint32_t i = 1; i < parts.size(); ++i) furthest = std::max(furthest, extent(parts[i], along));
  return furthest;
}

Aabb bounds(const Parts& parts) {
  Aabb box = bounds(parts.first());
  for (std::uint32_t i = 1; i < parts.size(); ++i) box = merged(box, bounds(parts[i]));
  return box;
}

double bounding_radius(const Parts& parts) {
  double radius = 0;
  for (std::uint32_t i = 0; i < parts.size(); ++i) radius = std::max(radius, bounding_radius(parts[i]));
  return radius;
}

double narrowest_width(const Parts& parts) {
  double width = HUGE_VAL;
  for (std::uint32_t i = 0; i < parts.size(); ++i) width = std::min(width, narrowest_width(parts[i]));
  return width;
}

PartPair nearest_parts(const Parts& a, const Parts& b, Vec2 offset) {
  return least_pair(a, b,
                    [&](const Hull& one, const Hull& other) { return separation(one, other, offset).gap; });
}

PartPair first_parts(const Parts& a, const Parts& b, Vec2 offset, Vec2 displacement) {
  return least_pair(a, b, [&](const Hull& one, const Hull& other) {
    const Approach plane = approach(one, other, offset, displacement);
    return plane.hit ? std::pair(plane.t, plane.gap)
                     : std::pair(HUGE_VAL, plane.gap - plane.t * dot(plane.normal, displacement));
  });
}

}  // namespace jostle::detail
