#include "world/step/discs.hpp"
#include "world/step/impact_queue.hpp"
#include "world/step/impacts.hpp"
#include "world/step/phases.hpp"

namespace jostle::detail {
namespace {

/// Bullets must find a body anywhere on its path, even where that is longer than its disc covers.
void index_fast_bodies(WorldState& world) {
  for_each_chunk(world, [&](Chunk& chunk, Worker&) {
    chunk.strays.resize(0);
    chunk.slacks.fill(0);
    for (std::uint32_t slot = chunk.slots.begin; slot < chunk.slots.end; ++slot) {
      Traits& body = world.bodies.moving.traits[slot];
      const auto [start, velocity] = world.step.starts[slot];
      const Vec2 travel = velocity * world.step.dt;
      if (is_fast(body, travel / kLookAhead))
        add_stray(chunk.strays, slot, body, merged({start, start}, {start + travel, start + travel}));
    }
  });
  index_strays(world);
}

void add_link(const WorldState& world, Chunk& chunk, std::uint32_t a, std::uint32_t b) {
  chunk.links.push_back({{a, b}});
  if (const std::optional<PairImpact> impact = next_pair_impact(world, chunk.links.back())) {
    chunk.impacts.push_back(
        {impact->course.time(), a, static_cast<std::uint32_t>(chunk.links.size() - 1), {kNothing, kNothing}});
  }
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
  for (std::uint32_t slot = chunk.slots.begin; slot < chunk.slots.end; ++slot) {
    const Vec2 travel = world.step.starts[slot].velocity * world.step.dt;
    if (world.bodies.moving.traits[slot].clearance > std::abs(travel.x) + std::abs(travel.y)) continue;
    if (const std::optional<WallImpact> impact = next_wall_impact(world, slot, worker.walls)) {
      chunk.impacts.push_back({impact->time, slot, kNothing, {kNothing, kNothing}});
    }
  }
}

}  // namespace

void bounce(WorldState& world) {
  const Census& census = world.step.census;
  const bool solid_bullets = has_solid_bullets(world);
  if (!census.bounces && !census.fast && !world.terrain_bounces && !solid_bullets) return;
  if (solid_bullets) index_fast_bodies(world);
  for_each_chunk(world, [&](Chunk& chunk, Worker& worker) {
    chunk.links.clear();
    chunk.impacts.clear();
    if (census.bounces) link_bouncing_pairs(world, chunk);
    if (solid_bullets) link_bullets(world, chunk, worker);
    find_wall_impacts(world, chunk, worker);
  });
  const std::span chunks = world.step.chunks();
  if (std::any_of(chunks.begin(), chunks.end(), [](const Chunk& chunk) { return !chunk.impacts.empty(); })) {
    play_impacts(world);
  }
}

}  // namespace jostle::detail
