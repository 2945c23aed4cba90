#include "core/prefetch.hpp"
#include "world/step/circle_meeting.hpp"
#include "world/step/phases.hpp"
#include "world/step/trajectory.hpp"

// Bullets are swept against the paths that the bodies really took, so no push on either can hide a hit.
// Targets lie scattered in memory, so the work goes in stages, each of which asks for what the next will
// read.

namespace jostle::detail {
namespace {

constexpr std::uint32_t kBulletsAtOnce = 32;
constexpr std::uint32_t kBulletsAhead = 3;

void prefetch_targets(const WorldState& world, std::uint32_t slot) {
  const Vec2 start = world.step.starts[slot].position;
  const Vec2 end = world.bodies.moving.motions[slot].position;
  world.index.prefetch_near(merged({start, start}, {end, end}),
                            world.rules.report(world.bodies.moving.traits[slot].layer));
}

void list_targets(const WorldState& world, std::uint32_t slot, Worker& worker) {
  const Traits* traits = world.bodies.moving.traits.data();
  const Traits& bullet = traits[slot];
  const LayerBits layers = world.rules.report(bullet.layer) & layers_of(world.step.census.groups);
  if (!bullet.is(flag::kBullet) || layers == 0) return;
  Buffer<std::uint32_t>& near = worker.numbers;
  near.clear();
  Trajectory(world, slot).for_each_leg([&](const Trajectory& leg) {
    const double reach = bullet.radius + tolerance(2 * bullet.radius, leg.start());
    append_bodies_near(world, region_around(leg.start(), reach, leg.end() - leg.start(), layers), near);
  });
  sort_unique(near);
  for (const std::uint32_t other : near) {
    if (other <= slot && traits[other].is(flag::kBullet)) continue;
    prefetch(&world.step.starts[other]);
    prefetch(&world.bodies.moving.motions[other]);
    worker.pairs.push_back({slot, other});
  }
}

void find_hits(const WorldState& world, Worker& worker) {
  worker.hits.clear();
  for (const Pair pair : worker.pairs) {
    const Traits& bullet = world.bodies.moving.traits[pair.a];
    const Traits& target = world.bodies.moving.traits[pair.b];
    const std::optional<Meeting> meeting = StraightCircles::applies(world, bullet, target)
                                               ? StraightCircles(world, pair.a, pair.b).meeting(false)
                                               : find_meeting(world, pair.a, pair.b, false);
    if (!meeting || !rule_in_step(world, bullet, target).report) continue;
    world.bodies.prefetch_identity(bullet.handle);
    world.bodies.prefetch_identity(target.handle);
    worker.hits.push_back({pair, *meeting});
  }
}

void sweep_chunk(const WorldState& world, Chunk& chunk, Worker& worker) {
  const Traits* traits = world.bodies.moving.traits.data();
  for (const Crowd& crowd : world.index.crowds()) {
    if ((crowd.groups >> 32U) == 0) continue;
    const std::uint32_t end = std::min(chunk.slots.end, crowd.slots.end);
    for (std::uint32_t first = std::max(chunk.slots.begin, crowd.slots.begin); first < end;
         first += kBulletsAtOnce) {
      worker.pairs.clear();
      for (std::uint32_t slot = first; slot < std::min(end, first + kBulletsAtOnce); ++slot) {
        if (slot + kBulletsAhead < end) prefetch_targets(world, slot + kBulletsAhead);
        list_targets(world, slot, worker);
      }
      chunk.bullet_tests += worker.pairs.size();
      find_hits(world, worker);
      for (const auto& [pair, meeting] : worker.hits)
        chunk.notes.push_back(pair_note(world, traits[pair.a], traits[pair.b], meeting));
    }
  }
}

}  // namespace

void sweep_bullets(WorldState& world) {
  if ((world.step.census.groups >> 32U) == 0) return;
  for_each_chunk(world, [&](Chunk& chunk, Worker& worker) {
    chunk.bullet_tests = 0;
    sweep_chunk(world, chunk, worker);
  });
  for (const Chunk& chunk : world.step.chunks()) world.stats.candidates += chunk.bullet_tests;
}

}  // namespace jostle::detail
