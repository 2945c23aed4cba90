#include <jostle/outbreak/scenario.hpp>

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>
#include <jostle/formats/text_file.hpp>
#include <jostle/outbreak/city.hpp>

#include "built_in_scenarios.hpp"
#include "outbreak/spelling.hpp"

// The only file that includes toml++, which is slow to compile.
#define TOML_ENABLE_FORMATTERS 0
// Its assertions fire on some malformed files, which it otherwise reports as errors.
#define TOML_ASSERT(condition) static_assert(true)
#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>

namespace jostle::outbreak {
namespace {

using formats::TextFile;

[[noreturn]] void reject_line(const TextFile& file, std::size_t line, std::string_view cause) {
  throw Error(file.name + ':' + std::to_string(line) + ": " + std::string(cause));
}

// The length of a line bounds how deep its dotted keys nest.
void check_size(const TextFile& file) {
  if (file.text.size() > limits::kMaxScenarioBytes) {
    throw Error(file.name + ": is larger than a scenario's limit of " +
                std::to_string(limits::kMaxScenarioBytes) + " bytes");
  }
  for (std::size_t start = 0, line = 1; start < file.text.size(); ++line) {
    const std::size_t end = std::min(file.text.find('\n', start), file.text.size());
    if (end - start > limits::kMaxScenarioLineBytes) {
      reject_line(
          file, line,
          "the line is longer than the limit of " + std::to_string(limits::kMaxScenarioLineBytes) + " bytes");
    }
    start = end + 1;
  }
}

std::string spelling_of(const toml::node& node) {
  if (const auto* text = node.as_string()) return spell_text(text->get());
  if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
  if (const auto* number = node.as_floating_point()) return spell(number->get());
  if (const auto* truth = node.as_boolean()) return truth->get() ? "true" : "false";
  const toml::array* array = node.as_array();
  if (array == nullptr) return node.is_table() ? "a table" : "a date or time";
  std::string list(1, '[');
  for (const toml::node& element : *array)
    list.append(list.size() > 1 ? ", " : "").append(spelling_of(element));
  return list += ']';
}

bool is_text(const std::string& key) { return get_setting({}, key).starts_with('"'); }

void apply(const TextFile& file, const toml::table& table, const std::string& prefix, Scenario& scenario) {
  for (const auto& [name, node] : table) {
    const std::string key = prefix + std::string(name.str());
    if (prefix.empty() && node.is_table()) {
      apply(file, *node.as_table(), key + '.', scenario);
      continue;
    }
    try {
      if (is_text(key) && !node.is_string()) throw Error(key + " must be text in quotes");
      set_setting(scenario, key, spelling_of(node));
    } catch (const Error& error) {
      reject_line(file, name.source().begin.line, error.what());
    }
  }
}

}  // namespace

Scenario parse_scenario(const TextFile& file) {
  check_size(file);
  Scenario scenario;
  try {
    apply(file, toml::parse(file.text), "", scenario);
  } catch (const toml::parse_error& error) {
    reject_line(file, error.source().begin.line, "this is not TOML: " + std::string(error.description()));
  }
  return scenario;
}

std::vector<std::string_view> built_in_scenarios() {
  std::vector<std::string_view> names;
  names.reserve(kBuiltInScenarios.size());
  for (const auto& [name, text] : kBuiltInScenarios) names.push_back(name);
  return names;
}

Scenario read_scenario(const std::string& name_or_path) {
  std::string names;
  for (const auto& [name, text] : kBuiltInScenarios) {
    if (name == name_or_path) return parse_scenario({name_or_path, std::string(text)});
    names.append(names.empty() ? "" : ", ").append(name);
  }
  const std::filesystem::path path = name_or_path;
  if (std::error_code error; !std::filesystem::exists(path, error) && !error) {
    throw Error(name_or_path + ": is neither a file nor a built-in scenario (" + names + ')');
  }
  Scenario scenario = parse_scenario(formats::read_text_file(path));
  if (has_map_file(scenario) && !scenario.map.empty())
    scenario.map = (path.parent_path() / scenario.map).string();
  return scenario;
}

}  // namespace jostle::outbreak
