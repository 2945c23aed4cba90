#pragma once

#include "core/buffer.hpp"
#include "world/bodies/body_traits.hpp"

#include <array>
#include <cstdint>

// The bodies that may bounce off each other in a step form a graph. Impacts affect each other only along its
// edges, so each of its islands can be played by itself.

namespace jostle::detail {

/// Stands for no time of impact.
inline constexpr double kNoImpact = -1;

/// A pair that has an impact in this step, or may get one when either body is deflected.
struct ImpactEdge {
  std::array<std::uint32_t, 2> slots{};
  std::array<std::uint32_t, 2> next{kNothing, kNothing};  ///< The next edge of each body.
  std::uint32_t played = 0;                               ///< How many impacts the pair has had.
  double first_time = kNoImpact;  ///< Of the impact found before any was played, until it is queued.

  [[nodiscard]] std::uint32_t next_of(std::uint32_t slot) const { return next[slots[0] == slot ? 0 : 1]; }
  [[nodiscard]] std::uint32_t partner_of(std::uint32_t slot) const { return slots[0] ^ slots[1] ^ slot; }
};

/// A coming impact. It is up to date while neither body has been deflected since it was found.
struct QueuedImpact {
  double time = 0;
  std::uint32_t slot = 0;
  std::uint32_t edge = kNothing;  ///< `kNothing` for an impact on a wall.
  std::array<std::uint32_t, 2> versions{kNothing, kNothing};
};

/// What one chunk finds before any impact is played.
struct FirstImpacts {
  Buffer<ImpactEdge> edges;
  Buffer<QueuedImpact> on_walls;  ///< In order of slot.
  bool any = false;               ///< Whether it has an impact of either kind.
};

}  // namespace jostle::detail
