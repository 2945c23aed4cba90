#pragma once

#include "world/events/pair_events.hpp"
#include "world/events/stay_kernels.hpp"

namespace jostle::detail {

/// Finds the contacts of the `chosen` stays that have a shape and began the step in contact. Their manifolds
/// tell which sides meet, which spares the exact test of each pair.
void find_shape_stays(const SolvedPairs& pairs, std::span<const std::uint32_t> chosen, ShapeStays& out);

}  // namespace jostle::detail
