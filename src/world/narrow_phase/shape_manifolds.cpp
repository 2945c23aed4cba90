#include "world/narrow_phase/shape_manifolds.hpp"

#include "world/narrow_phase/box_pair.hpp"
#include "world/narrow_phase/polygon_kernels.hpp"

namespace jostle::detail {
namespace {

/// Writes the planes of those `chosen` pairs that are upright boxes, and takes them off the list. It leaves
/// the pairs that meet near a corner, where the plane is a matter for the other tests.
void collide_boxes(const SweptBodies& bodies, const PolygonInput& input, Buffer<std::uint32_t>& chosen) {
  constexpr double kCornerShare = 0.01;  // Of the narrower box's width.
  const double per_substep = kSubsteps / input.dt;
  std::size_t kept = 0;
  for (const std::uint32_t i : chosen) {
    const auto [a, b] = input.pairs[i];
    chosen[kept++] = i;
    const BoxPair boxes(bodies, a, b);
    if (!boxes.is_valid()) continue;
    const Vec2 offset = bodies.torus().shortest(input.starts[b].position - input.starts[a].position);
    const Vec2 travel = (input.starts[a].velocity - input.starts[b].velocity) * input.dt;
    const Vec2 normal = boxes.widest_axis(offset);
    const Vec2 gaps = boxes.core_gaps(offset);
    const double gap = std::max(gaps.x, gaps.y);
    const double room = -std::min(gaps.x, gaps.y) - std::abs(cross(normal, travel));
    const bool stay_apart = gap > std::max(dot(normal, travel), 0.0);
    const bool meet_on_faces = std::min(room - kCornerShare * boxes.width(), dot(normal, offset)) > 0;
    ManifoldBatch& batch = input.batches[input.places[i] / kBatchSize];
    const std::size_t lane = input.places[i] % kBatchSize;
    batch.normal_x[lane] = static_cast<float>(normal.x);
    batch.normal_y[lane] = static_cast<float>(normal.y);
    batch.separation[lane] = static_cast<float>(gap * per_substep);
    kept -= static_cast<std::size_t>(stay_apart) | static_cast<std::size_t>(meet_on_faces);
  }
  chosen.resize(kept);
}

}  // namespace

void ShapeCollider::collide(const SweptBodies& bodies, std::span<const Pair> pairs,
                            const std::uint32_t* places, ManifoldBatch* batches) {
  sort_by_method(bodies, pairs, places);
  const BodyColumns columns = bodies.columns();
  const PolygonInput input{.pairs = pairs.data(),
                           .places = places,
                           .starts = columns.starts,
                           .traits = columns.traits,
                           .polygons = bodies.store().small_polygons().data(),
                           .batches = batches,
                           .period = bodies.torus().period(),
                           .dt = bodies.dt()};
  collide_boxes(bodies, input, lists_[kPolygons]);
  collide_polygons(input, lists_[kCircleAndPolygon], /*with_circles=*/true, lists_[kHulls]);
  collide_polygons(input, lists_[kPolygons], /*with_circles=*/false, lists_[kHulls]);
  for_each_block(lists_[kHulls], [&](std::span<const std::uint32_t> chosen) {
    hulls_.collide(bodies, pairs, chosen, places, batches);
  });
}

/// 0 for a circle, 1 for a small polygon, and `kHulls` for any other shape.
unsigned ShapeCollider::method_of(const BodyTraits& body) {
  const auto shaped = static_cast<unsigned>(body.is(flag::kShaped));
  const auto small = static_cast<unsigned>(body.is(flag::kSmallPolygon));
  return kHulls * shaped - (kHulls - 1) * small;
}

/// It has no branch on the method, since in a mixed crowd each is as likely as another.
void ShapeCollider::sort_by_method(const SweptBodies& bodies, std::span<const Pair> pairs,
                                   const std::uint32_t* places) {
  const BodyTraits* traits = bodies.columns().traits;
  std::array<std::uint32_t*, kMethodCount> ends{};
  for (std::size_t method = 0; method < kMethodCount; ++method) {
    lists_[method].resize_for_overwrite(pairs.size());
    ends[method] = lists_[method].data();
  }
  for (std::uint32_t i = 0; i < pairs.size(); ++i) {
    if (places[i] == kNothing) continue;
    const BodyTraits& a = traits[pairs[i].a];
    const BodyTraits& b = traits[pairs[i].b];
    unsigned method = std::min<unsigned>(method_of(a) + method_of(b), kHulls);
    // The polygon kernels know only bodies that go straight through the step.
    if (((a.flags | b.flags) & flag::kDeflected) != 0 && method != kCircles) method = kHulls;
    *ends[method]++ = i;
  }
  for (std::size_t method = 0; method < kMethodCount; ++method)
    lists_[method].resize(static_cast<std::size_t>(ends[method] - lists_[method].data()));
}

}  // namespace jostle::detail
