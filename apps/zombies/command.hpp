#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/outbreak/settings.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace jostle::cli {

/// The options of `jostle zombies`.
struct ZombiesArguments {
  std::optional<std::string> map;
  double cell_size = 1;
  std::optional<Vec2> field_size;
  outbreak::Settings settings;
  std::uint64_t steps = 1800;
  std::string out;
  bool json = false;
};

/// Throws `Error` for bad input or output.
void run_zombies(const ZombiesArguments& arguments);

}  // namespace jostle::cli
