#include "world/continuous/time_of_impact.hpp"

#include "geometry/quick_separation.hpp"
#include "world/narrow_phase/hull_planes.hpp"

namespace jostle::detail {
namespace {

/// After an impact that does not bounce, rounding can leave this share of the speed still closing.
constexpr double kResidue = 1e-9;

/// Bodies that lose speed with each bounce can bounce for ever within one step, which is called inelastic
/// collapse. So a pair gets only so many impacts, and the solver takes over from there. A nearly elastic pair
/// gets more, since stopping it early would lose energy that it should keep.
std::uint32_t most_impacts(const BodyTraits& a, const BodyTraits& b) {
  constexpr double kNearlyElastic = 0.9;
  constexpr std::uint32_t kMostIfElastic = 16;
  constexpr std::uint32_t kMostOtherwise = 2;
  return std::max(a.restitution, b.restitution) > kNearlyElastic ? kMostIfElastic : kMostOtherwise;
}

/// The restitution that acts at this approach speed. `load` is the speed that the contact held back in the
/// last step. It counts as gravity does in `restitution_threshold`, so that the bottom of a pile does not
/// bounce.
double restitution_at(const StepContext& context, float a, float b, double speed, double load) {
  return speed >= std::max(restitution_threshold(context), kRestingSteps * load) ? std::max(a, b) : 0;
}

/// It gives 0 if no load could matter at this speed, which spares looking the pair up.
double pair_load(const ContactCache& cache, const SweptBodies& bodies, Pair pair, double speed) {
  if (speed >= kRestingSteps * kSubsteps * cache.largest_impulse) return 0;
  const std::uint32_t cached = cache.find(bodies.old_slot(pair.a), bodies.old_slot(pair.b));
  return cached == kNothing ? 0 : double{kSubsteps} * cache.normal_impulses[cached];
}

double wall_load(const ContactCache& cache, std::uint32_t old_slot, const Wall& wall) {
  double load = 0;
  for (const CachedWall& old : cache.walls_of(old_slot))
    load = std::max(load, kSubsteps * old.normal_impulse * dot({old.normal_x, old.normal_y}, wall.normal));
  return load;
}

/// The restitution with which a body meets a wall on its last leg, if that is an impact.
std::optional<double> wall_restitution(const SweptBodies& bodies, const ContactCache& cache,
                                       std::uint32_t slot, const Wall& wall, const SurfaceMaterial& surface) {
  const Leg leg = bodies.last_leg(slot);
  const double speed = dot(leg.velocity, wall.normal);
  if (!wall.hit || speed <= kResidue * magnitude(leg.velocity)) return std::nullopt;
  const double restitution = restitution_at(bodies.context(), bodies[slot].restitution, surface.restitution,
                                            speed, wall_load(cache, bodies.old_slot(slot), wall));
  return restitution > 0 || is_fast(bodies[slot], bodies.rest_of(leg)) ? std::optional(restitution)
                                                                       : std::nullopt;
}

/// Whether a plane stays between two shapes for the rest of the step, or they are parting. Either is far
/// quicker to tell than where they meet, and holds for most neighbours in a crowd.
bool clearly_miss(const SweptBodies& bodies, Pair pair) {
  constexpr double kRoundingShare = 1e-9;  // Of the lengths involved.
  if (((bodies[pair.a].flags | bodies[pair.b].flags) & flag::kCompound) != 0) return false;
  const auto [time, offset, closing, travel] = relative_leg(bodies, pair.a, pair.b);
  const std::optional<Separation> start =
      quick_separation(crowd_hull(bodies, pair.a), crowd_hull(bodies, pair.b), offset);
  if (!start) return false;
  const double radii = bodies[pair.a].radius + bodies[pair.b].radius;
  const double advance = dot(start->normal, travel);
  return advance < -kRoundingShare * taxicab_length(travel) ||
         start->gap - advance > kRoundingShare * (radii + taxicab_length(travel) + taxicab_length(offset));
}

/// `pair_approach` for two circles in an endless world, if they hit. They touch at the lesser root of
/// |offset − travel t|² = radii², which is `excess / reach`.
std::optional<PairApproach> hit_of_circles(const SweptBodies& bodies, Pair pair, double radii) {
  const auto [time, offset, closing, travel] = relative_leg(bodies, pair.a, pair.b);
  const double toward = dot(offset, travel);
  const double beside = cross(offset, travel);
  const double discriminant = radii * radii * length_squared(travel) - beside * beside;
  const double excess = std::max(0.0, length_squared(offset) - radii * radii);
  const double reach = toward + std::sqrt(std::abs(discriminant));
  if (std::min(std::min(toward, discriminant), reach - excess) <= 0) return std::nullopt;
  const double t = excess / reach;
  const Vec2 normal = normalized(offset - travel * t);
  return PairApproach{{normal, dot(normal, offset) - radii, t, true}, time, closing};
}

/// In a pile, most pairs bear too much load to bounce at any angle. That is quicker to tell than where two
/// shapes meet.
bool is_held_by_its_load(const ContactCache& cache, const SweptBodies& bodies, Pair pair) {
  constexpr double kWidened = 1 + 1e-9;  // For rounding.
  if (((bodies[pair.a].flags | bodies[pair.b].flags) & (flag::kShaped | flag::kBullet)) != flag::kShaped)
    return false;
  const double speed = kWidened * length(bodies.start(pair.a).velocity - bodies.start(pair.b).velocity);
  return speed <= restitution_threshold(bodies.context()) ||
         speed < kRestingSteps * pair_load(cache, bodies, pair, speed);
}

std::optional<PairApproach> hit_of(const SweptBodies& bodies, Pair pair) {
  const BodyTraits& a = bodies[pair.a];
  const BodyTraits& b = bodies[pair.b];
  // A bullet takes the exact test, since the quadratic's squares would lose a tiny target on a long path.
  if (((a.flags | b.flags) & (flag::kShaped | flag::kBullet)) == 0 && !bodies.torus().wraps())
    return hit_of_circles(bodies, pair, a.radius + b.radius);
  if (!bodies.torus().wraps() && (!may_hit(bodies, pair.a, pair.b, 0) || clearly_miss(bodies, pair)))
    return std::nullopt;
  const PairApproach approach = pair_approach(bodies, pair.a, pair.b);
  return approach.hit ? std::optional(approach) : std::nullopt;
}

}  // namespace

std::optional<PairImpact> TimeOfImpact::of_pair(std::uint32_t a, std::uint32_t b,
                                                std::uint32_t played) const {
  const BodyTraits& body_a = bodies[a];
  const BodyTraits& body_b = bodies[b];
  if (played >= most_impacts(body_a, body_b) || jams.holds(bodies, a, b) ||
      is_held_by_its_load(cache, bodies, {a, b}))
    return std::nullopt;
  const std::optional<PairApproach> hit = hit_of(bodies, {a, b});
  if (!hit) return std::nullopt;
  const double speed = dot(hit->closing, hit->normal);
  if (speed <= std::max(kResidue * magnitude(hit->closing), jams.least_bounce(a, b))) return std::nullopt;
  const double restitution = restitution_at(bodies.context(), body_a.restitution, body_b.restitution, speed,
                                            pair_load(cache, bodies, {a, b}, speed));
  const Vec2 travel = hit->closing * bodies.dt();
  const bool fast_bullet = (body_a.is(flag::kBullet) || body_b.is(flag::kBullet)) &&
                           (is_fast(body_a, travel) || is_fast(body_b, travel));
  if (restitution == 0 && !fast_bullet && !is_thrown(a) && !is_thrown(b)) return std::nullopt;
  return PairImpact{*hit, restitution};
}

std::optional<WallImpact> TimeOfImpact::on_wall(std::uint32_t slot, Clearances& clearances,
                                                WallSet& walls) const {
  // The first wall is usually near, so a long leg is searched in parts that grow. The first part is so many
  // radii long, but no less than a share of the leg that keeps the parts few.
  constexpr double kFirstPartInRadii = 16;
  constexpr double kLeastFirstPart = 1.0 / 256;
  constexpr double kPartGrowth = 4;
  const BodyTraits& body = bodies[slot];
  const Leg leg = bodies.last_leg(slot);
  const Vec2 rest = bodies.rest_of(leg);
  if (clearances.values()[slot] > taxicab_length(rest)) return std::nullopt;
  const bool fast = is_fast(body, rest);
  if (body.is(flag::kUnpushed | flag::kRigid) ||
      !(fast || body.restitution > 0 || clearances.terrain().has_restitution()))
    return std::nullopt;
  if (clearances.is_in_the_open(slot, leg.start, length(rest))) return std::nullopt;

  const Mover mover = solid_mover(bodies.store(), bodies.layers(), body);
  double end = fast ? std::max(kFirstPartInRadii * body.radius / length(rest), kLeastFirstPart) : 1;
  for (double begin = 0; begin < 1; begin = end, end *= kPartGrowth) {
    const Vec2 from = leg.start + rest * begin;
    const double share = std::min(end, 1.0) - begin;
    for (const Wall& wall : walls.gather(mover, from, rest * share, tolerance(mover.width, from))) {
      const SurfaceMaterial surface = surface_met(bodies.store(), body, wall, rest * share);
      const std::optional<double> restitution = wall_restitution(bodies, cache, slot, wall, surface);
      if (!restitution) continue;
      const double time = std::min(1.0, leg.time + (begin + wall.t * share) * (1 - leg.time));
      return WallImpact{wall, from, rest * share, share * (1 - leg.time), time, *restitution, surface};
    }
  }
  return std::nullopt;
}

void TimeOfImpact::for_each_on_walls(std::uint32_t slot, const WallImpact& first, const WallSet& walls,
                                     FunctionRef<void(const WallImpact&)> visit) const {
  for (const Wall& wall : walls.walls()) {
    const double time = std::min(1.0, first.time + (wall.t - first.wall.t) * first.duration);
    const SurfaceMaterial surface = surface_met(bodies.store(), bodies[slot], wall, first.displacement);
    if (const std::optional<double> restitution = wall_restitution(bodies, cache, slot, wall, surface))
      visit({wall, first.from, first.displacement, first.duration, time, *restitution, surface});
  }
}

void TimeOfImpact::for_each_partner_on_path(std::uint32_t slot, PathSearch& search,
                                            FunctionRef<void(std::uint32_t)> visit) const {
  const BodyTraits& body = bodies[slot];
  const GroupMask present = bodies.census().groups;
  const bool meets_crowd = body.is(flag::kBullet) || is_thrown(slot);
  const LayerBits layers =
      bodies.layers().solid(body.layer) & (meets_crowd ? layers_of(present) : bullet_layers_of(present));
  if (layers == 0 || body.is(flag::kRigid)) return;
  const Leg leg = bodies.last_leg(slot);
  index.begin(search);
  index.add_path({{leg.start, bodies.rest_of(leg), body.radius, slot}, layers}, search);
  index.find_near_paths(search);
  for (const auto [self, other] : search.pairs) {
    if (other == slot || !(meets_crowd || bodies[other].is(flag::kBullet))) continue;
    if (bodies[other].is(flag::kRigid) && (bodies[other].is(flag::kBullet) || !body.is(flag::kBullet)))
      continue;
    if (push_each_other(bodies, slot, other) && pair_approach(bodies, slot, other).hit) visit(other);
  }
}

bool has_solid_bullets(const BodyIndex& index) {
  return std::ranges::any_of(index.partitions(), [](const Partition& partition) {
    return bullet_layers_of(partition.partners) != 0;
  });
}

}  // namespace jostle::detail
