#pragma once

#include "world/broad_phase/body_index.hpp"
#include "world/narrow_phase/contact_cache.hpp"
#include "world/narrow_phase/pair_approach.hpp"
#include "world/terrain/clearances.hpp"
#include "world/terrain/surface.hpp"

#include <optional>

namespace jostle::detail {

/// Slow impacts do not bounce, so that piles can rest. An impact is slow if its speed is under what its load
/// adds in this many steps. A resting body arrives with one step's worth, and this leaves a margin.
inline constexpr double kRestingSteps = 2;

[[nodiscard]] inline double restitution_threshold(const StepContext& context) {
  return kRestingSteps * length(context.gravity) * context.dt;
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
/// with anything, since the solver knows only one plane for each. Every other contact is left to the solver.
/// So are those of rigid bodies, but for their being hit by a bullet that is not rigid itself.
struct TimeOfImpact {
  const SweptBodies& bodies;
  const ContactCache& cache;
  const BodyIndex& index;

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
  /// two is a bullet and neither is a rigid bullet.
  void for_each_bullet_partner(std::uint32_t slot, PathSearch& search,
                               FunctionRef<void(std::uint32_t)> visit) const;
};

/// Whether any bullet is solid to any moving body.
[[nodiscard]] bool has_solid_bullets(const BodyIndex& index);

}  // namespace jostle::detail
