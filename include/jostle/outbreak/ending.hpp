#pragma once

#include <jostle/outbreak/simulation.hpp>

#include <cstdint>
#include <optional>

// These are the figures that a sweep records for each run.

namespace jostle::outbreak {

/// The length, the peak and the escapes of one run.
struct Course {
  double duration = 0;             ///< In seconds.
  std::uint64_t peak_zombies = 0;  ///< The most zombies at one time.
  double peak_time = 0;            ///< When that peak was first reached.
  std::uint64_t escaped = 0;
};

/// The steps that one run took, and its counts at the end.
struct Ending {
  std::uint64_t steps = 0;
  std::uint64_t humans = 0;
  std::uint64_t zombies = 0;
  std::uint64_t destroyed = 0;
  std::optional<Course> course{};  ///< It is empty for a run that release 0.1 recorded.
};

/// The figures of the run so far.
[[nodiscard]] Ending ending_of(const Simulation& simulation);

/// Whether a finished run of `scenario` ended with no zombie, and with none still to turn or be dropped. If
/// the scenario has incubation or drops, a run that reached its step limit does not count.
[[nodiscard]] bool has_died_out(const Ending& ending, const Scenario& scenario);

}  // namespace jostle::outbreak
