#include "costs/costs.hpp"

#include <fmt/format.h>

#include <cstdio>

int main(int argc, char** argv) {
  using namespace jostle::bench;
  const Options options = parse_options(argc, argv);
  for (const auto measure : {costs_of_crowds, costs_of_searches, costs_of_static_geometry, costs_of_writes,
                             costs_of_snapshots, costs_of_moves}) {
    for (const Cost& cost : measure(options)) {
      fmt::print("{:<48}{:>9.3f} ms  {:>5.2f} times {} ({:.3f} ms)\n", cost.what, cost.milliseconds,
                 cost.milliseconds / cost.base_milliseconds, cost.against, cost.base_milliseconds);
      std::fflush(stdout);
    }
  }
}
