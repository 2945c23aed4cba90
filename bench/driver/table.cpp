#include "driver/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace jostle::bench {
namespace {

struct Column {
  std::string_view figure;
  std::string_view title;
  int decimals = 0;
  std::size_t least_width = 0;

  [[nodiscard]] std::size_t width() const { return std::max(title.size(), least_width) + 2; }
};

constexpr std::array kColumns{
    Column{"mean", "mean ms", 3, 8},       Column{"median", "median", 3, 8},
    Column{"worst", "worst", 3, 8},        Column{"ratio", "ratio", 1},
    Column{"bytes", "bytes/body"},         Column{"pairs", "pairs", 0, 9},
    Column{"checksum", "checksum", 0, 15}, Column{"overlap_p99", "overlap p99 %", 2},
    Column{"overlap_max", "max %", 2, 6},  Column{"outside", "outside"},
    Column{"rms_speed", "RMS speed", 3},   Column{"hits", "hits/step", 1},
    Column{"audited", "audited"},          Column{"missed", "missed"},
    Column{"deepest_miss", "deepest", 4},  Column{"invented", "invented"},
    Column{"zombies", "zombies"},          Column{"top_moved", "top moved", 4},
    Column{"joint_gap", "joint gap", 4},   Column{"step", "step alone", 3},
    Column{"over_step", "frame/step", 2},  Column{"pace", "pace", 2},
};

}  // namespace

void print_heading(const Figures& figures) {
  fmt::print("  {:<9}", "engine");
  for (const Column& column : kColumns) {
    if (figures.contains(column.figure)) fmt::print("{:>{}}", column.title, column.width());
  }
  fmt::print("\n");
}

void print_row(std::string_view engine, const Figures& figures) {
  fmt::print("  {:<9}", engine);
  for (const Column& column : kColumns) {
    const auto figure = figures.find(column.figure);
    if (figure != figures.end()) fmt::print("{:>{}.{}f}", figure->second, column.width(), column.decimals);
  }
  fmt::print("\n");
}

}  // namespace jostle::bench
