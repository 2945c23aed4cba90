#include <jostle/outbreak/estimates.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace jostle::outbreak {
namespace {

constexpr double kNormalQuantile = 1.959964;

// The 97.5% quantile of Student's t, to 0.1%: a series in 1 / freedom, but for the first few.
double t_quantile(std::size_t freedom) {
  constexpr std::array kFirst{12.7062, 4.30265, 3.18245};
  if (freedom <= kFirst.size()) return kFirst[freedom - 1];
  const double x = 1 / static_cast<double>(freedom);
  return kNormalQuantile + x * (2.37227 + x * (2.82250 + x * (2.55585 + x * 1.58953)));
}

}  // namespace

std::optional<Estimate> estimate_share(std::size_t count, std::size_t runs) {
  if (runs == 0) return std::nullopt;
  const double found = static_cast<double>(count) / static_cast<double>(runs);
  const double weight = kNormalQuantile * kNormalQuantile / static_cast<double>(runs);
  const double middle = (found + weight / 2) / (1 + weight);
  const double margin = std::sqrt(weight * (found * (1 - found) + weight / 4)) / (1 + weight);
  return Estimate{found, count == 0 ? 0 : middle - margin, count == runs ? 1 : middle + margin};
}

std::optional<Estimate> estimate_mean(std::span<const double> values) {
  if (values.empty()) return std::nullopt;
  const auto count = static_cast<double>(values.size());
  const double average = std::accumulate(values.begin(), values.end(), 0.0) / count;
  if (values.size() == 1) return Estimate{average};
  double squares = 0;
  for (const double value : values) squares += (value - average) * (value - average);
  const double margin = t_quantile(values.size() - 1) * std::sqrt(squares / (count - 1) / count);
  const bool has_negative = std::ranges::min(values) < 0;
  return Estimate{average, has_negative ? average - margin : std::max(0.0, average - margin),
                  average + margin};
}

}  // namespace jostle::outbreak
