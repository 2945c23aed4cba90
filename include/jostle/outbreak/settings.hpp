#pragma once

#include <cstddef>
#include <cstdint>

namespace jostle::outbreak {

/// How one side moves and sees.
struct Traits {
  double walk_speed = 0;  ///< With nobody of the other side in sight.
  double run_speed = 0;   ///< Fleeing or chasing.
  double sight = 0;
};

/// All that decides an outbreak, but for the city. The defaults are in metres and seconds.
struct Settings {
  std::size_t humans = 12000;
  std::size_t zombies = 5;
  std::uint64_t seed = 1;

  double radius = 0.3;
  double acceleration = 8;
  Traits human{.walk_speed = 0.8, .run_speed = 1.6, .sight = 5};
  Traits zombie{.walk_speed = 1.2, .run_speed = 2.2, .sight = 12};

  double bite_rate = 3;    ///< Per second of contact: the human turns.
  double kill_rate = 0.3;  ///< Per second of contact: the zombie is destroyed.

  double time_step = 0.05;  ///< Packs overlap in proportion to its square.
  int steps_per_look = 10;  ///< Each agent looks around once in this many steps.
  int threads = 0;          ///< 0: one for each core. Changes the speed, never the result.
};

/// Throws `Error`, naming the setting, if one is out of range.
void check(const Settings& settings);

}  // namespace jostle::outbreak
