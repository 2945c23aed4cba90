#include "world/step/shaped_planes.hpp"

#include "core/prefetch.hpp"
#include "world/step/kinematics.hpp"
#include "world/step/polygon_kernels.hpp"

namespace jostle::detail {
namespace {

/// A pair's way is the sum of its bodies', up to `kExact`.
enum Way : std::uint8_t { kCircles, kCircleAndPolygon, kPolygons, kExact };

unsigned way_of(const Traits& body) {
  const auto shaped = static_cast<unsigned>(body.is(flag::kShaped));
  const auto small = static_cast<unsigned>(body.is(flag::kSmallPolygon));
  return kExact * shaped - (kExact - 1) * small;
}

/// Sorts the pairs by way without a branch, since in a mixed crowd each is as likely as another.
void sort_by_way(const WorldState& world, const Chunk& chunk, std::array<Buffer<std::uint32_t>, 4>& lists) {
  const Traits* traits = world.bodies.moving.traits.data();
  const std::uint32_t* lanes = world.step.lanes.data() + chunk.first_entry;
  std::array<std::uint32_t*, 4> ends{};
  for (std::size_t way = 0; way < lists.size(); ++way) {
    lists[way].resize(chunk.pairs.size());
    ends[way] = lists[way].data();
  }
  for (std::uint32_t i = 0; i < chunk.pairs.size(); ++i) {
    if (lanes[i] == kNothing) continue;
    const Traits& a = traits[chunk.pairs[i].a];
    const Traits& b = traits[chunk.pairs[i].b];
    unsigned way = std::min<unsigned>(way_of(a) + way_of(b), kExact);
    if (((a.flags | b.flags) & flag::kDeflected) != 0 && way != kCircles) way = kExact;
    *ends[way]++ = i;
  }
  for (std::size_t way = 0; way < lists.size(); ++way)
    lists[way].resize(static_cast<std::size_t>(ends[way] - lists[way].data()));
}

/// Hulls lie all over the heap. Asking for many at once lets their loads overlap.
void prefetch_hulls(const BodyStore& bodies, const Chunk& chunk, std::span<const std::uint32_t> pairs) {
  const auto for_each_body = [&](const auto& visit) {
    for (const std::uint32_t i : pairs) {
      for (const std::uint32_t slot : {chunk.pairs[i].a, chunk.pairs[i].b})
        visit(bodies.details(bodies.moving.traits[slot]));
    }
  };
  for_each_body([](const Details& details) { prefetch(&details); });
  for_each_body([](const Details& details) {
    const Hull hull = details.hull.view();
    prefetch(hull.points.data());
    if (hull.normals.empty()) return;
    prefetch(hull.normals.data());
    prefetch(&hull.normals.back());
  });
}

void write_exact_plane(WorldState& world, Pair pair, std::uint32_t lane) {
  const Course course = course_of(world, pair.a, pair.b);
  ContactBatch& batch = world.step.solver.contacts[lane / kBatchSize];
  batch.normal_x[lane % kBatchSize] = static_cast<float>(course.normal.x);
  batch.normal_y[lane % kBatchSize] = static_cast<float>(course.normal.y);
  batch.gap[lane % kBatchSize] = static_cast<float>(
      kSubsteps * (course.gap / world.step.dt + dot(course.closing, course.normal) * course.from_time));
}

}  // namespace

void find_shaped_planes(WorldState& world, const Chunk& chunk, Worker& worker) {
  StepData& step = world.step;
  auto& lists = worker.pairs_by_way;
  sort_by_way(world, chunk, lists);
  const PolygonInput input{chunk.pairs.data(),
                           step.lanes.data() + chunk.first_entry,
                           step.starts.data(),
                           world.bodies.moving.traits.data(),
                           world.bodies.small_polygons(),
                           step.solver.contacts.data(),
                           world.torus.period(),
                           step.dt};
  find_polygon_planes(input, lists[kCircleAndPolygon], /*with_circles=*/true, lists[kExact]);
  find_polygon_planes(input, lists[kPolygons], /*with_circles=*/false, lists[kExact]);
  prefetch_hulls(world.bodies, chunk, lists[kExact]);
  for (const std::uint32_t i : lists[kExact]) write_exact_plane(world, chunk.pairs[i], input.lanes[i]);
}

}  // namespace jostle::detail
