#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace jostle::cli {

/// The options of `jostle demo`.
struct DemoArguments {
  static constexpr std::uint64_t kLeastBodies = 10;
  static constexpr std::uint64_t kMostBodies = 1'000'000;
  static constexpr std::uint64_t kMostSteps = 36'000;

  std::string scene = "car";
  bool list = false;
  std::optional<std::uint64_t> bodies;
  std::uint64_t seed = 1;
  bool contacts = false;
  std::optional<std::string> gif;
  std::optional<std::uint64_t> steps;
};

/// Lists the scenes, records one, or shows them until the window is closed.
void run_demo(const DemoArguments& arguments);

}  // namespace jostle::cli
