#include <jostle/outbreak/ending.hpp>

#include "outbreak/reported_time.hpp"

#include <algorithm>

namespace jostle::outbreak {
namespace {

Course course_of(const Simulation& simulation) {
  const auto time_at = [&](auto step) {
    return reported_time(static_cast<double>(step) * simulation.scenario().time_step);
  };
  const std::span<const Counts> history = simulation.history();
  const auto peak = std::ranges::max_element(history, {}, &Counts::zombies);
  return {time_at(simulation.steps()), peak->zombies, time_at(peak - history.begin()),
          simulation.counts().escaped};
}

}  // namespace

Ending ending_of(const Simulation& simulation) {
  const Counts counts = simulation.counts();
  return {simulation.steps(), counts.humans, counts.zombies, counts.destroyed, course_of(simulation)};
}

// At the step limit there may be no zombie yet more to come, which an ending does not tell.
bool has_died_out(const Ending& ending, const Scenario& scenario) {
  const bool more_may_come =
      ending.steps >= scenario.steps && (scenario.incubation > 0 || !scenario.drops.empty());
  return ending.zombies == 0 && !more_may_come;
}

}  // namespace jostle::outbreak
