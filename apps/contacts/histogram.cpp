#include "contacts/histogram.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace jostle::cli {

void Histogram::add(double value) {
  // It keeps a value on the edge of a bin, such as 0.3, from being rounded into the bin below.
  constexpr double kNudge = 1e-6;
  value = std::min(value, std::numeric_limits<double>::max());
  while (value / width_ + kNudge >= kBins) {
    bins_ = merged(10);
    bins_.resize(kBins);
    width_ *= 10;
  }
  ++bins_[static_cast<std::size_t>(value / width_ + kNudge)];
  ++total_;
}

std::vector<std::uint64_t> Histogram::merged(std::size_t factor) const {
  std::vector<std::uint64_t> counts((kBins + factor - 1) / factor);
  for (std::size_t bin = 0; bin < kBins; ++bin) counts[bin / factor] += bins_[bin];
  return counts;
}

Histogram::Bars Histogram::bars(std::size_t most) const {
  std::size_t last = 0;
  std::size_t step = 0;
  for (std::size_t bin = 0; bin < kBins; ++bin) {
    if (bins_[bin] == 0) continue;
    last = bin;
    step = std::gcd(step, bin);
  }
  if (last == 0) return {1, {total_}};
  // Whole numbers of steps keep the bars from showing a comb that is not in the values.
  for (std::size_t power = step;; power *= 10) {
    for (const std::size_t factor : {power, 2 * power, 5 * power}) {
      if (last / factor >= most) continue;
      Bars found{width_ * static_cast<double>(factor), merged(factor)};
      found.counts.resize(last / factor + 1);
      return found;
    }
  }
}

}  // namespace jostle::cli
