#include "world/step/strays.hpp"

#include "world/step/discs.hpp"
#include "world/step/trajectory.hpp"

namespace jostle::detail {
namespace {

/// Marks a body as a stray, with a disc that holds it wherever its origin is in `path`.
void add_stray(DiscList& strays, std::uint32_t slot, Traits& body, Aabb path) {
  constexpr double kFar = limits::kMaxCoordinate;
  path = {{std::max(path.min.x, -kFar), std::max(path.min.y, -kFar)},
          {std::min(path.max.x, kFar), std::min(path.max.y, kFar)}};
  body.set(flag::kStray);
  strays.push_back(
      path.center(),
      length(path.size()) / 2 + body.radius + coordinate_noise(path.min) + coordinate_noise(path.max), slot);
}

/// The box around all the places of a body's origin in this step.
Aabb path_bounds(const WorldState& world, std::uint32_t slot) {
  const Vec2 end = world.bodies.moving.motions[slot].position;
  Aabb path{end, end};
  Trajectory(world, slot).for_each_leg([&](const Trajectory& leg) {
    path = merged(path, {leg.start(), leg.start()});
  });
  return path;
}

}  // namespace

void expect_strays(WorldState& world, Chunk& chunk) {
  chunk.strays.resize(0);
  chunk.slacks.fill(0);
  for (std::uint32_t slot = chunk.slots.begin; slot < chunk.slots.end; ++slot) {
    Traits& body = world.bodies.moving.traits[slot];
    const auto [start, velocity] = world.step.starts[slot];
    const Vec2 end = start + velocity * world.step.dt;
    if (is_fast(body, (end - start) / kLookAhead))
      add_stray(chunk.strays, slot, body, merged({start, start}, {end, end}));
  }
}

void find_strays(WorldState& world, Chunk& chunk) {
  const std::span crowds = world.index.crowds();
  chunk.strays.resize(0);
  std::size_t at = 0;
  for (const std::uint32_t slot : chunk.unusual_slots) {
    while (slot >= crowds[at].slots.end) ++at;
    Traits& body = world.bodies.moving.traits[slot];
    const Aabb path = path_bounds(world, slot);
    body.set(flag::kStray, false);
    for_each_disc(crowds[at], {slot, slot + 1}, [&](std::uint32_t, Vec2 center, double radius) {
      const Vec2 corner{std::max(center.x - path.min.x, path.max.x - center.x),
                        std::max(center.y - path.min.y, path.max.y - center.y)};
      const double outside = length(corner) + body.radius - radius;
      if (outside <= crowds[at].most_slack()) {
        chunk.slacks[at] = std::max(chunk.slacks[at], outside);
      } else {
        add_stray(chunk.strays, slot, body, path);
      }
    });
  }
}

void index_strays(WorldState& world) {
  const std::span crowds = world.index.crowds();
  for (Crowd& crowd : crowds) {
    crowd.stray_discs.resize(0);
    crowd.slack = 0;
  }
  std::size_t at = 0;
  for (const Chunk& chunk : world.step.chunks()) {
    for (std::size_t i = 0; i < chunk.strays.slots.size(); ++i) {
      while (chunk.strays.slots[i] >= crowds[at].slots.end) ++at;
      crowds[at].stray_discs.push_back(chunk.strays.centers[i], chunk.strays.radii[i], chunk.strays.slots[i]);
    }
    for (std::size_t i = 0; i < crowds.size(); ++i)
      crowds[i].slack = std::max(crowds[i].slack, chunk.slacks[i] + crowds[i].turn_slack);
  }
  for (Crowd& crowd : crowds) crowd.strays->build(crowd.stray_discs.circles(), {0, true}, *world.executor);
}

}  // namespace jostle::detail
