#pragma once

#include <jostle/spatial/find_pairs.hpp>

#include "world/bodies/swept_bodies.hpp"
#include "world/narrow_phase/box_kernels.hpp"
#include "world/narrow_phase/hull_planes.hpp"
#include "world/narrow_phase/polygon_kernels.hpp"

#include <array>

namespace jostle::detail {

/// Finds the planes of pairs that are not two circles. It sorts the pairs by the method that suits them, and
/// runs each method on its list. One collider serves one thread.
class ShapeCollider {
 public:
  /// Replaces the planes of such pairs in `batches`. `places` has the place of each of `pairs`.
  void collide(const SweptBodies& bodies, std::span<const Pair> pairs, const std::uint32_t* places,
               ManifoldBatch* batches);

 private:
  /// A pair's method is the sum of its bodies' methods, up to `kHulls`.
  enum Method : std::uint8_t { kCircles, kCircleAndPolygon, kPolygons, kHulls, kMethodCount };

  [[nodiscard]] static unsigned method_of(const BodyTraits& body);
  void sort_by_method(const SweptBodies& bodies, std::span<const Pair> pairs, const std::uint32_t* places);
  /// Writes the planes of the upright boxes among the pairs of polygons, and takes those off the list.
  void take_boxes(const Vec2* half_sizes, const PolygonInput& input);

  std::array<Buffer<std::uint32_t>, kMethodCount> lists_;
  BoxBlock boxes_;
  HullPlaneFinder hulls_;
};

}  // namespace jostle::detail
