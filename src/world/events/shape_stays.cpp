#include "world/events/shape_stays.hpp"

#include "core/prefetch.hpp"
#include "geometry/climb.hpp"
#include "geometry/directions.hpp"
#include "geometry/quick_separation.hpp"
#include "world/narrow_phase/box_pair.hpp"
#include "world/narrow_phase/hull_planes.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

/// Two normals are the same if the sine between them is below this. It allows for rounding to floats.
constexpr double kSameSine = 0x1p-20;
/// The same for the rounding of doubles.
constexpr double kExactlyParallel = 0x1p-44;

/// The edge or corner with which a hull's core leads in a direction.
struct LeadingSide {
  Vec2 start;
  Vec2 end;
  const Vec2* normal = nullptr;  ///< Null for a corner.
};

std::size_t corner_that_leads(const Hull& hull, Vec2 along) {
  if (hull.points.size() > SmallPolygon::kCorners)
    return leading_corner(hull, along, guess_leading_corner(hull, along));
  std::size_t best = 0;
  double reach = dot(hull.points[0], along);
  for (std::size_t i = 1; i < hull.points.size(); ++i) {
    // It has no branch, since in a crowd any corner is as likely to lead as another.
    const double further = dot(hull.points[i], along);
    best ^= (best ^ i) & (0 - std::size_t{further > reach});
    reach = std::max(reach, further);
  }
  return best;
}

LeadingSide leading_side(const Hull& hull, Vec2 along) {
  const std::size_t count = hull.normals.size();
  if (count == 0) return {hull.points[0], hull.points[0]};
  const std::size_t corner = corner_that_leads(hull, along);
  const std::size_t before = corner + count * std::size_t{corner == 0} - 1;
  const bool is_before = dot(hull.normals[before], along) > dot(hull.normals[corner], along);
  const std::size_t edge = corner ^ ((corner ^ before) & (0 - std::size_t{is_before}));
  if (std::abs(cross(hull.normals[edge], along)) > kSameSine)
    return {hull.points[corner], hull.points[corner]};
  return {hull.points[edge], hull.points[(edge + 1) * std::size_t{edge + 1 < count}], &hull.normals[edge]};
}

/// The exact contact of two hulls whose normal is known to the precision of a float. The point is from `a`'s
/// origin. There is none unless they are `touching`, or nearer.
std::optional<Contact> sharpened(const Hull& a, const Hull& b, Vec2 offset, Vec2 rounded, double touching) {
  const LeadingSide side_a = leading_side(a, rounded);
  const LeadingSide side_b = leading_side(b, -rounded);
  // Of two edges that are nearly parallel, a float cannot tell which has the normal.
  if (side_a.normal != nullptr && side_b.normal != nullptr &&
      std::abs(cross(*side_a.normal, *side_b.normal)) > kExactlyParallel)
    return std::nullopt;
  const Vec2 to_start = offset + side_b.start - side_a.start;
  const Vec2 to_end = offset + side_b.end - side_a.start;
  Vec2 normal;
  if (side_a.normal != nullptr) {
    normal = *side_a.normal;
  } else {
    normal = side_b.normal != nullptr ? -*side_b.normal : polar(to_start).unit;
  }
  const double gap = std::min(dot(to_start, normal), dot(to_end, normal)) - a.radius - b.radius;
  // The sides face each other, so that of `b` runs the other way.
  const double low = std::max(0.0, cross(normal, to_end));
  const double high = std::min(cross(normal, side_a.end - side_a.start), cross(normal, to_start));
  // Where two sharp corners meet, another face may have a shallower overlap, by less than a float can tell.
  const double room = std::min(cross(normal, to_start), cross(normal, side_a.end - side_a.start - to_end));
  if (a.radius + b.radius == 0 && room < touching) return std::nullopt;
  // Two sides can be near each other's planes and yet far apart along them.
  if (std::max(gap, 0.0) + std::max(low - high, 0.0) > touching ||
      length_squared(normal - rounded) > 4 * kSameSine * kSameSine)
    return std::nullopt;
  return Contact{normal, -gap,
                 side_a.start + normal * (a.radius + gap / 2) + perpendicular(normal) * ((low + high) / 2)};
}

/// The same for a pair that is not solid, and so has no manifold to start from.
std::optional<Contact> sensed(const Hull& a, const Hull& b, Vec2 offset, double touching) {
  const std::optional<Separation> quick = quick_separation(a, b, offset);
  const Separation apart = quick ? *quick : separation(a, b, offset);
  const auto [normal, gap] = apart;
  if (gap > touching) return std::nullopt;
  if (a.normals.empty()) return Contact{normal, -gap, a.points[0] + normal * (a.radius + gap / 2)};
  if (b.normals.empty()) return Contact{normal, -gap, offset + b.points[0] - normal * (b.radius + gap / 2)};
  return quick ? sharpened(a, b, offset, normal, touching)
               : Contact{normal, -gap, contact_point(a, b, offset, apart)};
}

void set_stay(ShapeStays& out, std::uint32_t i, const Contact& contact) {
  out.normals.set(i, contact.normal);
  out.points.set(i, contact.point);
  out.gaps[i] = -contact.depth;
  out.is_known[i] = 1;
}

/// Describes the pairs of an upright box with another or with a circle. Returns a bit for each other pair
/// that has a shape.
std::uint64_t find_box_stays(const SolvedPairs& pairs, std::span<const std::uint32_t> chosen,
                             ShapeStays& out) {
  const SweptBodies& bodies = pairs.bodies;
  std::uint64_t others = 0;
  for (std::uint32_t i = 0; i < chosen.size(); ++i) {
    const auto [a, b] = pairs.chunk.pairs[chosen[i]];
    out.is_known[i] = 0;
    if (((bodies[a].flags | bodies[b].flags) & flag::kShaped) == 0) continue;
    if (const BoxPair boxes(bodies, a, b); boxes.is_valid()) {
      const Vec2 start = bodies.start(a).position;
      const Vec2 offset = bodies.start(b).position - start;
      const Separation apart = boxes.separation(offset);
      // Opposite faces tie for boxes that are level with each other, and the exact test chooses.
      if (apart.gap <= tolerance(boxes.width(), start) && dot(apart.normal, offset) > 0)
        set_stay(out, i, {apart.normal, -apart.gap, boxes.contact_point(offset, apart)});
    } else {
      others |= std::uint64_t{1} << i;
      prefetch(&bodies.store().details(bodies[a]));
      prefetch(&bodies.store().details(bodies[b]));
    }
  }
  return others;
}

}  // namespace

void find_shape_stays(const SolvedPairs& pairs, std::span<const std::uint32_t> chosen, ShapeStays& out) {
  const SweptBodies& bodies = pairs.bodies;
  for_each_bit(find_box_stays(pairs, chosen, out), [&](std::uint32_t i) {
    const auto [a, b] = pairs.chunk.pairs[chosen[i]];
    const Vec2 start = bodies.start(a).position;
    const Hull hull_a = crowd_hull(bodies, a);
    const Hull hull_b = crowd_hull(bodies, b);
    const Vec2 offset = bodies.start(b).position - start;
    const double touching = tolerance(std::min(bodies.width(a), bodies.width(b)), start);
    const std::optional<Contact> contact =
        pairs.places[chosen[i]] == kNothing
            ? sensed(hull_a, hull_b, offset, touching)
            : sharpened(hull_a, hull_b, offset, pairs.plane_of(chosen[i]).normal, touching);
    if (contact) set_stay(out, i, *contact);
  });
}

}  // namespace jostle::detail
