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

static_assert(TOML_MAX_NESTED_VALUES == limits::kMaxScenarioNesting);

[[noreturn]] void reject_line(const TextFile& file, std::size_t line, std::string_view cause) {
  throw Error(file.name + ':' + std::to_string(line) + ": " + std::string(cause));
}

// The length of a line bounds how deep its dotted keys nest.
void check_size(const TextFile& file) {
  if (file.text.size() > limits::kMaxScenarioBytes) {
    throw Error(file.name + ": is larger than the limit of " + std::to_string(limits::kMaxScenarioBytes) +
                " bytes");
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
    std::string key = prefix + std::string(name.str());
    if (key == "acceleration") key = "max_acceleration";  // As some checkpoints of format 1 have it.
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

// Text from a web page has no-break spaces, which TOML takes only in strings and comments.
std::string with_plain_spaces(std::string_view text) {
  if (text.find(R"(""")") != std::string_view::npos || text.find("'''") != std::string_view::npos)
    return std::string(text);
  std::string plain;
  bool is_past_quote = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    is_past_quote = text[i] != '\n' && (is_past_quote || text[i] == '"' || text[i] == '\'');
    const bool is_space = !is_past_quote && text.substr(i).starts_with("\xc2\xa0");
    plain += is_space ? ' ' : text[i];
    if (is_space) ++i;
  }
  return plain;
}

std::string_view line_of(const TextFile& file, std::size_t number) {
  std::string_view rest = file.text;
  for (; number > 1; --number) rest.remove_prefix(rest.find('\n') + 1);
  return rest.substr(0, rest.find('\n'));
}

// The parser says what it expected, which seldom tells a person what to change.
std::string explain(std::string_view fault, std::string_view line) {
  const auto has = [](std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
  };
  if (has(fault, "nested value depth")) {
    return "the nesting is past the limit of " + std::to_string(limits::kMaxScenarioNesting);
  }
  std::string message = "this is not TOML: " + std::string(fault);
  line = line.substr(0, line.find('#'));
  const std::size_t equals = line.find('=');
  if (equals == std::string_view::npos) return has(line, ":") ? message + "; write key = value" : message;
  const std::string_view value = trimmed(line.substr(equals + 1));
  if (has(value, "\xe2\x80\x9c") || has(value, "\xe2\x80\x98")) return message + "; use straight quotes";
  if (value.starts_with('"') && has(value, "\\"))
    return message + "; put a path with backslashes in single quotes";
  if (value.empty() || value.find_first_of("\"'[{") == 0 || has(fault, "redefine")) return message;
  if (value.find_first_of("0123456789.+-") != 0) return message + "; put text in quotes";
  return message + "; write a number with a decimal point, and no commas or unit";
}

}  // namespace

Scenario parse_scenario(const TextFile& file) {
  check_size(file);
  Scenario scenario;
  try {
    apply(file, toml::parse(with_plain_spaces(file.text)), "", scenario);
  } catch (const toml::parse_error& error) {
    reject_line(file, error.source().begin.line,
                explain(error.description(), line_of(file, error.source().begin.line)));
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
  Scenario scenario = parse_scenario(formats::read_text_file(path, limits::kMaxScenarioBytes));
  if (has_map_file(scenario) && !scenario.map.empty())
    scenario.map = (path.parent_path() / scenario.map).string();
  return scenario;
}

}  // namespace jostle::outbreak
