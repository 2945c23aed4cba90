#include "world/step/impacts.hpp"

#include "world/step/clearance.hpp"

namespace jostle::detail {
namespace {

/// After an impact that does not bounce, rounding can leave this much of the speed still closing.
constexpr double kResidue = 1e-9;

/// A quick test on the circles around two bodies, which most links fail.
bool may_meet(const WorldState& world, const Link& link, double radii) {
  const Motion& a = world.step.starts[link.slots[0]];
  const Motion& b = world.step.starts[link.slots[1]];
  if (world.torus.wraps()) return true;
  const Vec2 offset = b.position - a.position;
  const Vec2 travel = (a.velocity - b.velocity) * world.step.dt;
  const double squared = length_squared(travel);
  const Vec2 nearest = offset - travel * (std::clamp(dot(offset, travel), 0.0, squared) / (squared + 1e-300));
  const double reach = radii * (1 + 1e-9) + coordinate_noise(a.position) + coordinate_noise(travel);
  return length_squared(nearest) <= reach * reach;
}

/// `course_of` for two circles in an endless world, if they hit.
std::optional<Course> hit_of_circles(const WorldState& world, const Link& link, double radii) {
  const auto [time, offset, closing, travel] = relative_leg(world, link.slots[0], link.slots[1]);
  const double toward = dot(offset, travel);
  const double beside = cross(offset, travel);
  const double discriminant = radii * radii * length_squared(travel) - beside * beside;
  const double excess = std::max(0.0, length_squared(offset) - radii * radii);
  const double reach = toward + std::sqrt(std::abs(discriminant));
  if (std::min(std::min(toward, discriminant), reach - excess) <= 0) return std::nullopt;
  const double t = excess / reach;
  const Vec2 normal = normalized(offset - travel * t);
  return Course{{normal, dot(normal, offset) - radii, t, true}, time, closing};
}

std::optional<Course> hit_of(const WorldState& world, const Link& link, const Traits& a, const Traits& b) {
  // Squares lose a tiny bullet's target on a long way.
  if (((a.flags | b.flags) & (flag::kShaped | flag::kBullet)) == 0 && !world.torus.wraps())
    return hit_of_circles(world, link, a.radius + b.radius);
  if (!may_meet(world, link, a.radius + b.radius)) return std::nullopt;
  const Course course = course_of(world, link.slots[0], link.slots[1]);
  return course.hit ? std::optional(course) : std::nullopt;
}

/// 0 if no load could matter at this speed, which spares looking it up.
double carried_load(const WorldState& world, const Link& link, double speed) {
  if (speed >= 2.0 * kSubsteps * world.history.largest_push) return 0;
  const std::uint32_t entry =
      world.history.find(world.step.old_slots[link.slots[0]], world.step.old_slots[link.slots[1]]);
  return entry == kNothing ? 0 : double{kSubsteps} * world.history.pushes[entry];
}

double carried_load(WorldState& world, std::uint32_t slot, const Wall& wall) {
  double load = 0;
  for (const WallPush& old : world.history.walls_of(world.step.old_slots[slot])) {
    load = std::max(load, kSubsteps * old.push * dot({old.normal_x, old.normal_y}, wall.normal));
  }
  return load;
}

}  // namespace

std::optional<PairImpact> next_pair_impact(const WorldState& world, const Link& link) {
  const Traits& a = world.bodies.moving.traits[link.slots[0]];
  const Traits& b = world.bodies.moving.traits[link.slots[1]];
  // Bodies that lose speed with each bounce can bounce for ever within one step. The solver takes over from
  // here.
  if (link.impacts >= (std::max(a.restitution, b.restitution) > 0.9 ? 16U : 2U)) return std::nullopt;
  const std::optional<Course> hit = hit_of(world, link, a, b);
  if (!hit) return std::nullopt;
  const Course& course = *hit;
  const double speed = dot(course.closing, course.normal);
  if (speed <= kResidue * magnitude(course.closing)) return std::nullopt;
  const double restitution = restitution_at(world, a, b, speed, carried_load(world, link, speed));
  const Vec2 travel = course.closing * world.step.dt;
  const bool fast_bullet =
      (a.is(flag::kBullet) || b.is(flag::kBullet)) && (is_fast(a, travel) || is_fast(b, travel));
  if (restitution == 0 && !fast_bullet) return std::nullopt;
  return PairImpact{course, restitution};
}

std::optional<WallImpact> next_wall_impact(WorldState& world, std::uint32_t slot, WallSet& walls) {
  const Traits& body = world.bodies.moving.traits[slot];
  const Leg leg = last_leg(world, slot);
  const Vec2 rest = leg.velocity * ((1 - leg.time) * world.step.dt);
  if (world.bodies.moving.clearances[slot] > std::abs(rest.x) + std::abs(rest.y)) return std::nullopt;
  const bool fast = is_fast(body, rest);
  if (body.is(flag::kUnpushed) || !(fast || body.restitution > 0 || world.terrain_bounces))
    return std::nullopt;
  if (is_in_the_open(world, slot, leg.start, length(rest))) return std::nullopt;

  const Mover mover = solid_mover(world, body);
  // The first wall is usually near, so a long leg is searched in parts that grow.
  double end = fast ? std::max(16 * body.radius / length(rest), 1.0 / 256) : 1;
  for (double begin = 0; begin < 1; begin = end, end *= 4) {
    const Vec2 from = leg.start + rest * begin;
    const double share = std::min(end, 1.0) - begin;
    for (const Wall& wall : walls.gather(mover, from, rest * share, tolerance(mover.width, from))) {
      const double speed = dot(leg.velocity, wall.normal);
      if (!wall.hit || speed <= kResidue * magnitude(leg.velocity)) continue;
      const double restitution =
          restitution_at(world, body, *wall.obstacle.owner, speed, carried_load(world, slot, wall));
      const double time = std::min(1.0, leg.time + (begin + wall.t * share) * (1 - leg.time));
      if (fast || restitution > 0) return WallImpact{wall, from, rest * share, time, restitution};
    }
  }
  return std::nullopt;
}

void for_each_bullet_partner(const WorldState& world, std::uint32_t slot, PathSearch& search,
                             FunctionRef<void(std::uint32_t)> visit) {
  const Traits& body = world.bodies.moving.traits[slot];
  const GroupMask present = world.step.census.groups;
  const LayerBits layers =
      world.rules.solid(body.layer) & layers_of(body.is(flag::kBullet) ? present : present >> 32U);
  if (layers == 0) return;
  const Leg leg = last_leg(world, slot);
  world.index.begin(search);
  world.index.add_path(
      {{leg.start, leg.velocity * ((1 - leg.time) * world.step.dt), body.radius, slot}, layers}, search);
  world.index.find_near_paths(search);
  for (const auto [self, other] : search.pairs) {
    const Traits& partner = world.bodies.moving.traits[other];
    if (other == slot || !(body.is(flag::kBullet) || partner.is(flag::kBullet))) continue;
    if (push_each_other(world, body, partner) && course_of(world, slot, other).hit) visit(other);
  }
}

}  // namespace jostle::detail
