#pragma once

#include <jostle/spatial/find_pairs.hpp>

#include "world/bodies/body_store.hpp"
#include "world/narrow_phase/manifolds.hpp"

#include <cstdint>
#include <span>

// Manifolds of small polygons by the separating axis test, with all of a polygon's edges in one SIMD vector.
// The edge with the widest gap at the start of the step gives the plane. That is right unless the pair will
// meet on some other feature, which the kernel checks. Such a pair is left to `pair_approach`.

namespace jostle::detail {

struct PolygonInput {
  const Pair* pairs = nullptr;
  const std::uint32_t* places = nullptr;  ///< For each of `pairs`, its place in `batches`.
  const Motion* starts = nullptr;
  const BodyTraits* traits = nullptr;
  const SmallPolygon* polygons = nullptr;
  ManifoldBatch* batches = nullptr;
  Vec2 period;
  double dt = 0;
};

/// Writes the planes of the `chosen` pairs, which are of two small polygons, or else of one and a circle.
/// Appends to `unsure` the pairs whose plane may be wrong.
void collide_polygons(const PolygonInput& input, std::span<const std::uint32_t> chosen, bool with_circles,
                      Buffer<std::uint32_t>& unsure);

}  // namespace jostle::detail
