#pragma once

#include <string>
#include <vector>

namespace jostle::cli {

/// The options of `jostle map`.
struct MapArguments {
  std::string file;
  std::vector<std::string> solid_layers;
  double unit = 1;
  std::string png;
  bool json = false;
};

/// Throws `Error` for bad input or output.
void run_map(const MapArguments& arguments);

}  // namespace jostle::cli
