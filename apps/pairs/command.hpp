#pragma once

#include <jostle/spatial/find_pairs.hpp>

#include <optional>
#include <string>
#include <vector>

namespace jostle::cli {

/// The options of `jostle pairs`. A column is a name or a number from 1.
struct PairsArguments {
  std::string file = "-";
  std::optional<char> delimiter;
  std::optional<char> decimal_mark;
  bool skip_empty = false;

  std::optional<std::string> x;  ///< By default "x", or on a sphere a column named like a longitude.
  std::optional<std::string> y;
  std::optional<double> radius;
  std::optional<std::string> radius_column;
  std::vector<std::string> box;  ///< Empty, or the columns of left, top, width and height.
  std::optional<std::string> id;
  std::optional<std::string> by;

  PairOptions search;

  bool y_up = false;
  bool count = false;
  std::string output;
  std::string plot;
};

/// Throws `Error` for bad input or output.
void run_pairs(const PairsArguments& arguments);

}  // namespace jostle::cli
