#pragma once

#include <jostle/core/aabb.hpp>

#include "world/narrow_phase/rigid_contact.hpp"

#include <map>
#include <vector>

namespace jostle::detail {

/// A body must stay where it is for this long before it can sleep.
inline constexpr double kTimeToSleep = 0.5;

/// Where a moving body has been resting, and for how long. It has no padding, so snapshots write it whole.
struct Rest {
  Vec2 position;
  double angle = 0;
  double time = 0;  ///< It is 0 while the body is *active*: it has just moved, or been written.
};

/// Bodies that touch or are joined. They fall asleep together and wake together.
struct Island {
  std::vector<std::uint32_t> members;        ///< Handles. Some may have been removed since.
  std::vector<CachedRigidContact> contacts;  ///< These warm start it when it wakes.
  bool is_marked = false;                    ///< It will wake when the next step starts.
  std::uint32_t next_marked = kNothing;
};

/// What sleep keeps from step to step. A write must not fail, so it only marks what is to wake, which
/// allocates nothing.
struct Islands {
  /// Further disturbances are merged into the last.
  static constexpr std::size_t kMostDisturbances = 16;

  std::map<std::uint32_t, Island> by_key;  ///< The key is the first member's handle.
  Buffer<Rest> rests;                      ///< By handle, as far as the last step knew.
  Buffer<std::uint32_t> keys;              ///< Likewise. It is valid only for sleepers.
  std::uint32_t first_marked = kNothing;
  std::array<Aabb, kMostDisturbances> disturbances{};  ///< The sleepers in these boxes will wake too.
  std::uint32_t disturbance_count = 0;

  void restart_rest(std::uint32_t handle) {
    if (handle < rests.size()) rests[handle] = {};
  }
  void mark(std::uint32_t key) {
    Island& island = by_key.at(key);
    if (!std::exchange(island.is_marked, true)) island.next_marked = std::exchange(first_marked, key);
  }
  void mark_all() {
    for (const auto& [key, island] : by_key) mark(key);
  }
  void disturb(const Aabb& box) {
    if (by_key.empty()) return;
    if (disturbance_count < kMostDisturbances) {
      disturbances[disturbance_count++] = box;
    } else {
      disturbances.back() = merged(disturbances.back(), box);
    }
  }
};

}  // namespace jostle::detail
