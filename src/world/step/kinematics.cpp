#include "world/step/kinematics.hpp"

#include "world/corner.hpp"
#include "world/terrain/one_way.hpp"

#include <cmath>

namespace jostle::detail {
namespace {

/// Bodies sink into each other a little, so one that slides over two flush ones meets the corner of the
/// second.
Approach past_corners(const WorldState& world, const Traits& a, const Traits& b, Vec2 offset,
                      Vec2 displacement, const Approach& plane) {
  if (!plane.hit || !a.is(flag::kShaped) || !b.is(flag::kShaped)) return plane;
  const double closing = dot(plane.normal, displacement);
  const double slack = tolerance(std::min(world.bodies.width(a), world.bodies.width(b)), {});
  if (plane.gap < -slack || closing <= std::abs(cross(plane.normal, displacement))) return plane;
  const std::optional<Separation> past =
      plane_past_corner(world.bodies.hull(a), world.bodies.hull(b), offset, plane.normal, slack);
  if (!past) return plane;
  return {past->normal, past->gap, 0, past->gap < std::max(0.0, dot(past->normal, displacement))};
}

/// It goes by the motions from before any impact, so that every phase gets the same answer.
bool passes_platform(const WorldState& world, const Traits& body, const Traits& platform) {
  const BodyStore& bodies = world.bodies;
  const std::optional<Side> open = bodies.one_way(platform);
  if (!open) return false;
  const auto leg_of = [&](const Traits& one) {
    return first_leg(world, static_cast<std::uint32_t>(&one - bodies.moving.traits.data()));
  };
  const Obstacle obstacle =
      body_obstacle(bodies, platform, world.torus.shortest(leg_of(platform).start - leg_of(body).start));
  const Vec2 displacement = (leg_of(body).velocity - leg_of(platform).velocity) * world.step.dt;
  const Approach plane = approach(bodies.hull(body), bodies.hull(platform), obstacle.a, displacement);
  // Contacts between moving bodies are soft, so a body that bears down may be in further than the tolerance.
  const double deepest = tolerance(bodies.width(body), leg_of(body).start) +
                         (dot(plane.normal, displacement) >= 0 ? 0.1 * bodies.width(body) : 0);
  return plane.gap < -deepest ||
         !comes_at_open_side(obstacle, plane.normal, normal_of(*open, world.config.up));
}

}  // namespace

bool passes_one_way(const WorldState& world, const Traits& a, const Traits& b) {
  return passes_platform(world, a, b) || passes_platform(world, b, a);
}

Vec2 image_met(const Torus& torus, const Hull& a, const Hull& b, Vec2 offset, Vec2 displacement) {
  const Vec2 nearest = torus.reduced(offset);
  const double turns = torus.turns_in(displacement);
  const int looks = static_cast<int>(std::min(turns, kMostTurns) * 8);
  if (looks == 0) return nearest;
  const Vec2 stride = displacement * (std::min(1.0, kMostTurns / turns) / looks);
  const double reach = 1.01 * (bounding_radius(a) + bounding_radius(b)) + 1e-9 * length(stride);
  const double most_aside = reach * length(stride);
  const auto is_hit = [&](Vec2 image) {
    return std::abs(cross(image, stride)) <= most_aside && approach(a, b, image, displacement).hit;
  };
  if (is_hit(nearest)) return nearest;
  Vec2 image = nearest;
  for (int look = 1; look <= looks; ++look) {
    const Vec2 shift = torus.nearest_shift(image - stride * look);
    image += shift;
    if (shift != Vec2{} && is_hit(image)) return image;
  }
  return nearest;
}

Course course_of(const WorldState& world, std::uint32_t a, std::uint32_t b) {
  auto [time, offset, closing, displacement] = relative_leg(world, a, b);
  const Traits& body_a = world.bodies.moving.traits[a];
  const Traits& body_b = world.bodies.moving.traits[b];
  const Hull hull_a = world.bodies.hull(body_a);
  const Hull hull_b = world.bodies.hull(body_b);
  if (world.torus.wraps()) offset = image_met(world.torus, hull_a, hull_b, offset, displacement);
  return {past_corners(world, body_a, body_b, offset, displacement,
                       approach(hull_a, hull_b, offset, displacement)),
          time, closing};
}

}  // namespace jostle::detail
