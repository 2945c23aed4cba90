#pragma once

#include <jostle/core/vec2.hpp>

#include "core/buffer.hpp"
#include "world/body_store.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

namespace jostle::detail {

/// How hard a wall pressed on a body in the last substep.
struct WallPush {
  std::uint32_t slot = 0;
  std::uint32_t owner = 0;
  float normal_x = 0;
  float normal_y = 0;
  float push = 0;
  float drag = 0;
};

/// What the last step's contacts leave to the next, by the slots of that step. The solver starts from their
/// pushes, which is what lets a pile carry its weight after so few passes.
struct ContactHistory {
  /// `others` can be read this far past its last entry.
  static constexpr std::uint32_t kPadding = 8;

  /// A pair is an *entry* of its lower slot. A slot's entries run from its start to the next, in order.
  Buffer<std::uint32_t> starts;
  Buffer<std::uint32_t> others;
  Buffer<float> pushes;
  Buffer<float> drags;  ///< Only the closing 0 if there was no friction.
  Buffer<std::uint32_t>
      records;             ///< The pair's place in the event log, or `kNothing`. Empty if none reported.
  Buffer<WallPush> walls;  ///< In order of slot.
  float largest_push = 0;  ///< In `pushes`.
  double dt = 0;
  double longest_dt = 0;  ///< Of recent steps: it shrinks a little with each.

  ContactHistory() { reset(0, 0, false, false); }

  /// Makes room for new contents. `pushes` and `drags` end on a 0, which stands for a pair that has no entry.
  void reset(std::uint32_t slots, std::uint32_t entries, bool with_drags, bool with_records) {
    const auto make_room = [](auto& list, std::size_t size, std::size_t zeros) {
      list.clear();
      list.resize(size + zeros);
      std::fill_n(list.data() + size, zeros, 0);
    };
    make_room(starts, slots, 1);
    starts[0] = 0;
    make_room(others, entries, kPadding);
    make_room(pushes, entries, 1);
    make_room(drags, with_drags ? entries : 0, 1);
    make_room(records, with_records ? entries : 0, 0);
    walls.clear();
    largest_push = 0;
  }

  [[nodiscard]] std::uint32_t slot_count() const { return static_cast<std::uint32_t>(starts.size() - 1); }

  /// The entry of a pair of slots, or `kNothing`.
  [[nodiscard]] std::uint32_t find(std::uint32_t a, std::uint32_t b) const {
    const auto [low, high] = std::minmax(a, b);
    if (high >= slot_count()) return kNothing;
    const std::uint32_t* end = others.data() + starts[low + 1];
    const std::uint32_t* found = std::lower_bound(others.data() + starts[low], end, high);
    return found != end && *found == high ? static_cast<std::uint32_t>(found - others.data()) : kNothing;
  }

  [[nodiscard]] std::span<WallPush> walls_of(std::uint32_t slot) {
    WallPush* first = std::partition_point(walls.begin(), walls.end(),
                                           [&](const WallPush& wall) { return wall.slot < slot; });
    return {first, std::find_if(first, walls.end(), [&](const WallPush& wall) { return wall.slot != slot; })};
  }
};

}  // namespace jostle::detail
