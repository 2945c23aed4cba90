#pragma once

#include <jostle/core/executor.hpp>
#include <jostle/core/vec2.hpp>

#include "core/assert.hpp"
#include "core/parallel.hpp"
#include "spatial/torus.hpp"
#include "world/bodies/body_store.hpp"

#include <cstdint>
#include <vector>

// What every stage of a step is given, and how the stages share their work among threads.

namespace jostle::detail {

/// The solver cuts a crowd's step into this many substeps. Two hold a crowd as firmly as Box2D's four do.
inline constexpr int kSubsteps = 2;
/// Rigid bodies take this many, and so does a crowd that gravity has piled deep, which would sway with two.
inline constexpr int kFineSubsteps = 8;
/// Each of n substeps adds 1/n of the step's gravity and then moves the body. So a falling body's mean
/// velocity over the step holds (1 + 2 + … + n) / n² of that gravity.
[[nodiscard]] constexpr double gravity_in_mean(int substeps) { return (substeps + 1) / (2.0 * substeps); }
/// A body of the crowd that touches nothing falls by this, whatever the number of substeps. So its path does
/// not depend on a pile elsewhere.
inline constexpr double kGravityInMean = gravity_in_mean(kSubsteps);

/// The constants of one step.
struct StepContext {
  double dt = 0;
  Vec2 gravity;
  Vec2 up;
  Torus torus;
  Executor* executor = nullptr;
  std::size_t worker_count = 1;
  bool has_forces = false;   ///< Whether any body may have a force on it.
  int substeps = kSubsteps;  ///< Of the crowd. It is `kFineSubsteps` while gravity has piled that deep.

  /// Whether `gravity_gain` may be other than 0.
  [[nodiscard]] bool accelerates() const { return has_forces || gravity != Vec2{}; }

  /// The velocity that gravity, and a force on the body, add to it in this step.
  [[nodiscard]] Vec2 gravity_gain(const BodyStore& store, const BodyTraits& body) const {
    if (body.is(flag::kUnpushed | flag::kFixed)) return {};
    const Vec2 gain = gravity * dt;
    if (!body.is(flag::kOwnForces)) return gain;
    const Vec2 own = gain * store.details(body).gravity_scale;
    const Vec2 force = store.rigid_state(body).force;
    return within_limits(force == Vec2{} ? own : own + force * (dt / store.record(body.handle).mass));
  }

  /// A body's mean velocity over this step, if it starts with `velocity` and touches nothing.
  [[nodiscard]] Vec2 mean_velocity(const BodyStore& store, const BodyTraits& body, Vec2 velocity) const {
    if (body.is(flag::kOwnForces) && !body.is(flag::kUnpushed))
      velocity = velocity / (1 + store.details(body).damping * dt);
    return velocity + gravity_gain(store, body) * kGravityInMean;
  }
};

/// The slots in a chunk. The number is fixed, so that the work is cut up alike for any number of threads. A
/// chunk's bodies and contacts fit a core's own cache.
inline constexpr std::uint32_t kChunkSize = 2048;

/// A run of slots, with the pairs whose lower slot is in it. It is the unit of parallel work.
struct Chunk {
  std::size_t index = 0;
  Range slots;
  std::size_t worker = 0;  ///< No other chunk that runs at the same time has this number.
};

[[nodiscard]] inline std::size_t chunk_count(std::size_t slot_count) {
  return block_count(slot_count, kChunkSize);
}
[[nodiscard]] inline Range chunk_slots(std::size_t chunk, std::size_t slot_count) {
  return block_range(chunk, slot_count, kChunkSize);
}

/// Calls `task(const Chunk&)` for every chunk, in parallel.
template <class Task>
void for_each_chunk(const StepContext& context, std::size_t slot_count, const Task& task) {
  parallel_for_workers(*context.executor, context.worker_count, chunk_count(slot_count),
                       [&](std::size_t index, std::size_t worker) {
                         task(Chunk{index, chunk_slots(index, slot_count), worker});
                       });
}

/// Values that different threads write at once, each on cache lines of its own. Those past `size()` live on,
/// so that their memory is there when the list grows again.
template <class T>
class PaddedList {
 public:
  struct alignas(64) Item : T {};

  void resize(std::size_t size) {
    if (items_.size() < size) items_.resize(size);
    size_ = size;
  }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] T& operator[](std::size_t i) {
    JOSTLE_ASSERT(i < size_);
    return items_[i];
  }
  [[nodiscard]] const T& operator[](std::size_t i) const {
    JOSTLE_ASSERT(i < size_);
    return items_[i];
  }
  [[nodiscard]] Item* begin() { return items_.data(); }
  [[nodiscard]] Item* end() { return items_.data() + size_; }
  [[nodiscard]] const Item* begin() const { return items_.data(); }
  [[nodiscard]] const Item* end() const { return items_.data() + size_; }

 private:
  std::vector<Item> items_;
  std::size_t size_ = 0;
};

/// Indexed by `Chunk::index`.
template <class T>
using PerChunk = PaddedList<T>;
/// Scratch memory, indexed by `Chunk::worker`.
template <class T>
using PerWorker = PaddedList<T>;

}  // namespace jostle::detail
