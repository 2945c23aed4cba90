#pragma once

#include <jostle/core/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace jostle::outbreak {

/// What an agent is.
enum class State : std::uint8_t { kHuman, kZombie, kDestroyed };

/// "human", "zombie" or "destroyed".
[[nodiscard]] constexpr std::string_view to_string(State state) {
  if (state == State::kHuman) return "human";
  return state == State::kZombie ? "zombie" : "destroyed";
}

/// One human or zombie, at one moment.
struct Agent {
  Vec2 position{};  ///< For the destroyed, where they fell.
  double radius = 0;
  State state = State::kHuman;
  bool bitten = false;  ///< A human who is yet to turn.

  friend bool operator==(const Agent&, const Agent&) = default;
};

/// The agents in each state. The sum of the first three changes only when zombies are dropped.
struct Counts {
  std::size_t humans = 0;
  std::size_t zombies = 0;
  std::size_t destroyed = 0;
  std::size_t bitten = 0;  ///< Those of the humans who are yet to turn.

  friend bool operator==(const Counts&, const Counts&) = default;
};

/// A bite. Agents are named by their places in `Simulation::agents`.
struct Infection {
  double time = 0;
  std::uint32_t human = 0;
  std::uint32_t zombie = 0;
  Vec2 position{};  ///< Where the two touched.

  friend bool operator==(const Infection&, const Infection&) = default;
};

}  // namespace jostle::outbreak
