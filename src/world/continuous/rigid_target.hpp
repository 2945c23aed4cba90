#pragma once

#include "world/continuous/time_of_impact.hpp"
#include "world/narrow_phase/contact_point.hpp"

namespace jostle::detail {

/// What a bullet's impact on a rigid body does.
struct TargetHit {
  Vec2 bullet_change;  ///< Of its velocity.
  Vec2 target_change;
  double spin_change = 0;
  ContactPoint contact;  ///< As the bullet sees it.
};

/// It is `impact_response` with the target's rotation: the impulse acts at the point that is hit. The bullet
/// is the first body of `impact`.
[[nodiscard]] TargetHit hit_on_rigid_body(const SweptBodies& bodies, std::uint32_t bullet,
                                          std::uint32_t target, const PairImpact& impact);

}  // namespace jostle::detail
