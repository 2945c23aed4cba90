#include "world/bodies/collision_filter.hpp"

namespace jostle::detail {

Rule CollisionFilter::with_overrides(const BodyTraits& a, const BodyTraits& b) const {
  if (bodies.ignore_each_other(a, b) || followers.are_tied(a, b)) return kNoContact;
  Rule rule = layers.get(a.layer, b.layer);
  rule.solid = rule.solid && !a.is(flag::kFollower) && !b.is(flag::kFollower);
  return rule;
}

}  // namespace jostle::detail
