#pragma once

#include <jostle/spatial/find_pairs.hpp>

#include "world/body_store.hpp"
#include "world/step/contact_batch.hpp"

#include <cstdint>
#include <span>

// The planes of small polygons, in the usual case that the features nearest at the start are those that meet.

namespace jostle::detail {

struct PolygonInput {
  const Pair* pairs = nullptr;
  const std::uint32_t* lanes = nullptr;  ///< Beside `pairs`: their places in `batches`.
  const Motion* starts = nullptr;
  const Traits* traits = nullptr;
  const SmallPolygon* polygons = nullptr;
  ContactBatch* batches = nullptr;
  Vec2 period;
  double dt = 0;
};

/// Writes the planes of the `chosen` pairs, which are of two small polygons, or else of one and a circle.
/// Appends the pairs that it cannot vouch for to `doubtful`.
void find_polygon_planes(const PolygonInput& input, std::span<const std::uint32_t> chosen, bool with_circles,
                         Buffer<std::uint32_t>& doubtful);

}  // namespace jostle::detail
