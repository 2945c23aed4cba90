#pragma once

#include <jostle/core/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace jostle::outbreak {

/// The state of an agent.
enum class State : std::uint8_t { kHuman, kZombie, kDestroyed, kEscaped };

/// "human", "zombie", "destroyed" or "escaped".
[[nodiscard]] constexpr std::string_view to_string(State state) {
  if (state == State::kHuman) return "human";
  if (state == State::kEscaped) return "escaped";
  return state == State::kZombie ? "zombie" : "destroyed";
}

/// One human or zombie, at one moment.
struct Agent {
  Vec2 position{};  ///< Where it is. A destroyed or escaped agent keeps its last position.
  double radius = 0;
  State state = State::kHuman;
  bool bitten = false;  ///< A human who is yet to turn.
  bool immune = false;  ///< A human whom zombies leave alone.

  friend bool operator==(const Agent&, const Agent&) = default;
};

/// The number of agents in each state. The sum of `humans`, `zombies`, `destroyed` and `escaped` changes only
/// when zombies are dropped.
struct Counts {
  std::size_t humans = 0;
  std::size_t zombies = 0;
  std::size_t destroyed = 0;
  std::size_t bitten = 0;   ///< Those of the humans who are yet to turn.
  std::size_t immune = 0;   ///< Those of the humans who are immune.
  std::size_t escaped = 0;  ///< They have left by an exit, and no longer count as humans.

  friend bool operator==(const Counts&, const Counts&) = default;
};

/// A bite. `human` and `zombie` are indexes into `Simulation::agents`.
struct Infection {
  double time = 0;
  std::uint32_t human = 0;
  std::uint32_t zombie = 0;
  Vec2 position{};  ///< Where the two touched.

  friend bool operator==(const Infection&, const Infection&) = default;
};

/// Where one agent was after some step.
struct TrajectoryPoint {
  std::uint64_t step = 0;
  std::uint32_t agent = 0;
  State state = State::kHuman;
  Vec2 position{};

  friend bool operator==(const TrajectoryPoint&, const TrajectoryPoint&) = default;
};

}  // namespace jostle::outbreak
