#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace jostle::cli {

/// Counts values of 0 or more in fixed memory, without knowing the largest beforehand.
class Histogram {
 public:
  /// Bars of one round width, from 0 to the largest value.
  struct Bars {
    double width = 1;
    std::vector<std::uint64_t> counts;
  };

  void add(double value);

  [[nodiscard]] std::uint64_t total() const { return total_; }
  /// At most `most` of them, and none narrower than the steps between the values.
  [[nodiscard]] Bars bars(std::size_t most) const;

 private:
  static constexpr std::size_t kBins = 10'000;
  static constexpr double kFinestWidth = 1e-18;

  [[nodiscard]] std::vector<std::uint64_t> merged(std::size_t factor) const;

  double width_ = kFinestWidth;  // A power of ten, which grows as larger values come.
  std::vector<std::uint64_t> bins_ = std::vector<std::uint64_t>(kBins);
  std::uint64_t total_ = 0;
};

}  // namespace jostle::cli
