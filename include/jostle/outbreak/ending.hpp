#pragma once

#include <jostle/outbreak/simulation.hpp>

#include <cstdint>
#include <optional>

// What a sweep keeps of each run.

namespace jostle::outbreak {

/// How one run went.
struct Course {
  double duration = 0;
  std::uint64_t peak_zombies = 0;
  double peak_time = 0;  ///< When there first were that many.
  std::uint64_t escaped = 0;
};

/// How one run ended.
struct Ending {
  std::uint64_t steps = 0;
  std::uint64_t humans = 0;
  std::uint64_t zombies = 0;
  std::uint64_t destroyed = 0;
  std::optional<Course> course{};  ///< The sweeps of release 0.1 did not keep it.
};

/// The run so far, with its course.
[[nodiscard]] Ending ending_of(const Simulation& simulation);

/// Whether a finished run of `scenario` left no zombie, now or to come.
[[nodiscard]] bool has_died_out(const Ending& ending, const Scenario& scenario);

}  // namespace jostle::outbreak
