#pragma once

#include "viewer/color.hpp"

#include <string>
#include <vector>

namespace jostle::cli {

struct ChartPoint {
  double x = 0;
  double y = 0;
  double low = 0;  ///< The ends of its interval.
  double high = 0;
};

struct Series {
  std::string label;
  Color color;
  std::vector<ChartPoint> points;
};

/// Lines over a y axis that starts at 0.
struct Chart {
  std::string x_label;
  std::string y_label;
  std::vector<Series> series;
  bool has_intervals = false;           ///< Also marks each point.
  std::vector<std::string> categories;  ///< If there are any, they name x = 0, 1, ...
};

/// The charts, one under another, as an SVG element that is also a file.
[[nodiscard]] std::string to_svg(const std::vector<Chart>& charts);

}  // namespace jostle::cli
