#include "sweep/summary.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace jostle::cli {
namespace {

constexpr double kNormalQuantile = 1.959964;

// Wilson's interval, which stays sensible when all or none of the runs have the outcome.
std::optional<Estimate> share(std::size_t count, std::size_t runs) {
  if (runs == 0) return std::nullopt;
  const double found = static_cast<double>(count) / static_cast<double>(runs);
  const double weight = kNormalQuantile * kNormalQuantile / static_cast<double>(runs);
  const double middle = (found + weight / 2) / (1 + weight);
  const double margin = std::sqrt(weight * (found * (1 - found) + weight / 4)) / (1 + weight);
  return Estimate{found, count == 0 ? 0 : middle - margin, count == runs ? 1 : middle + margin};
}

// The 97.5% quantile of Student's t, to 0.1%: a series in 1 / freedom, but for the first few.
double t_quantile(std::size_t freedom) {
  constexpr std::array kFirst{12.7062, 4.30265, 3.18245};
  if (freedom <= kFirst.size()) return kFirst[freedom - 1];
  const double x = 1 / static_cast<double>(freedom);
  return kNormalQuantile + x * (2.37227 + x * (2.82250 + x * (2.55585 + x * 1.58953)));
}

std::optional<Estimate> mean(const std::vector<double>& values) {
  if (values.empty()) return std::nullopt;
  const auto count = static_cast<double>(values.size());
  const double average = std::accumulate(values.begin(), values.end(), 0.0) / count;
  if (values.size() == 1) return Estimate{average};
  double squares = 0;
  for (const double value : values) squares += (value - average) * (value - average);
  const double margin = t_quantile(values.size() - 1) * std::sqrt(squares / (count - 1) / count);
  return Estimate{average, std::max(0.0, average - margin), average + margin};
}

// At the step limit there may be no zombie yet more to come, which a row does not tell.
bool has_died_out(const Ending& ending, const outbreak::Scenario& scenario) {
  const bool more_may_come =
      ending.steps >= scenario.steps && (scenario.incubation > 0 || !scenario.drops.empty());
  return ending.zombies == 0 && !more_may_come;
}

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
  summary.duration = mean(durations);
  summary.peak_zombies = mean(peaks);
  summary.peak_time = mean(peak_times);
  summary.escaped = mean(escaped);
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
      if (has_died_out(*ending, combination.scenario)) ++died_out;
      if (ending->steps >= combination.scenario.steps) ++at_limit;
    }
    summaries.push_back({&combination, humans.size(), share(died_out, humans.size()), mean(humans),
                         mean(zombies), mean(zombies_if_won), at_limit});
    add_courses(summaries.back(), endings);
  }
  return summaries;
}

}  // namespace jostle::cli
