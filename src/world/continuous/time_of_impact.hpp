#pragma once

#include "world/broad_phase/body_index.hpp"
#include "world/narrow_phase/contact_cache.hpp"
#include "world/narrow_phase/pair_approach.hpp"
#include "world/terrain/clearances.hpp"
#include "world/terrain/wall_set.hpp"

#include <optional>

namespace jostle::detail {

/// Slow impacts do not bounce, so that piles can rest. An impact is slow if its speed is under twice what
/// gravity adds in one step.
[[nodiscard]] inline double restitution_threshold(const StepContext& context) {
  return 2 * length(context.gravity) * context.dt;
}

struct PairImpact {
  PairApproach approach;
  double restitution = 0;
};

struct WallImpact {
  Wall wall;
  Vec2 from;  ///< With `displacement`, the part of the leg that `wall` was found for.
  Vec2 displacement;
  double time = 0;
  double restitution = 0;
};

/// Finds a body's next impact on its last leg. It is a view.
///
/// A meeting is an *impact* if it bounces, or if it is too fast for the solver, which knows only one plane
/// for each pair or wall. Every other meeting is left to the solver.
struct TimeOfImpact {
  const SweptBodies& bodies;
  const ContactCache& cache;
  const BodyIndex& index;

  /// `played` is how many impacts the pair has had in this step.
  [[nodiscard]] std::optional<PairImpact> of_pair(std::uint32_t a, std::uint32_t b,
                                                  std::uint32_t played) const;
  [[nodiscard]] std::optional<WallImpact> on_wall(std::uint32_t slot, Clearances& clearances,
                                                  WallSet& walls) const;
  /// Visits the bodies that are solid to this one and that it will meet on its last leg, where either of the
  /// two is a bullet.
  void for_each_bullet_partner(std::uint32_t slot, PathSearch& search,
                               FunctionRef<void(std::uint32_t)> visit) const;
};

/// Whether any bullet is solid to any moving body.
[[nodiscard]] bool has_solid_bullets(const BodyIndex& index);

}  // namespace jostle::detail
