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
    const unsigned flags = a.flags | b.flags;
    if ((flags & flag::kSelective) != 0 && ignore_each_other(a, b)) return kNoContact;
    Rule rule = layers.get(a.layer, b.layer);
    if ((flags & flag::kFollower) == 0) return rule;
    rule.solid = false;
    return followers.are_tied(a, b) ? kNoContact : rule;
  }
  /// The rare case of `between`. It is apart so that the common one is inlined.
  [[nodiscard]] bool ignore_each_other(const BodyTraits& a, const BodyTraits& b) const;
};

}  // namespace jostle::detail
