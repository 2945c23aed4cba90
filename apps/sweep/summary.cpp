#include "sweep/summary.hpp"

namespace jostle::cli {
namespace {

using outbreak::estimate_mean;

void add_courses(Summary& summary, const std::vector<const Ending*>& endings) {
  std::vector<double> durations;
  std::vector<double> peaks;
  std::vector<double> peak_times;
  std::vector<double> escaped;
  for (const Ending* ending : endings) {
    durations.push_back(static_cast<double>(ending->steps) * summary.combination->scenario.time_step);
    if (!ending->course) continue;
    peaks.push_back(static_cast<double>(ending->course->peak_zombies));
    peak_times.push_back(ending->course->peak_time);
    escaped.push_back(static_cast<double>(ending->course->escaped));
  }
  summary.duration = estimate_mean(durations);
  summary.peak_zombies = estimate_mean(peaks);
  summary.peak_time = estimate_mean(peak_times);
  summary.escaped = estimate_mean(escaped);
}

}  // namespace

std::vector<Summary> summarize(const Plan& plan, const Ledger& ledger) {
  std::vector<Summary> summaries;
  for (const Combination& combination : plan.combinations) {
    std::vector<double> humans;
    std::vector<double> zombies;
    std::vector<double> zombies_if_won;
    std::vector<const Ending*> endings;
    std::size_t died_out = 0;
    std::size_t at_limit = 0;
    for (std::uint64_t i = 0; i < plan.seeds; ++i) {
      const Ending* ending = ledger.find(combination, plan.scenario.seed + i);
      if (ending == nullptr) continue;
      endings.push_back(ending);
      humans.push_back(static_cast<double>(ending->humans));
      zombies.push_back(static_cast<double>(ending->zombies));
      if (ending->humans == 0) zombies_if_won.push_back(zombies.back());
      if (outbreak::has_died_out(*ending, combination.scenario)) ++died_out;
      if (ending->steps >= combination.scenario.steps) ++at_limit;
    }
    summaries.push_back({&combination, humans.size(), outbreak::estimate_share(died_out, humans.size()),
                         estimate_mean(humans), estimate_mean(zombies), estimate_mean(zombies_if_won),
                         at_limit});
    add_courses(summaries.back(), endings);
  }
  return summaries;
}

}  // namespace jostle::cli
