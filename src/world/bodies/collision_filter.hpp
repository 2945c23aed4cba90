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
    Rule rule = layers.get(a.layer, b.layer);
    if (a.is(flag::kSelective | flag::kFollower) || b.is(flag::kSelective | flag::kFollower)) {
      if (bodies.ignore_each_other(a, b) || followers.are_tied(a, b)) return kNoContact;
      rule.solid = rule.solid && !a.is(flag::kFollower) && !b.is(flag::kFollower);
    }
    return rule;
  }
};

}  // namespace jostle::detail
