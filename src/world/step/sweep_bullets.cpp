#include "world/step/phases.hpp"
#include "world/step/trajectory.hpp"

namespace jostle::detail {
namespace {

/// Sweeps the paths that the bodies really took, so no push on either can hide a hit.
void sweep_bullet(const WorldState& world, std::uint32_t slot, Chunk& chunk, Worker& worker) {
  const Traits* traits = world.bodies.moving.traits.data();
  const Traits& bullet = traits[slot];
  const LayerMask layers = world.rules.report(bullet.layer) & layers_of(world.step.census.groups);
  if (layers == 0) return;
  Buffer<std::uint32_t>& near = worker.numbers;
  near.clear();
  Trajectory(world, slot).for_each_leg([&](const Trajectory& leg) {
    const double reach = bullet.radius + tolerance(2 * bullet.radius, leg.start());
    append_bodies_near(world, region_around(leg.start(), reach, leg.end() - leg.start(), layers), near);
  });
  sort_unique(near);
  for (const std::uint32_t other : near) {
    const Traits& target = traits[other];
    if ((other <= slot && target.is(flag::kBullet)) || !world.rule_between(bullet, target).report) continue;
    ++chunk.bullet_tests;
    if (const std::optional<Meeting> meeting = find_meeting(world, slot, other, false)) {
      chunk.notes.push_back(pair_note(world, bullet, target, *meeting));
    }
  }
}

}  // namespace

void sweep_bullets(WorldState& world) {
  if ((world.step.census.groups >> 32U) == 0) return;
  for_each_chunk(world, [&](Chunk& chunk, Worker& worker) {
    chunk.bullet_tests = 0;
    for (std::uint32_t slot = chunk.slots.begin; slot < chunk.slots.end; ++slot) {
      if (world.bodies.moving.traits[slot].is(flag::kBullet)) sweep_bullet(world, slot, chunk, worker);
    }
  });
  for (const Chunk& chunk : world.step.chunks()) world.stats.candidates += chunk.bullet_tests;
}

}  // namespace jostle::detail
