#pragma once

#include "world/bodies/step_context.hpp"
#include "world/bodies/sweeps.hpp"
#include "world/broad_phase/partitioner.hpp"

namespace jostle::detail {

/// Moves the bodies into the slots that the partitions have chosen for them, and starts their sweeps.
///
/// The arrays are permuted in place, since a second copy of them would add a tenth to a crowd's memory.
/// Bodies move little in a step, so most stay within their chunk. A first pass sets aside the *newcomers* of
/// every chunk. A second pass then rebuilds each chunk from a copy of itself and its newcomers.
class BodySorter {
 public:
  /// Afterwards the store's moving bodies have their new slots and no gaps. Their motions are in
  /// `sweeps.starts`, and the store's own are unset until the integrator writes them.
  void sort(const Partitioner& partitioner, const BodyIndex& index, const Census& census,
            const StepContext& context, BodyStore& bodies, Sweeps& sweeps);

 private:
  /// Copies of some bodies' traits and clearances.
  struct Copies {
    Buffer<BodyTraits> traits;
    Buffer<float> clearances;
  };

  void make_room_for_newcomers(std::size_t slot_count);
  void set_newcomers_aside(const BodyArray& bodies, const Sweeps& sweeps, const Chunk& chunk);
  void rebuild_chunk(const Sweeps& sweeps, const Chunk& chunk, BodyArray& bodies);

  Buffer<std::uint32_t> first_newcomers_;  // By chunk, and then their total.
  Copies newcomers_;
  PerWorker<Copies> old_chunks_;
};

}  // namespace jostle::detail
