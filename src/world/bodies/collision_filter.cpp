#include "world/bodies/collision_filter.hpp"

namespace jostle::detail {

bool CollisionFilter::ignore_each_other(const BodyTraits& a, const BodyTraits& b) const {
  return bodies.ignore_each_other(a, b);
}

}  // namespace jostle::detail
