#pragma once

#include <jostle/spatial/find_pairs.hpp>

#include "harness/catalog.hpp"
#include "workloads/recipe.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace jostle::bench {

/// The command line of the driver, and of each engine's program.
struct Options {
  std::vector<std::string> workloads;
  std::vector<std::string> engines;
  std::size_t bodies = 0;  ///< 0: each workload's own number.
  std::uint64_t seed = 1;
  double offset = 0;
  int threads = 1;
  Index index = Index::kGrid;
  bool report = false;
  bool avx512 = true;
  bool rotation = true;      ///< Of the rigid bodies.
  std::string map = "city";  ///< This and the next are for the workloads in a city.
  int steps = 1000;

  [[nodiscard]] workloads::Recipe recipe(const Workload& workload) const {
    return {bodies > 0 ? bodies : workload.bodies, seed, offset};
  }
  /// The settings, spelt as arguments.
  [[nodiscard]] std::string arguments() const;
};

/// Ends the program after `--help`, or with status 2 after a bad argument.
[[nodiscard]] Options parse_options(int count, const char* const* arguments);

}  // namespace jostle::bench
