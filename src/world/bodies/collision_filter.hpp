#pragma once

#include "world/bodies/body_store.hpp"
#include "world/bodies/followers.hpp"
#include "world/bodies/rule_table.hpp"

namespace jostle::detail {

/// The rule of a pair that neither collides nor reports.
inline constexpr Rule kNoContact{false, false, false};

/// Decides what happens between two bodies, from their layers and all that overrides those. It is a view.
struct CollisionFilter {
  const RuleTable& layers;
  const BodyStore& bodies;
  const Followers& followers;

  [[nodiscard]] Rule between(const BodyTraits& a, const BodyTraits& b) const {
    const bool may_be_overridden = ((a.flags | b.flags) & (flag::kSelective | flag::kFollower)) != 0;
    return may_be_overridden ? with_overrides(a, b) : layers.get(a.layer, b.layer);
  }
  /// The rare case of `between`. It is apart so that the common one is inlined.
  [[nodiscard]] Rule with_overrides(const BodyTraits& a, const BodyTraits& b) const;
};

}  // namespace jostle::detail
