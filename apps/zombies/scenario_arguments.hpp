#pragma once

#include <jostle/core/error.hpp>
#include <jostle/core/vec2.hpp>
#include <jostle/outbreak/scenario.hpp>

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace jostle::cli {

/// The options by which `jostle zombies` and `jostle sweep` choose a scenario. Each overrides those above it.
struct ScenarioArguments {
  std::optional<std::string> scenario;
  std::map<std::string, std::string> shorthands;  ///< Options named after a setting, by its key.
  std::vector<std::string> solid_layers;
  std::optional<Vec2> field_size;
  std::vector<std::string> assignments;  ///< "key=value".
};

/// Prints the file's warnings. Throws `Error` for a bad file, key or value.
[[nodiscard]] outbreak::Scenario make_scenario(const ScenarioArguments& arguments);

/// Whether a simulation failed to start because of one of its drops.
[[nodiscard]] bool is_about_a_drop(const Error& error);
/// "FILE: " if the drops are those of a scenario file, to start a message with; else nothing.
[[nodiscard]] std::string source_of_drops(const ScenarioArguments& arguments);

/// The two sides of "key=value". Throws an `Error` that names `option` if there is no "=".
[[nodiscard]] std::pair<std::string, std::string> split_assignment(const char* option,
                                                                   const std::string& text);

/// A setting as people read it: on one line, and without quotes.
[[nodiscard]] std::string plain_setting(const outbreak::Scenario& scenario, const std::string& key);

}  // namespace jostle::cli
