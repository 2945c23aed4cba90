#include "world/narrow_phase/shape_manifolds.hpp"

namespace jostle::detail {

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
  take_boxes(bodies.store().small_polygons().half_sizes(), input);
  collide_polygons(input, lists_[kCircleAndPolygon], /*with_circles=*/true, lists_[kHulls]);
  collide_polygons(input, lists_[kPolygons], /*with_circles=*/false, lists_[kHulls]);
  for_each_block(lists_[kHulls], [&](std::span<const std::uint32_t> chosen) {
    hulls_.collide(bodies, pairs, chosen, places, batches);
  });
}

void ShapeCollider::take_boxes(const Vec2* half_sizes, const PolygonInput& input) {
  Buffer<std::uint32_t>& polygons = lists_[kPolygons];
  std::size_t kept = 0;
  Column<std::uint32_t> chosen;  // NOLINT(*-member-init): written before it is read
  const double per_substep = kSubsteps / input.dt;
  for (std::size_t next = 0; next < polygons.size();) {
    std::uint32_t count = 0;
    for (; next < polygons.size() && count < kPairsInBlock; ++next) {
      const std::uint32_t i = chosen[count] = polygons[kept] = polygons[next];
      const Pair shapes{input.traits[input.pairs[i].a].details, input.traits[input.pairs[i].b].details};
      boxes_.slots.set(count, input.pairs[i]);
      boxes_.shapes.set(count, shapes);
      const auto are_boxes =
          static_cast<std::uint32_t>(std::min(half_sizes[shapes.a].x, half_sizes[shapes.b].x) > 0);
      count += are_boxes;
      kept += 1 - are_boxes;
    }
    boxes_.pad_after(count);
    const std::uint64_t sure = collide_boxes({input.starts, half_sizes, input.period, input.dt}, boxes_);
    for_each_bit(sure, [&](std::uint32_t k) {
      write_plane(input.batches, input.places[chosen[k]], boxes_.normals[k], boxes_.gaps[k] * per_substep);
    });
    for_each_bit(boxes_.slots.all() & ~sure, [&](std::uint32_t k) { polygons[kept++] = chosen[k]; });
  }
  polygons.resize(kept);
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
