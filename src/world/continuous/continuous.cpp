#include "world/continuous/continuous.hpp"

#include "world/narrow_phase/circle_kernels.hpp"
#include "world/narrow_phase/manifold_kernels.hpp"

namespace jostle::detail {
namespace {

double first_time_of(const TimeOfImpact& next_impact, const ImpactEdge& edge) {
  const std::optional<PairImpact> impact = next_impact.of_pair(edge.slots[0], edge.slots[1], 0);
  return impact ? impact->approach.time() : kNoImpact;
}

/// A hit that the kernel finds is tested in full only when its turn comes. But a pair that overlaps already
/// is tested now, since in a pile few of those bounce, and queueing them all would be slow.
void add_block_of_edges(const TimeOfImpact& next_impact, std::span<const Pair> pairs, PairBlock& block,
                        FirstImpacts& out) {
  const SweptBodies& bodies = next_impact.bodies;
  block.assign(pairs);
  Column<double> times;  // NOLINT(*-member-init): written before it is read
  const BlockResult result =
      bodies.torus().wraps()
          ? BlockResult{}
          : find_circle_impacts(bodies.columns(), block, restitution_threshold(bodies.context()), times);
  const std::size_t first = out.edges.size();
  for (const auto [a, b] : pairs) out.edges.push_back({{a, b}});
  for_each_bit((result.met | ~result.handled) & block.all(), [&](std::uint32_t i) {
    ImpactEdge& edge = out.edges[first + i];
    if (next_impact.jams.holds(bodies, edge.slots[0], edge.slots[1])) return;
    edge.first_time = result.has_handled(i) && times[i] > 0 ? times[i] : first_time_of(next_impact, edge);
    out.any |= edge.first_time >= 0;
  });
}

void add_bouncing_edges(const TimeOfImpact& next_impact, std::span<const Pair> pairs, Buffer<Pair>& bouncing,
                        FirstImpacts& out) {
  const SweptBodies& bodies = next_impact.bodies;
  bouncing.clear();
  for (const auto [a, b] : pairs) {
    if (bodies[a].restitution == 0 && bodies[b].restitution == 0) continue;
    if (bodies[a].is(flag::kBullet) || bodies[b].is(flag::kBullet)) continue;
    if (push_each_other(bodies, a, b)) bouncing.push_back({a, b});
  }
  PairBlock block;
  for_each_block(bouncing,
                 [&](std::span<const Pair> some) { add_block_of_edges(next_impact, some, block, out); });
}

void add_bullet_edges(const TimeOfImpact& next_impact, Range slots, PathSearch& search, FirstImpacts& out) {
  const SweptBodies& bodies = next_impact.bodies;
  for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
    if (!bodies[slot].is(flag::kBullet)) continue;
    next_impact.for_each_partner_on_path(slot, search, [&](std::uint32_t other) {
      if (other < slot && bodies[other].is(flag::kBullet)) return;  // That one has found this pair.
      ImpactEdge edge{{slot, other}};
      edge.first_time = first_time_of(next_impact, edge);
      out.any |= edge.first_time >= 0;
      out.edges.push_back(edge);
    });
  }
}

}  // namespace

const TouchingPairs& Continuous::resolve(const CandidatePairs& pairs, const ContactCache& cache,
                                         SweptBodies& bodies, Clearances& clearances, BodyIndex& index) {
  touching_.clear();
  const Census& census = bodies.census();
  const bool solid_bullets = has_solid_bullets(index);
  const GroupMask hitting_groups = clearances.terrain().has_restitution() || solid_bullets
                                       ? census.groups
                                       : census.bouncing_groups | census.fast_groups;
  if (hitting_groups == 0) return touching_;
  if (solid_bullets) refit_.expect_escapes(bodies, index);  // They must find a body anywhere on its path.

  jams_.measure(bodies, cache);
  const bool any_fast_but_bullets = static_cast<LayerBits>(census.fast_groups) != 0;
  const TimeOfImpact next_impact{bodies, cache, jams_, index, solid_bullets || any_fast_but_bullets};
  first_impacts_.resize(bodies.chunk_count());
  scratch_.resize(bodies.context().worker_count);
  bodies.for_each_chunk([&](const Chunk& chunk) {
    FirstImpacts& out = first_impacts_[chunk.index];
    Scratch& scratch = scratch_[chunk.worker];
    out.edges.clear();
    out.on_walls.clear();
    out.any = false;
    if (!index.may_involve(chunk.slots, hitting_groups)) return;
    // The walls come first, as that brings all the chunk's bodies into the cache in order.
    find_wall_impacts(next_impact, chunk.slots, clearances, scratch, out);
    if (census.bouncing_groups != 0)
      add_bouncing_edges(next_impact, pairs.chunks[chunk.index].pairs, scratch.bouncing, out);
    if (solid_bullets) add_bullet_edges(next_impact, chunk.slots, scratch.search, out);
  });
  if (std::ranges::any_of(first_impacts_, &FirstImpacts::any))
    queue_.play(first_impacts_, next_impact, bodies, clearances, index, touching_);
  return touching_;
}

void Continuous::find_wall_impacts(const TimeOfImpact& next_impact, Range slots, Clearances& clearances,
                                   Scratch& scratch, FirstImpacts& out) {
  scratch.walls.bind(clearances.terrain());
  scratch.near_terrain.clear();
  list_near_terrain(next_impact.bodies.columns(), clearances.values(), slots, scratch.near_terrain);
  for (const std::uint32_t slot : scratch.near_terrain) {
    if (const std::optional<WallImpact> impact = next_impact.on_wall(slot, clearances, scratch.walls)) {
      out.on_walls.push_back({impact->time, slot});
      out.any = true;
    }
  }
}

}  // namespace jostle::detail
