#pragma once

#include <optional>
#include <string>
#include <vector>

namespace jostle::cli {

/// The options of `jostle play`.
struct PlayArguments {
  std::optional<std::string> map;
  std::vector<std::string> solid_layers;
};

/// Plays until the window is closed. Throws `Error` for a bad map, or if there is no display.
void run_play(const PlayArguments& arguments);

}  // namespace jostle::cli
