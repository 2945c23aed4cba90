#include "world/step/impact_queue.hpp"
#include "world/step/impacts.hpp"
#include "world/step/meeting_kernels.hpp"
#include "world/step/phases.hpp"
#include "world/step/strays.hpp"

namespace jostle::detail {
namespace {

double first_time_of(const WorldState& world, const Link& link) {
  const std::optional<PairImpact> impact = next_pair_impact(world, link);
  return impact ? impact->course.time() : -1;
}

/// A hit is tested in full when its turn comes. Pairs that overlap are tested now as well, since in a pile
/// few of them bounce.
void link_block(WorldState& world, Chunk& chunk, std::span<const Pair> pairs, PairBlock& block) {
  block.assign(pairs);
  Column<double> times;  // NOLINT(*-member-init): written before it is read
  const Verdicts verdicts = world.torus.wraps()
                                ? Verdicts{}
                                : find_circle_hits(columns_of(world), block, least_bounce(world), times);
  const std::size_t first = chunk.links.size();
  for (const auto [a, b] : pairs) chunk.links.push_back({{a, b}});
  for_each_bit((verdicts.met | ~verdicts.served) & block.all(), [&](std::uint32_t i) {
    Link& link = chunk.links[first + i];
    link.first_time = verdicts.serves(i) && times[i] > 0 ? times[i] : first_time_of(world, link);
    chunk.has_impacts |= link.first_time >= 0;
  });
}

void link_bouncing_pairs(WorldState& world, Chunk& chunk, Buffer<Pair>& bouncing) {
  const Traits* traits = world.bodies.moving.traits.data();
  bouncing.clear();
  for (const auto [a, b] : chunk.pairs) {
    if (traits[a].restitution == 0 && traits[b].restitution == 0) continue;
    if (traits[a].is(flag::kBullet) || traits[b].is(flag::kBullet)) continue;
    if (push_each_other(world, traits[a], traits[b])) bouncing.push_back({a, b});
  }
  PairBlock block;
  for_each_block(bouncing, [&](std::span<const Pair> pairs) { link_block(world, chunk, pairs, block); });
}

void link_bullets(const WorldState& world, Chunk& chunk, Worker& worker) {
  const Traits* traits = world.bodies.moving.traits.data();
  for (std::uint32_t slot = chunk.slots.begin; slot < chunk.slots.end; ++slot) {
    if (!traits[slot].is(flag::kBullet)) continue;
    for_each_bullet_partner(world, slot, worker.search, [&](std::uint32_t other) {
      if (other < slot && traits[other].is(flag::kBullet)) return;
      Link link{{slot, other}};
      link.first_time = first_time_of(world, link);
      chunk.has_impacts |= link.first_time >= 0;
      chunk.links.push_back(link);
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
    if (census.bouncing_groups != 0) link_bouncing_pairs(world, chunk, worker.pairs);
    if (solid_bullets) link_bullets(world, chunk, worker);
  });
  const std::span chunks = world.step.chunks();
  if (std::any_of(chunks.begin(), chunks.end(), [](const Chunk& chunk) { return chunk.has_impacts; })) {
    play_impacts(world);
  }
}

}  // namespace jostle::detail
