#include "world/step/coloring.hpp"
#include "world/step/contact_kernels.hpp"
#include "world/step/kinematics.hpp"
#include "world/step/phases.hpp"
#include "world/step/wall_contacts.hpp"

namespace jostle::detail {
namespace {

class PairPacker {
 public:
  PairPacker(WorldState& world, float history_scale)
      : world_(world),
        step_(world.step),
        traits_(world.bodies.moving.traits.data()),
        history_scale_(history_scale) {}

  void pack(const Chunk& chunk) {
    for (std::size_t done = 0; done < chunk.pairs.size(); done += CirclePairs::kCapacity) {
      const std::span pairs(chunk.pairs.data() + done,
                            std::min(CirclePairs::kCapacity, chunk.pairs.size() - done));
      const std::size_t first_entry = chunk.first_entry + done;
      const std::uint32_t* lanes = &step_.lanes[first_entry];
      const unsigned flags = load_circles(pairs);
      find_planes(circles_, pairs.size(), step_.dt);
      if ((flags & flag::kShaped) != 0) find_shaped_planes(pairs, lanes);
      find_entries(world_.history, pairs, step_.old_slots.data(), old_entries_.data());
      write_contacts(pairs, lanes);
      if (!step_.solver.frictions.empty()) write_frictions(pairs, lanes);
      if (step_.pairs_report) copy_old_records(pairs.size(), &step_.old_records[first_entry]);
    }
  }

 private:
  /// Returns the flags of all the bodies together.
  unsigned load_circles(std::span<const Pair> pairs) {
    const Motion* starts = step_.starts.data();
    unsigned flags = 0;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const auto [a, b] = pairs[i];
      circles_.offset_x[i] = starts[b].position.x - starts[a].position.x;
      circles_.offset_y[i] = starts[b].position.y - starts[a].position.y;
      circles_.closing_x[i] = starts[a].velocity.x - starts[b].velocity.x;
      circles_.closing_y[i] = starts[a].velocity.y - starts[b].velocity.y;
      circles_.radii[i] = traits_[a].radius + traits_[b].radius;
      flags |= static_cast<unsigned>(traits_[a].flags | traits_[b].flags);
    }
    for (std::size_t i = 0; world_.torus.wraps() && i < pairs.size(); ++i) {
      const Vec2 offset = world_.torus.shortest({circles_.offset_x[i], circles_.offset_y[i]});
      circles_.offset_x[i] = offset.x;
      circles_.offset_y[i] = offset.y;
    }
    const std::span times = step_.paths.last_times();
    for (std::size_t i = 0; !times.empty() && i < pairs.size(); ++i) {
      circles_.from_time[i] = std::max(times[pairs[i].a], times[pairs[i].b]) * step_.dt;
    }
    return flags;
  }

  void find_shaped_planes(std::span<const Pair> pairs, const std::uint32_t* lanes) {
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const auto [a, b] = pairs[i];
      if (lanes[i] == kNothing || !(traits_[a].is(flag::kShaped) || traits_[b].is(flag::kShaped))) continue;
      const Course course = course_of(world_, a, b);
      circles_.normal_x[i] = static_cast<float>(course.normal.x);
      circles_.normal_y[i] = static_cast<float>(course.normal.y);
      circles_.gap[i] = static_cast<float>(
          kSubsteps * (course.gap / step_.dt + dot(course.closing, course.normal) * course.from_time));
    }
  }

  /// The value at an entry, or 0 for `kNothing`.
  [[nodiscard]] float remembered(const Buffer<float>& values, std::uint32_t entry) const {
    return values[std::min<std::size_t>(entry, values.size() - 1)] * history_scale_;
  }

  void write_contacts(std::span<const Pair> pairs, const std::uint32_t* lanes) {
    ContactBatch* batches = step_.solver.contacts.data();
    const Buffer<float>& pushes = world_.history.pushes;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      if (lanes[i] == kNothing) continue;
      const auto [a, b] = pairs[i];
      ContactBatch& batch = batches[lanes[i] / kBatchSize];
      const std::size_t lane = lanes[i] % kBatchSize;
      batch.a[lane] = a;
      batch.b[lane] = b;
      batch.normal_x[lane] = circles_.normal_x[i];
      batch.normal_y[lane] = circles_.normal_y[i];
      batch.gap[lane] = circles_.gap[i];
      batch.share[lane] = share_of<float>(traits_[a], traits_[b]);
      batch.push[lane] = remembered(pushes, old_entries_[i]);
    }
  }

  void write_frictions(std::span<const Pair> pairs, const std::uint32_t* lanes) {
    const Buffer<float>& drags = world_.history.drags;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      if (lanes[i] == kNothing) continue;
      FrictionBatch& batch = step_.solver.frictions[lanes[i] / kBatchSize];
      batch.friction[lanes[i] % kBatchSize] =
          traits_[pairs[i].a].friction_root * traits_[pairs[i].b].friction_root;
      batch.drag[lanes[i] % kBatchSize] = remembered(drags, old_entries_[i]);
    }
  }

  void copy_old_records(std::size_t count, std::uint32_t* out) const {
    const Buffer<std::uint32_t>& records = world_.history.records;
    for (std::size_t i = 0; i < count; ++i)
      out[i] = old_entries_[i] < records.size() ? records[old_entries_[i]] : kNothing;
  }

  WorldState& world_;
  StepData& step_;
  const Traits* traits_;
  float history_scale_;
  CirclePairs circles_{};
  CirclePairs::Column<std::uint32_t> old_entries_{};
};

void start_bodies(WorldState& world, const Chunk& chunk) {
  SolverBody* bodies = world.step.solver.bodies.data();
  FreeVelocity* free = world.step.solver.free_velocities.data();
  const Motion* starts = world.step.starts.data();
  const bool falls = world.config.gravity != Vec2{};
  for (std::size_t slot = chunk.slots.begin, end = chunk.slots.end; slot < end; ++slot) {
    const Vec2 gain = falls ? gravity_gain(world, world.bodies.moving.traits[slot]) : Vec2{};
    const FreeVelocity first = first_free_velocity(starts[slot].velocity, gain);
    free[slot] = first;
    bodies[slot] = {first.x, first.y, 0, 0};
  }
  bodies[spare_slot(world.step, chunk.slots.begin / kChunkSize)] = {};
}

template <class T>
void make_room(Buffer<T>& buffer, std::size_t size) {
  buffer.clear();  // Then growing copies nothing.
  buffer.resize(size);
}

void make_room_for_contacts(StepData& step) {
  std::uint32_t batches = 0;
  for (Chunk& chunk : step.chunks()) {
    chunk.batches = {.first = batches};
    batches += most_batches(chunk.pairs.size());
  }
  make_room(step.solver.contacts, batches);
  make_room(step.solver.frictions, step.census.rubs ? batches : 0);
  make_room(step.solver.total_pushes, step.pairs_report ? batches : 0);
  make_room(step.solver.bodies, spare_slot(step, step.chunk_count));
  make_room(step.solver.free_velocities, step.starts.size());
  make_room(step.lanes, step.entry_count);
  make_room(step.old_records, step.pairs_report ? step.entry_count : 0);
}

}  // namespace

void prepare_contacts(WorldState& world) {
  make_room_for_contacts(world.step);
  // A steady load needs pushes in proportion to the step. After a tiny step they are mostly noise.
  const auto history_scale =
      static_cast<float>(world.history.dt > 0 ? std::min(world.step.dt / world.history.dt, 2.0) : 0);
  for_each_chunk(world, [&](Chunk& chunk, Worker& worker) {
    start_bodies(world, chunk);
    assign_lanes(world, chunk, worker);
    PairPacker(world, history_scale).pack(chunk);
    find_wall_contacts(world, chunk, worker.walls, history_scale);
  });
  assign_waves(world.step);
}

}  // namespace jostle::detail
