#pragma once

#include "core/disjoint_sets.hpp"
#include "world/bodies/collision_filter.hpp"
#include "world/broad_phase/body_index.hpp"
#include "world/broad_phase/candidate_pairs.hpp"
#include "world/sleep/islands.hpp"

namespace jostle::detail {

/// Puts to sleep the islands in which every body has come to rest. It runs when the step has ended.
///
/// Rest is judged by how far a body has strayed from one place, and not by its speed, so jitter does not keep
/// a pile awake. But a body that keeps a steady speed or falls freely is not at rest, however slow it is.
class Settling {
 public:
  void settle(const CollisionFilter& filter, const StepContext& context, const CandidatePairs& pairs,
              FunctionRef<bool(std::uint32_t)> is_character, Islands& islands, BodyStore& bodies,
              BodyIndex& index, RigidContactCache& cache);

 private:
  /// What a body means to an island that it touches.
  enum class Mood : std::uint8_t { kReady, kRestless, kStill, kMoving };

  /// Updates the rests, and returns whether any body is ready to sleep.
  bool judge(const BodyStore& bodies, const StepContext& context,
             FunctionRef<bool(std::uint32_t)> is_character, Islands& islands);
  void connect(std::uint32_t a, std::uint32_t b);
  void find_islands(const CollisionFilter& filter, const CandidatePairs& pairs);
  void put_to_sleep(Islands& islands, BodyStore& bodies, BodyIndex& index);

  Buffer<Mood> moods_;  // By slot.
  DisjointSets sets_;
  Buffer<std::uint32_t> keys_;  // By the slot of an island's root.
  Buffer<Pair> sleepers_;       // Each handle, with its island's root.
};

}  // namespace jostle::detail
