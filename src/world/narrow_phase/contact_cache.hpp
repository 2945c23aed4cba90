#pragma once

#include <jostle/core/vec2.hpp>

#include "core/buffer.hpp"
#include "world/bodies/body_traits.hpp"
#include "world/narrow_phase/pile_watch.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

namespace jostle::detail {

/// The impulses that a wall gave a body in the last substep.
struct CachedWall {
  std::uint32_t slot = 0;
  std::uint32_t owner = 0;
  float normal_x = 0;
  float normal_y = 0;
  float normal_impulse = 0;
  float tangent_impulse = 0;
};

/// What the last step's contacts leave to the next, by the slots of that step.
///
/// The solver is warm started from these impulses, which lets a pile carry its weight after so few
/// iterations. The pairs are kept as compressed sparse rows, in the order of that step's candidate pairs.
/// Finding one then reads memory beside that of its neighbours, where a hash table would miss the cache each
/// time.
struct ContactCache {
  /// `others` can be read this far past its last pair.
  static constexpr std::uint32_t kPadding = 8;

  Buffer<std::uint32_t> starts;  ///< By slot: the first of the pairs in which it is the lower slot.
  Buffer<std::uint32_t> others;  ///< By pair: the higher slot.
  /// By pair. Each list ends on an extra 0, which stands for a pair that is not here.
  Buffer<float> normal_impulses;
  Buffer<float> tangent_impulses;  ///< It is only that 0 if there was no friction.
  /// By pair: its place in the event log, or `kNothing`. It is empty if no pair could report.
  Buffer<std::uint32_t> events;
  Buffer<CachedWall> walls;   ///< In order of slot.
  float largest_impulse = 0;  ///< Of `normal_impulses`.
  double dt = 0;
  double longest_dt = 0;  ///< Of the recent steps. It shrinks a little with each.
  PileWatch piles;

  ContactCache() { reset(0, 0, false, false); }

  /// Makes room for new contents.
  void reset(std::uint32_t slots, std::uint32_t pairs, bool with_friction, bool with_events) {
    const auto make_room = [](auto& list, std::size_t size, std::size_t zeros) {
      list.resize_for_overwrite(size + zeros);
      std::fill_n(list.data() + size, zeros, 0);
    };
    make_room(starts, slots, 1);
    starts[0] = 0;
    make_room(others, pairs, kPadding);
    make_room(normal_impulses, pairs, 1);
    make_room(tangent_impulses, with_friction ? pairs : 0, 1);
    make_room(events, with_events ? pairs : 0, 0);
    walls.clear();
    largest_impulse = 0;
  }

  [[nodiscard]] std::uint32_t slot_count() const { return static_cast<std::uint32_t>(starts.size() - 1); }

  /// What to multiply the cached impulses by for a step of `new_dt`. A steady load needs impulses in
  /// proportion to the step.
  [[nodiscard]] float warm_start_scale(double new_dt) const {
    constexpr double kMostScale = 8;  // The impulses of a tiny step are mostly noise.
    return static_cast<float>(dt > 0 ? std::min(new_dt / dt, kMostScale) : 0);
  }

  /// The index of a pair of slots, or `kNothing`.
  [[nodiscard]] std::uint32_t find(std::uint32_t a, std::uint32_t b) const {
    const auto [low, high] = std::minmax(a, b);
    if (high >= slot_count()) return kNothing;
    const std::uint32_t* end = others.data() + starts[low + 1];
    const std::uint32_t* found = std::lower_bound(others.data() + starts[low], end, high);
    return found != end && *found == high ? static_cast<std::uint32_t>(found - others.data()) : kNothing;
  }

  [[nodiscard]] std::span<const CachedWall> walls_of(std::uint32_t slot) const {
    const CachedWall* first = std::partition_point(walls.begin(), walls.end(),
                                                   [&](const CachedWall& wall) { return wall.slot < slot; });
    return {first,
            std::find_if(first, walls.end(), [&](const CachedWall& wall) { return wall.slot != slot; })};
  }
};

}  // namespace jostle::detail
