#include "world/step/impact_queue.hpp"
#include "world/step/impacts.hpp"
#include "world/step/phases.hpp"
#include "world/step/strays.hpp"

namespace jostle::detail {
namespace {

void add_link(const WorldState& world, Chunk& chunk, std::uint32_t a, std::uint32_t b) {
  Link link{{a, b}};
  if (const std::optional<PairImpact> impact = next_pair_impact(world, link)) {
    link.first_time = impact->course.time();
    chunk.has_impacts = true;
  }
  chunk.links.push_back(link);
}

void link_bouncing_pairs(const WorldState& world, Chunk& chunk) {
  const Traits* traits = world.bodies.moving.traits.data();
  for (const auto [a, b] : chunk.pairs) {
    if (traits[a].restitution == 0 && traits[b].restitution == 0) continue;
    if (traits[a].is(flag::kBullet) || traits[b].is(flag::kBullet)) continue;
    if (push_each_other(world, traits[a], traits[b])) add_link(world, chunk, a, b);
  }
}

void link_bullets(const WorldState& world, Chunk& chunk, Worker& worker) {
  const Traits* traits = world.bodies.moving.traits.data();
  for (std::uint32_t slot = chunk.slots.begin; slot < chunk.slots.end; ++slot) {
    if (!traits[slot].is(flag::kBullet)) continue;
    for_each_bullet_partner(world, slot, worker.numbers, [&](std::uint32_t other) {
      if (other > slot || !traits[other].is(flag::kBullet)) add_link(world, chunk, slot, other);
    });
  }
}

void find_wall_impacts(WorldState& world, Chunk& chunk, Worker& worker) {
  worker.slots.clear();
  list_near_terrain(columns_of(world), chunk.slots, worker.slots);
  for (const std::uint32_t slot : worker.slots) {
    if (const std::optional<WallImpact> impact = next_wall_impact(world, slot, worker.walls)) {
      chunk.wall_impacts.push_back({impact->time, slot, kNothing, {kNothing, kNothing}});
      chunk.has_impacts = true;
    }
  }
}

}  // namespace

void bounce(WorldState& world) {
  const Census& census = world.step.census;
  const bool solid_bullets = has_solid_bullets(world);
  const GroupMask lively =
      world.terrain_bounces || solid_bullets ? census.groups : census.bouncing_groups | census.fast_groups;
  world.step.deflected_groups = 0;
  if (lively == 0) return;
  if (solid_bullets) {  // They must find a body anywhere on its path.
    for_each_chunk(world, [&](Chunk& chunk, Worker&) { expect_strays(world, chunk); });
    index_strays(world);
  }
  for_each_chunk(world, [&](Chunk& chunk, Worker& worker) {
    chunk.links.clear();
    chunk.wall_impacts.clear();
    chunk.has_impacts = false;
    if (!world.index.may_involve(chunk.slots, lively)) return;
    find_wall_impacts(world, chunk, worker);  // First, as it brings all the chunk's bodies into the cache.
    if (census.bouncing_groups != 0) link_bouncing_pairs(world, chunk);
    if (solid_bullets) link_bullets(world, chunk, worker);
  });
  const std::span chunks = world.step.chunks();
  if (std::any_of(chunks.begin(), chunks.end(), [](const Chunk& chunk) { return chunk.has_impacts; })) {
    play_impacts(world);
  }
}

}  // namespace jostle::detail
