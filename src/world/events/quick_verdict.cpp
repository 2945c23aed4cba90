#include "world/events/quick_verdict.hpp"

#include "geometry/quick_separation.hpp"
#include "world/narrow_phase/box_pair.hpp"
#include "world/narrow_phase/hull_planes.hpp"
#include "world/narrow_phase/pair_approach.hpp"

#include <algorithm>

// Here `kStays` means only that a pair is in contact, until `quick_verdict` has looked at the last step.

namespace jostle::detail {
namespace {

/// What their gaps at the two ends of the step tell of a `BoxPair` that did not press.
Verdict judge_boxes(const SweptBodies& bodies, Pair pair, const BoxPair& boxes) {
  const Vec2 start = bodies.start(pair.a).position;
  const Vec2 before = bodies.start(pair.b).position - start;
  const Vec2 after = bodies.end(pair.b).position - bodies.end(pair.a).position;
  const double touching = tolerance(boxes.width(), start);
  const auto [normal, gap] = boxes.separation(before);
  if (gap < 0 || (gap <= touching && boxes.separation(after).gap <= touching)) return Verdict::kStays;
  const double least_gap = std::min(gap, gap + dot(normal, after - before));
  return least_gap > coordinate_noise(start) ? Verdict::kApart : Verdict::kUnknown;
}

/// What a plane between them at the start tells of two shapes that did not press. A pair that stayed on its
/// two sides cannot have met, and one that started across it is in contact.
Verdict judge_by_plane(const SweptBodies& bodies, Pair pair, const Separation& plane) {
  constexpr double kFloatRounding = 1e-5;  // Of the lengths involved, and well above what a float loses.
  const auto [a, b] = pair;
  const Vec2 start = bodies.start(a).position;
  const Vec2 travel = (bodies.end(a).position - start) - (bodies.end(b).position - bodies.start(b).position);
  const auto [normal, before] = plane;
  const double after = before - dot(normal, travel);
  const double rounding = kFloatRounding * (bodies[a].radius + bodies[b].radius + taxicab_length(travel)) +
                          coordinate_noise(start);
  if (before < -rounding) return Verdict::kStays;
  const double touching = tolerance(2 * std::min(bodies[a].radius, bodies[b].radius), start);
  return std::min(before, after) > rounding && std::max(before, after) > touching + rounding
             ? Verdict::kApart
             : Verdict::kUnknown;
}

/// A pair that is not solid has no manifold, so this finds a plane.
Verdict judge_sensed(const SweptBodies& bodies, Pair pair) {
  const Hull a = crowd_hull(bodies, pair.a);
  const Hull b = crowd_hull(bodies, pair.b);
  const Vec2 offset = bodies.start(pair.b).position - bodies.start(pair.a).position;
  const std::optional<Separation> quick = quick_separation(a, b, offset);
  return judge_by_plane(bodies, pair, quick ? *quick : separation(a, b, offset));
}

/// The kernel is quick with circles, so this only takes out those that overlap.
Verdict judge_circles(const SweptBodies& bodies, Pair pair) {
  const double radii = bodies[pair.a].radius + bodies[pair.b].radius;
  return length_squared(bodies.start(pair.b).position - bodies.start(pair.a).position) < radii * radii
             ? Verdict::kStays
             : Verdict::kUnknown;
}

Verdict judge(const SolvedPairs& pairs, std::uint32_t number) {
  const SweptBodies& bodies = pairs.bodies;
  const Pair pair = pairs.chunk.pairs[number];
  const bool is_solid = pairs.places[number] != kNothing;
  if (!is_solid && !rule_in_step(bodies, pair.a, pair.b).report) return Verdict::kApart;
  if (((bodies[pair.a].flags | bodies[pair.b].flags) & flag::kShaped) == 0)
    return judge_circles(bodies, pair);
  if (const BoxPair boxes(bodies, pair.a, pair.b); boxes.is_valid()) return judge_boxes(bodies, pair, boxes);
  return is_solid ? judge_by_plane(bodies, pair, pairs.plane_of(number)) : judge_sensed(bodies, pair);
}

}  // namespace

Verdict quick_verdict(const SolvedPairs& pairs, std::uint32_t pair) {
  const auto [a, b] = pairs.chunk.pairs[pair];
  if (pairs.impulses[pair] > 0 || is_listed_elsewhere(pairs.bodies[a]) ||
      is_listed_elsewhere(pairs.bodies[b]))
    return Verdict::kUnknown;
  const Verdict verdict = judge(pairs, pair);
  return verdict == Verdict::kStays && pairs.old_events[pair] == kNothing ? Verdict::kUnknown : verdict;
}

}  // namespace jostle::detail
