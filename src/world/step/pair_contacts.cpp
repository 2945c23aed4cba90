#include "world/step/pair_contacts.hpp"

#include "world/step/kinematics.hpp"
#include "world/step/shaped_planes.hpp"

#include <bit>

namespace jostle::detail {
namespace {

/// Whether every pair in this step is solid, which spares asking for each.
bool all_pairs_solid(const WorldState& world) {
  if ((world.step.census.flags & (flag::kSelective | flag::kUnpushed)) != 0) return false;
  for (const Crowd& crowd : world.index.crowds()) {
    for (LayerBits rest = layers_of(crowd.groups); rest != 0; rest &= rest - 1) {
      if ((layers_of(crowd.partners) & ~world.rules.solid(std::countr_zero(rest))) != 0) return false;
    }
  }
  return true;
}

class PairPacker {
 public:
  PairPacker(WorldState& world, Chunk& chunk, Worker& worker, float history_scale)
      : world_(world),
        step_(world.step),
        chunk_(chunk),
        worker_(worker),
        pairs_(chunk.pairs),
        lanes_(step_.lanes.data() + chunk.first_entry),
        traits_(world.bodies.moving.traits.data()),
        history_scale_(history_scale) {}

  void pack() {
    seat_pairs(lay_out_batches(survey()));
    const bool deflected = world_.index.may_involve(chunk_.slots, step_.deflected_groups);
    find_planes({step_.starts, traits_, deflected ? step_.paths.last_times().data() : nullptr,
                 world_.torus.period(), step_.dt},
                {step_.solver.contacts.data() + chunk_.batches.first, chunk_.batches.batch_count()});
    if ((step_.census.flags & flag::kShaped) != 0) find_shaped_planes(world_, chunk_, worker_);
    if (step_.census.rubs) write_frictions();
    if (step_.pairs_report) copy_old_records();
  }

 private:
  ColorCounts survey() {
    const bool all_solid = all_pairs_solid(world_);
    for (std::size_t i = 0; !all_solid && i < pairs_.size(); ++i) {
      lanes_[i] = push_each_other(world_, traits_[pairs_[i].a], traits_[pairs_[i].b]) ? 0 : kNothing;
    }
    worker_.numbers.assign(std::min<std::size_t>(kColorMasks, step_.starts.size()), 0);
    worker_.old_entries.resize(pairs_.size());
    return survey_pairs({pairs_, step_.old_slots.data(), worker_.numbers.data(), lanes_, !all_solid,
                         worker_.old_entries.data()},
                        world_.history);
  }

  /// Returns the first lane of each colour.
  ColorCounts lay_out_batches(const ColorCounts& counts) {
    ColorCounts first_lanes{};
    std::uint32_t batch = chunk_.batches.first;
    for (std::uint32_t color = 0; color < kColors; ++color) {
      chunk_.batches.wide_count = batch - chunk_.batches.first;
      first_lanes[color] = batch * kBatchSize;
      batch += static_cast<std::uint32_t>(block_count(counts[color], kBatchSize));
      if (counts[color] % kBatchSize != 0) pad(batch - 1);
    }
    chunk_.batches.single_count = counts[kWideColors];
    return first_lanes;
  }

  void pad(std::uint32_t batch) {
    ContactBatch& contacts = step_.solver.contacts[batch];
    contacts.a.fill(spare_slot(step_, chunk_.slots.begin / kChunkSize));
    contacts.b = contacts.a;
    contacts.push.fill(0);
    if (step_.census.rubs) step_.solver.frictions[batch] = {};
  }

  /// The value at an entry, or the 0 that ends the list for `kNothing`.
  static float remembered(std::span<const float> values, std::uint32_t entry) {
    return values[std::min<std::size_t>(entry, values.size() - 1)];
  }

  void seat_pairs(const ColorCounts& first_lanes) {
    ContactBatch* batches = step_.solver.contacts.data();
    const std::span<const float> pushes = world_.history.pushes;
    const std::uint32_t* old_entries = worker_.old_entries.data();
    const float scale = history_scale_;
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
      if (lanes_[i] == kNothing) continue;
      const std::uint32_t lane = lanes_[i] = first_lanes[lanes_[i] % kColors] + lanes_[i] / kColors;
      ContactBatch& batch = batches[lane / kBatchSize];
      batch.a[lane % kBatchSize] = pairs_[i].a;
      batch.b[lane % kBatchSize] = pairs_[i].b;
      batch.push[lane % kBatchSize] = remembered(pushes, old_entries[i]) * scale;
    }
  }

  void write_frictions() {
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
      if (lanes_[i] == kNothing) continue;
      FrictionBatch& batch = step_.solver.frictions[lanes_[i] / kBatchSize];
      batch.friction[lanes_[i] % kBatchSize] =
          traits_[pairs_[i].a].friction_root * traits_[pairs_[i].b].friction_root;
      batch.drag[lanes_[i] % kBatchSize] =
          remembered(world_.history.drags, worker_.old_entries[i]) * history_scale_;
    }
  }

  void copy_old_records() {
    const std::span<const std::uint32_t> records = world_.history.records;
    std::uint32_t* out = step_.old_records.data() + chunk_.first_entry;
    for (const std::uint32_t entry : worker_.old_entries)
      *out++ = entry < records.size() ? records[entry] : kNothing;
  }

  WorldState& world_;
  StepData& step_;
  Chunk& chunk_;
  Worker& worker_;
  std::span<const Pair> pairs_;
  std::uint32_t* lanes_;
  const Traits* traits_;
  float history_scale_;
};

}  // namespace

void pack_pair_contacts(WorldState& world, Chunk& chunk, Worker& worker, float history_scale) {
  PairPacker(world, chunk, worker, history_scale).pack();
}

}  // namespace jostle::detail
