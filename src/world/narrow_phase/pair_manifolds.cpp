#include "world/narrow_phase/pair_manifolds.hpp"

#include "world/narrow_phase/pair_approach.hpp"

#include <bit>

namespace jostle::detail {
namespace {

/// Whether every pair in this step is solid, which spares asking for each.
bool are_all_pairs_solid(const SweptBodies& bodies, const BodyIndex& index) {
  if ((bodies.census().pair_flags & (flag::kSelective | flag::kUnpushed)) != 0) return false;
  for (const Partition& partition : index.partitions()) {
    for (LayerBits rest = layers_of(partition.groups); rest != 0; rest &= rest - 1) {
      if ((layers_of(partition.partners) & ~bodies.layers().solid(std::countr_zero(rest))) != 0) return false;
    }
  }
  return true;
}

/// Fills a batch with manifolds that do nothing.
void pad(std::uint32_t batch, std::uint32_t dummy, Manifolds& out) {
  out.batches[batch].a.fill(dummy);
  out.batches[batch].b.fill(dummy);
  out.batches[batch].normal_impulse.fill(0);
  if (!out.frictions.empty()) out.frictions[batch] = {};
}

/// Gives each colour its batches, and returns the place of each colour's first manifold.
ColorCounts lay_out_batches(const ColorCounts& counts, std::uint32_t dummy, BatchRange& range,
                            Manifolds& out) {
  ColorCounts first_places{};
  std::uint32_t batch = range.first;
  for (std::uint32_t color = 0; color < kColors; ++color) {
    range.wide_count = batch - range.first;
    first_places[color] = batch * kBatchSize;
    batch += static_cast<std::uint32_t>(block_count(counts[color], kBatchSize));
    if (counts[color] % kBatchSize != 0) pad(batch - 1, dummy, out);
  }
  range.overflow_count = counts[kWideColors];
  return first_places;
}

/// One of the cache's lists of impulses, scaled for this step.
struct CachedImpulses {
  std::span<const float> values;
  float scale = 0;

  /// `kNothing` reads the 0 that ends the list, so this needs no branch.
  float operator[](std::uint32_t pair) const {
    return values[std::min<std::size_t>(pair, values.size() - 1)] * scale;
  }
};

/// Turns the colours in `places` into places, and writes each pair's slots and impulse there.
void place_pairs(std::span<const Pair> pairs, const ColorCounts& first_places, const std::uint32_t* cached,
                 CachedImpulses impulses, std::uint32_t* places, ManifoldBatch* batches) {
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (places[i] == kNothing) continue;
    // All the loads come first. One that followed a store would have to wait for that store's address.
    const Pair pair = pairs[i];
    const float impulse = impulses[cached[i]];
    const std::uint32_t place = places[i] = first_places[places[i] % kColors] + places[i] / kColors;
    ManifoldBatch& batch = batches[place / kBatchSize];
    batch.a[place % kBatchSize] = pair.a;
    batch.b[place % kBatchSize] = pair.b;
    batch.normal_impulse[place % kBatchSize] = impulse;
  }
}

void write_frictions(const SweptBodies& bodies, std::span<const Pair> pairs, const std::uint32_t* places,
                     const std::uint32_t* cached, CachedImpulses impulses, FrictionBatch* batches) {
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (places[i] == kNothing) continue;
    FrictionBatch& batch = batches[places[i] / kBatchSize];
    batch.friction[places[i] % kBatchSize] = mixed_friction(bodies[pairs[i].a], bodies[pairs[i].b]);
    batch.tangent_impulse[places[i] % kBatchSize] = impulses[cached[i]];
  }
}

void copy_old_events(std::span<const std::uint32_t> events, std::span<const std::uint32_t> cached,
                     std::uint32_t* out) {
  for (const std::uint32_t pair : cached) *out++ = pair < events.size() ? events[pair] : kNothing;
}

/// The invariant that lets the solver write a whole batch's bodies at once.
bool holds_each_body_once(const ManifoldBatch& batch, std::uint32_t dummy) {
  std::array<std::uint32_t, 2 * std::size_t{kBatchSize}> slots{};
  std::ranges::copy(batch.b, std::ranges::copy(batch.a, slots.begin()).out);
  std::ranges::sort(slots);
  const auto repeat = std::ranges::adjacent_find(slots);
  return repeat == slots.end() || *repeat == dummy;
}

}  // namespace

void PairCollider::collide(const SweptBodies& bodies, const BodyIndex& index, const ContactCache& cache,
                           const ChunkPairs& pairs, const Chunk& chunk, Manifolds& out) {
  std::uint32_t* places = out.places.data() + pairs.first;
  BatchRange& range = out.chunks[chunk.index].batches;
  const std::uint32_t dummy = dummy_slot(bodies.size(), chunk.index);
  const float scale = cache.warm_start_scale(bodies.dt());

  const ColorCounts counts = color(bodies, are_all_pairs_solid(bodies, index), cache, pairs.pairs, places);
  const ColorCounts first_places = lay_out_batches(counts, dummy, range, out);
  JOSTLE_ASSERT(range.batch_count() <= most_batches(pairs.pairs.size()));
  place_pairs(pairs.pairs, first_places, cached_.data(), {cache.normal_impulses, scale}, places,
              out.batches.data());
  const std::span batches(out.batches.data() + range.first, range.batch_count());
  JOSTLE_ASSERT(std::ranges::all_of(batches.first(range.wide_count), [&](const ManifoldBatch& batch) {
    return holds_each_body_once(batch, dummy);
  }));

  // Every pair is first taken for two circles. That is cheap, and right for most.
  const Sweeps& sweeps = bodies.sweeps();
  const bool deflected = index.may_involve(chunk.slots, sweeps.deflected_groups);
  collide_circles(
      {sweeps.starts, bodies.columns().traits, deflected ? sweeps.paths.last_times().data() : nullptr,
       bodies.torus().period(), bodies.dt()},
      batches);
  if ((bodies.census().pair_flags & flag::kShaped) != 0)
    shapes_.collide(bodies, pairs.pairs, places, out.batches.data());

  if (bodies.census().has_friction) {
    write_frictions(bodies, pairs.pairs, places, cached_.data(), {cache.tangent_impulses, scale},
                    out.frictions.data());
  }
  if (!out.old_events.empty()) copy_old_events(cache.events, cached_, out.old_events.data() + pairs.first);
}

ColorCounts PairCollider::color(const SweptBodies& bodies, bool all_solid, const ContactCache& cache,
                                std::span<const Pair> pairs, std::uint32_t* colors) {
  for (std::size_t i = 0; !all_solid && i < pairs.size(); ++i)
    colors[i] = push_each_other(bodies, pairs[i].a, pairs[i].b) ? 0 : kNothing;
  used_colors_.assign(std::min(kColorMasks, bodies.size()), 0);
  cached_.resize_for_overwrite(pairs.size());
  return color_pairs(
      {pairs, bodies.sweeps().old_slots.data(), used_colors_.data(), colors, !all_solid, cached_.data()},
      cache);
}

}  // namespace jostle::detail
