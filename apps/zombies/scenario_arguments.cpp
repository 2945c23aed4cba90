#include "zombies/scenario_arguments.hpp"

#include <jostle/core/error.hpp>

#include <algorithm>

namespace jostle::cli {
namespace {

std::string without_spaces(const std::string& text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

}  // namespace

outbreak::Scenario make_scenario(const ScenarioArguments& arguments) {
  outbreak::Scenario scenario;
  if (arguments.scenario) scenario = outbreak::load_scenario(*arguments.scenario);
  for (const auto& [key, value] : arguments.shorthands) outbreak::set_setting(scenario, key, value);
  if (arguments.field_size) {
    scenario.map = "field";
    scenario.width = arguments.field_size->x;
    scenario.height = arguments.field_size->y;
  }
  for (const std::string& assignment : arguments.assignments) {
    const auto [key, value] = split_assignment("--set", assignment);
    outbreak::set_setting(scenario, key, value);
  }
  return scenario;
}

std::pair<std::string, std::string> split_assignment(const char* option, const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) throw Error(option + (" is \"" + text) + "\", but must be KEY=VALUE");
  return {without_spaces(text.substr(0, equals)), without_spaces(text.substr(equals + 1))};
}

std::string plain_setting(const outbreak::Scenario& scenario, const std::string& key) {
  std::string text = outbreak::get_setting(scenario, key);
  std::erase(text, '\n');
  return text.starts_with('"') ? text.substr(1, text.size() - 2) : text;
}

}  // namespace jostle::cli
