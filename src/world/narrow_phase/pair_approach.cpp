#include "world/narrow_phase/pair_approach.hpp"

#include "geometry/corner.hpp"
#include "world/terrain/one_way.hpp"

#include <cmath>

namespace jostle::detail {
namespace {

/// Removes a ghost collision. Bodies sink into each other a little, so one that slides over two flush ones
/// would meet the corner of the second head-on.
Approach past_corners(const SweptBodies& bodies, std::uint32_t a, std::uint32_t b, Vec2 offset,
                      Vec2 displacement, const Approach& plane) {
  if (!plane.hit || !bodies[a].is(flag::kShaped) || !bodies[b].is(flag::kShaped) ||
      bodies[a].is(flag::kCompound) || bodies[b].is(flag::kCompound))
    return plane;
  const double closing = dot(plane.normal, displacement);
  const double slack = tolerance(std::min(bodies.width(a), bodies.width(b)), {});
  if (plane.gap < -slack || closing <= std::abs(cross(plane.normal, displacement))) return plane;
  const std::optional<Separation> past =
      plane_past_corner(bodies.parts(a).first(), bodies.parts(b).first(), offset, plane.normal, slack);
  if (!past) return plane;
  return {past->normal, past->gap, 0, past->gap < std::max(0.0, dot(past->normal, displacement))};
}

/// It goes by the motions from before any impact, so that every stage gets the same answer.
bool passes_platform(const SweptBodies& bodies, std::uint32_t body, std::uint32_t platform) {
  const std::optional<Side> open = bodies.store().one_way(bodies[platform]);
  if (!open) return false;
  const Leg own = bodies.first_leg(body);
  const Leg other = bodies.first_leg(platform);
  const Vec2 offset = bodies.torus().shortest(other.start - own.start);
  const Vec2 displacement = (own.velocity - other.velocity) * bodies.dt();
  const auto [part, plank] = first_parts(bodies.parts(body), bodies.parts(platform), offset, displacement);
  const Obstacle obstacle = body_obstacle(bodies.store(), bodies[platform], offset, plank);
  const Approach plane =
      approach(bodies.parts(body)[part], bodies.parts(platform)[plank], offset, displacement);
  // A rigid body's centre may rise while a corner still bears down.
  const bool bears_down = dot(plane.normal, displacement) >= 0 || bodies[body].is(flag::kRigid) ||
                          bodies[platform].is(flag::kRigid);
  const OneWayContact contact = bears_down ? OneWayContact::kLoaded : OneWayContact::kRigid;
  return !one_way_holds(obstacle, normal_of(*open, bodies.context().up), {plane.normal, plane.gap},
                        one_way_depth(contact, bodies.width(body), own.start));
}

}  // namespace

bool passes_one_way(const SweptBodies& bodies, std::uint32_t a, std::uint32_t b) {
  return passes_platform(bodies, a, b) || passes_platform(bodies, b, a);
}

/// It walks along the motion, and tries the image that is nearest at each stride.
Vec2 image_met(const Torus& torus, const Parts& a, const Parts& b, Vec2 offset, Vec2 displacement) {
  constexpr double kStridesPerTurn = 8;
  // These widen the quick test on the bounding circles, so that rounding cannot fail a hit.
  constexpr double kWidened = 1.01;
  constexpr double kStrideRounding = 1e-9;
  const Vec2 nearest = torus.reduced(offset);
  const double turns = torus.turns_in(displacement);
  const int strides = static_cast<int>(std::min(turns, kMostTurns) * kStridesPerTurn);
  if (strides == 0) return nearest;
  const Vec2 stride = displacement * (std::min(1.0, kMostTurns / turns) / strides);
  const double reach =
      kWidened * (bounding_radius(a) + bounding_radius(b)) + kStrideRounding * length(stride);
  const double most_aside = reach * length(stride);
  const auto is_hit = [&](Vec2 image) {
    return std::abs(cross(image, stride)) <= most_aside && approach(a, b, image, displacement).hit;
  };
  if (is_hit(nearest)) return nearest;
  Vec2 image = nearest;
  for (int gone = 1; gone <= strides; ++gone) {
    const Vec2 shift = torus.nearest_shift(image - stride * gone);
    image += shift;
    if (shift != Vec2{} && is_hit(image)) return image;
  }
  return nearest;
}

PairApproach pair_approach(const SweptBodies& bodies, std::uint32_t a, std::uint32_t b) {
  auto [time, offset, closing, displacement] = relative_leg(bodies, a, b);
  const Parts hull_a = bodies.parts(a);
  const Parts hull_b = bodies.parts(b);
  if (bodies.torus().wraps()) offset = image_met(bodies.torus(), hull_a, hull_b, offset, displacement);
  return {past_corners(bodies, a, b, offset, displacement, approach(hull_a, hull_b, offset, displacement)),
          time, closing};
}

}  // namespace jostle::detail
