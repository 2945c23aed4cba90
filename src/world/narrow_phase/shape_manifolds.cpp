#include "world/narrow_phase/shape_manifolds.hpp"

#include "core/prefetch.hpp"
#include "geometry/capsules.hpp"
#include "world/narrow_phase/pair_approach.hpp"
#include "world/narrow_phase/polygon_kernels.hpp"

namespace jostle::detail {
namespace {

/// Hulls lie all over the heap. Asking for many at once lets their loads overlap.
void prefetch_hulls(const SweptBodies& bodies, std::span<const Pair> pairs,
                    std::span<const std::uint32_t> chosen) {
  const auto for_each_body = [&](const auto& visit) {
    for (const std::uint32_t i : chosen) {
      for (const std::uint32_t slot : {pairs[i].a, pairs[i].b})
        visit(bodies.store().details(bodies[slot]).geometry);
    }
  };
  for_each_body([](const Geometry& geometry) { prefetch(&geometry); });
  for_each_body([](const Geometry& geometry) {
    const Hull hull = geometry.parts.only().view();
    prefetch(hull.points.data());
    if (hull.normals.empty()) return;
    prefetch(hull.normals.data());
    prefetch(&hull.normals.back());
  });
}

/// Two capsules, or a capsule and a circle, that move little beside their radii keep the plane that they
/// start with.
std::optional<PairApproach> plane_of_slow_capsules(const SweptBodies& bodies, Pair pair) {
  constexpr double kMostTravelShare = 0.125;
  const Hull a = bodies.parts(pair.a).first();
  const Hull b = bodies.parts(pair.b).first();
  const double radii = a.radius + b.radius;
  if (std::max(a.points.size(), b.points.size()) > 2 || radii == 0 ||
      ((bodies[pair.a].flags | bodies[pair.b].flags) & flag::kDeflected) != 0)
    return std::nullopt;
  const Vec2 closing = bodies.start(pair.a).velocity - bodies.start(pair.b).velocity;
  if (length_squared(closing * bodies.dt()) > kMostTravelShare * kMostTravelShare * radii * radii)
    return std::nullopt;
  const std::optional<Separation> apart = separation_of_capsules(
      a, b, bodies.torus().shortest(bodies.start(pair.b).position - bodies.start(pair.a).position));
  // Those that are yet to meet need the normal of that moment, unless they hardly move.
  constexpr double kCreepShare = 0.01;
  const Vec2 travel = closing * bodies.dt();
  if (!apart ||
      (apart->gap >= 0 && apart->gap < dot(apart->normal, travel) && length(travel) > kCreepShare * radii))
    return std::nullopt;
  return PairApproach{{apart->normal, apart->gap}, 0, closing};
}

/// The solver starts at time 0, so the gap at the start of the last legs is extended back to then.
void write_exact_plane(const SweptBodies& bodies, Pair pair, ManifoldBatch& batch, std::size_t lane) {
  const std::optional<PairApproach> quick = plane_of_slow_capsules(bodies, pair);
  const PairApproach plane = quick ? *quick : pair_approach(bodies, pair.a, pair.b);
  batch.normal_x[lane] = static_cast<float>(plane.normal.x);
  batch.normal_y[lane] = static_cast<float>(plane.normal.y);
  batch.separation[lane] = static_cast<float>(
      kSubsteps * (plane.gap / bodies.dt() + dot(plane.closing, plane.normal) * plane.from_time));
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
                           .polygons = bodies.store().small_polygons(),
                           .batches = batches,
                           .period = bodies.torus().period(),
                           .dt = bodies.dt()};
  collide_polygons(input, lists_[kCircleAndPolygon], /*with_circles=*/true, lists_[kExact]);
  collide_polygons(input, lists_[kPolygons], /*with_circles=*/false, lists_[kExact]);
  prefetch_hulls(bodies, pairs, lists_[kExact]);
  for (const std::uint32_t i : lists_[kExact])
    write_exact_plane(bodies, pairs[i], batches[places[i] / kBatchSize], places[i] % kBatchSize);
}

/// 0 for a circle, 1 for a small polygon, and `kExact` for any other shape.
unsigned ShapeCollider::method_of(const BodyTraits& body) {
  const auto shaped = static_cast<unsigned>(body.is(flag::kShaped));
  const auto small = static_cast<unsigned>(body.is(flag::kSmallPolygon));
  return kExact * shaped - (kExact - 1) * small;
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
    unsigned method = std::min<unsigned>(method_of(a) + method_of(b), kExact);
    // The polygon kernels know only bodies that go straight through the step.
    if (((a.flags | b.flags) & flag::kDeflected) != 0 && method != kCircles) method = kExact;
    *ends[method]++ = i;
  }
  for (std::size_t method = 0; method < kMethodCount; ++method)
    lists_[method].resize(static_cast<std::size_t>(ends[method] - lists_[method].data()));
}

}  // namespace jostle::detail
