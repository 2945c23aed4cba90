#pragma once

#include <jostle/core/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace jostle::outbreak {

enum class State : std::uint8_t { kHuman, kZombie, kDestroyed };

/// "human", "zombie" or "destroyed".
[[nodiscard]] constexpr std::string_view to_string(State state) {
  if (state == State::kHuman) return "human";
  return state == State::kZombie ? "zombie" : "destroyed";
}

struct Agent {
  Vec2 position;  ///< For the destroyed, where they fell.
  State state = State::kHuman;

  friend bool operator==(const Agent&, const Agent&) = default;
};

/// The agents in each state. Their sum never changes.
struct Counts {
  std::size_t humans = 0;
  std::size_t zombies = 0;
  std::size_t destroyed = 0;

  friend bool operator==(const Counts&, const Counts&) = default;
};

}  // namespace jostle::outbreak
