#include "world/broad_phase/refit.hpp"

#include "world/bodies/trajectory.hpp"
#include "world/broad_phase/swept_bounds.hpp"

namespace jostle::detail {
namespace {

/// Marks a body as escaped, with a disc that holds it wherever its origin is in `path`.
void add_escape(std::uint32_t slot, Aabb path, SweptBodies& bodies, DiscList& discs) {
  constexpr double kFar = limits::kMaxCoordinate;
  path = {{std::max(path.min.x, -kFar), std::max(path.min.y, -kFar)},
          {std::min(path.max.x, kFar), std::min(path.max.y, kFar)}};
  bodies.set_flag(slot, flag::kEscaped);
  discs.push_back(
      path.center(),
      length(path.size()) / 2 + bodies[slot].radius + coordinate_noise(path.min) + coordinate_noise(path.max),
      slot);
}

/// The box around all the places of a body's origin in this step.
Aabb path_bounds(const SweptBodies& bodies, std::uint32_t slot) {
  const Vec2 end = bodies.end(slot).position;
  Aabb path{end, end};
  Trajectory(bodies, slot).for_each_leg([&](const Trajectory& leg) {
    path = merged(path, {leg.start(), leg.start()});
  });
  return path;
}

}  // namespace

void Refit::expect_escapes(SweptBodies& bodies, BodyIndex& index) {
  escapes_.resize(bodies.chunk_count());
  bodies.for_each_chunk([&](const Chunk& chunk) {
    ChunkEscapes& escapes = escapes_[chunk.index];
    escapes.discs.resize(0);
    escapes.margins.fill(0);
    for (std::uint32_t slot = chunk.slots.begin; slot < chunk.slots.end; ++slot) {
      const auto [start, velocity] = bodies.start(slot);
      const Vec2 end = start + velocity * bodies.dt();
      if (outruns_bounds(bodies[slot], end - start))
        add_escape(slot, merged({start, start}, {end, end}), bodies, escapes.discs);
    }
  });
  index_escapes(index.partitions(), *bodies.context().executor);
}

void Refit::refit(const PerChunk<ChunkDrift>& drift, SweptBodies& bodies, BodyIndex& index) {
  escapes_.resize(bodies.chunk_count());
  bodies.for_each_chunk([&](const Chunk& chunk) {
    find_escapes(drift[chunk.index], index.partitions(), bodies, escapes_[chunk.index]);
  });
  index_escapes(index.partitions(), *bodies.context().executor);
}

void Refit::find_escapes(const ChunkDrift& drift, std::span<const Partition> partitions, SweptBodies& bodies,
                         ChunkEscapes& escapes) {
  escapes.discs.resize(0);
  std::copy_n(drift.furthest_push.begin(), partitions.size(), escapes.margins.begin());
  std::size_t at = 0;
  for (const std::uint32_t slot : drift.irregular_slots) {
    while (slot >= partitions[at].slots.end) ++at;
    JOSTLE_ASSERT(slot >= partitions[at].slots.begin);
    const Aabb path = path_bounds(bodies, slot);
    bodies.set_flag(slot, flag::kEscaped, false);
    partitions[at].for_each_disc({slot, slot + 1}, [&](std::uint32_t, Vec2 center, double radius) {
      const Vec2 corner{std::max(center.x - path.min.x, path.max.x - center.x),
                        std::max(center.y - path.min.y, path.max.y - center.y)};
      const double outside = length(corner) + bodies[slot].radius - radius;
      if (outside <= partitions[at].most_margin()) {
        escapes.margins[at] = std::max(escapes.margins[at], outside);
      } else {
        add_escape(slot, path, bodies, escapes.discs);
      }
    });
  }
}

void Refit::index_escapes(std::span<Partition> partitions, Executor& executor) const {
  for (Partition& partition : partitions) {
    partition.escaped_discs.resize(0);
    partition.margin = 0;
  }
  std::size_t at = 0;
  for (const ChunkEscapes& chunk : escapes_) {
    const DiscList& discs = chunk.discs;
    for (std::size_t i = 0; i < discs.slots.size(); ++i) {
      while (discs.slots[i] >= partitions[at].slots.end) ++at;
      partitions[at].escaped_discs.push_back(discs.centers[i], discs.radii[i], discs.slots[i]);
    }
    for (std::size_t i = 0; i < partitions.size(); ++i)
      partitions[i].margin = std::max(partitions[i].margin, chunk.margins[i] + partitions[i].impact_margin);
  }
  for (Partition& partition : partitions)
    partition.escaped->build(partition.escaped_discs.circles(), kTouchingDiscs, executor);
}

}  // namespace jostle::detail
