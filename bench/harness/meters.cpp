#include "harness/meters.hpp"

#include <algorithm>
#include <fstream>
#include <numeric>
#include <string>
#include <string_view>

namespace jostle::bench {
namespace {

std::optional<double> bytes_in_status(std::string_view field) {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(field)) return std::stod(line.substr(field.size())) * 1024;
  }
  return std::nullopt;
}

}  // namespace

void Stopwatch::report(Figures& figures) const {
  std::vector<double> sorted = laps_;
  std::ranges::sort(sorted);
  figures["mean"] = std::accumulate(sorted.begin(), sorted.end(), 0.0) / static_cast<double>(sorted.size());
  figures["median"] = sorted[sorted.size() / 2];
  figures["worst"] = sorted.back();
}

MemoryGauge::MemoryGauge() : baseline_(bytes_in_status("VmRSS:")) {}

void MemoryGauge::report(std::size_t bodies, Figures& figures) const {
  const std::optional<double> peak = bytes_in_status("VmHWM:");
  if (peak && baseline_) figures["bytes"] = (*peak - *baseline_) / static_cast<double>(bodies);
}

}  // namespace jostle::bench
