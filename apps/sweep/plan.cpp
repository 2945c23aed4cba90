#include "sweep/plan.hpp"

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>
#include <jostle/formats/csv.hpp>
#include <jostle/outbreak/city.hpp>
#include <jostle/outbreak/simulation.hpp>

#include "output/progress.hpp"
#include "sweep/range.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace jostle::cli {
namespace {

// At the commas that are in neither brackets nor quotes.
std::vector<std::string> split_values(const std::string& list) {
  std::vector<std::string> values(1);
  int depth = 0;
  bool in_quotes = false;
  for (const char c : list) {
    if (c == '"') in_quotes = !in_quotes;
    if (!in_quotes) depth += static_cast<int>(c == '[') - static_cast<int>(c == ']');
    if (c == ',' && depth == 0 && !in_quotes) {
      values.emplace_back();
    } else if (c != ' ' || !values.back().empty()) {
      values.back() += c;
    }
  }
  return values;
}

void vary(Plan& plan, const std::string& variation) {
  const auto [key, list] = split_assignment("--vary", variation);
  if (key == "seed") throw Error("--vary cannot take seed; give --seed and --seeds");
  if (std::find(plan.keys.begin(), plan.keys.end(), key) != plan.keys.end()) {
    throw Error("--vary is given twice for " + key);
  }
  std::vector<std::string> values;
  for (const std::string& item : split_values(list)) {
    for (std::string& value : expand_range(item)) values.push_back(std::move(value));
    if (plan.combinations.size() * values.size() <= limits::kMaxSweepCombinations) continue;
    throw Error("--vary makes more combinations than the limit of " +
                std::to_string(limits::kMaxSweepCombinations));
  }
  std::vector<Combination> combinations;
  for (const Combination& earlier : plan.combinations) {
    std::vector<std::string> seen;
    for (const std::string& value : values) {
      Combination& combination = combinations.emplace_back(earlier);
      outbreak::set_setting(combination.scenario, key, value);
      const std::string plain = plain_setting(combination.scenario, key);
      if (std::find(seen.begin(), seen.end(), plain) != seen.end())
        throw Error("--vary has " + key + '=' + plain + " twice");
      seen.push_back(plain);
      combination.values.push_back(plain);
    }
  }
  plan.keys.push_back(key);
  plan.combinations = std::move(combinations);
}

// A bad map or too large a crowd is better found before a long sweep than in it.
void try_starts(const Plan& plan, const ScenarioArguments& arguments) {
  std::set<std::string> told;
  for (const Combination& combination : plan.combinations) {
    try {
      outbreak::LoadedMap map = outbreak::load_map(combination.scenario);
      std::erase_if(map.warnings, [&](const std::string& warning) { return !told.insert(warning).second; });
      warn(map.warnings);
      static_cast<void>(outbreak::Simulation::on_map(combination.scenario, std::move(map), {.threads = 1}));
    } catch (const Error& error) {
      const bool is_unvaried_drop =
          is_about_a_drop(error) && combination.scenario.drops == plan.scenario.drops;
      std::string message = is_unvaried_drop ? source_of_drops(arguments) : "";
      if (!plan.keys.empty()) message += "with " + plan.describe(combination) + ": ";
      throw Error(message + error.what());
    }
  }
}

}  // namespace

std::string Combination::cells() const {
  std::string text;
  for (const std::string& value : values) text.append(formats::csv_cell(value)) += ',';
  return text;
}

std::string Plan::heading() const {
  std::string text;
  for (const std::string& key : keys) {
    // These three are also the names of outcomes.
    if (key == "humans" || key == "zombies") text += "initial_";
    if (key == "steps") text += "max_";
    text.append(key) += ',';
  }
  return text;
}

std::vector<std::string> Plan::input_files() const {
  std::vector<std::string> names;
  for (const Combination& combination : combinations)
    names.insert(names.end(), {combination.scenario.map, combination.scenario.starts});
  return names;
}

std::string Plan::describe(const Combination& combination, std::size_t first) const {
  std::string text;
  for (std::size_t i = first; i < keys.size(); ++i) {
    text.append(i > first ? ", " : "").append(keys[i]).append("=").append(combination.values[i]);
  }
  return text;
}

Plan make_plan(const SweepArguments& arguments) {
  Plan plan{.scenario = make_scenario(arguments.scenario), .seeds = arguments.seeds};
  plan.combinations.push_back({plan.scenario});
  for (const std::string& variation : arguments.variations) vary(plan, variation);
  if (plan.seeds == 0) throw Error("--seeds is 0, but must be at least 1");
  if (plan.combinations.size() * plan.seeds > limits::kMaxSweepRuns) {
    throw Error("the sweep has " + std::to_string(plan.combinations.size() * plan.seeds) +
                " runs, but the limit is " + std::to_string(limits::kMaxSweepRuns));
  }
  try_starts(plan, arguments.scenario);
  return plan;
}

}  // namespace jostle::cli
