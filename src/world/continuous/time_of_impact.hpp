#pragma once

#include "geometry/segment.hpp"
#include "world/broad_phase/body_index.hpp"
#include "world/continuous/jams.hpp"
#include "world/narrow_phase/pair_approach.hpp"
#include "world/terrain/clearances.hpp"
#include "world/terrain/surface.hpp"

#include <optional>

namespace jostle::detail {

[[nodiscard]] inline double restitution_threshold(const StepContext& context) {
  return kRestingSteps * length(context.gravity) * context.dt;
}

/// A quick test on the circles around two bodies, from `time` to the end of the step. Most pairs fail it. It
/// has no branches, and does not hold in a wrapping world.
[[nodiscard]] inline bool may_hit(const SweptBodies& bodies, std::uint32_t a, std::uint32_t b, double time) {
  constexpr double kWidened = 1 + 1e-9;  // For rounding.
  const Motion& start = bodies.start(a);
  const Vec2 whole_travel = (start.velocity - bodies.start(b).velocity) * bodies.dt();
  const Vec2 offset = bodies.start(b).position - start.position - whole_travel * time;
  const Vec2 travel = whole_travel * (1 - time);
  const double noise = coordinate_noise(start.position) + coordinate_noise(whole_travel) +
                       coordinate_noise(start.velocity * bodies.dt());
  const double reach = (bodies[a].radius + bodies[b].radius) * kWidened + noise;
  const double toward = dot(offset, travel);
  // Other shapes can hit while their origins part.
  const bool is_shaped = ((bodies[a].flags | bodies[b].flags) & flag::kShaped) != 0;
  const bool closes = toward >= -(noise + (kWidened - 1) * reach) * taxicab_length(travel);
  return (unsigned{passes_within(travel, offset, reach)} & (unsigned{is_shaped} | unsigned{closes})) != 0;
}

struct PairImpact {
  PairApproach approach;
  double restitution = 0;
};

struct WallImpact {
  Wall wall;
  Vec2 from;  ///< With `displacement`, the part of the leg that `wall` was found for.
  Vec2 displacement;
  double duration = 0;  ///< Of that part, as a fraction of the step.
  double time = 0;
  double restitution = 0;
  SurfaceMaterial surface;
};

/// Finds a body's next impact on its last leg. It is a view.
///
/// A new contact is an *impact* if it bounces. So is that of a fast body with a wall, or of a fast bullet
/// or a thrown body with anything, since the solver knows only one plane for each. Every other contact is
/// left to the solver. So are those of rigid bodies, but for their being hit by a bullet that is not rigid
/// itself.
struct TimeOfImpact {
  const SweptBodies& bodies;
  const ContactCache& cache;
  const Jams& jams;
  const BodyIndex& index;
  bool may_throw = false;  ///< Whether a body is fast, or is a solid bullet. No other could throw one.

  /// Whether an impact has sent a body off faster than its swept bounds foresaw. Its candidate pairs then no
  /// longer hold all that it may hit, so it searches along its path as a bullet does.
  [[nodiscard]] bool is_thrown(std::uint32_t slot) const {
    const BodyTraits& body = bodies[slot];
    return may_throw && body.is(flag::kDeflected) && body.is(flag::kEscaped) &&
           is_fast(body, bodies.start(slot).velocity * bodies.dt());
  }
  /// `played` is how many impacts the pair has had in this step.
  [[nodiscard]] std::optional<PairImpact> of_pair(std::uint32_t a, std::uint32_t b,
                                                  std::uint32_t played) const;
  [[nodiscard]] std::optional<WallImpact> on_wall(std::uint32_t slot, Clearances& clearances,
                                                  WallSet& walls) const;
  /// Visits `first`, which `on_wall` has just found with `walls`, and the impacts on the other walls of that
  /// search.
  void for_each_on_walls(std::uint32_t slot, const WallImpact& first, const WallSet& walls,
                         FunctionRef<void(const WallImpact&)> visit) const;
  /// Visits the bodies that are solid to this one and that it will meet on its last leg, where either of the
  /// two is a bullet and neither is a rigid bullet. For a body that `is_thrown`, it visits the rest of the
  /// crowd too.
  void for_each_partner_on_path(std::uint32_t slot, PathSearch& search,
                                FunctionRef<void(std::uint32_t)> visit) const;
};

/// Whether any bullet is solid to any moving body.
[[nodiscard]] bool has_solid_bullets(const BodyIndex& index);

}  // namespace jostle::detail
