#include "sweep/range.hpp"

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>

#include <fmt/format.h>

#include <cmath>
#include <locale>
#include <sstream>

namespace jostle::cli {
namespace {

// Empty unless the text is only numbers between colons.
std::vector<double> numbers_between_colons(const std::string& text) {
  std::istringstream in(text);
  in.imbue(std::locale::classic());
  std::vector<double> numbers;
  for (char colon = ':'; colon == ':';) {
    if (!(in >> numbers.emplace_back())) return {};
    if (!(in >> colon)) return numbers;
  }
  return {};
}

}  // namespace

std::vector<std::string> expand_range(const std::string& text) {
  // In steps. It lets 0:0.3:0.1 reach its end in spite of rounding.
  constexpr double kSlack = 1e-9;
  const std::vector<double> numbers = numbers_between_colons(text);
  if (numbers.size() < 2) return {text};
  const double steps = numbers.size() == 3 ? (numbers[1] - numbers[0]) / numbers[2] + kSlack : -1;
  if (!std::isfinite(steps) || steps < 0) {
    throw Error("--vary has the range " + text +
                ", but a range must be FIRST:LAST:STEP, with a step that leads towards LAST");
  }
  if (steps >= limits::kMaxSweepCombinations) {
    throw Error(fmt::format("--vary has the range {}, with more values than the limit of {}", text,
                            limits::kMaxSweepCombinations));
  }
  std::vector<std::string> values;
  for (int i = 0; i <= static_cast<int>(steps); ++i) {
    const double value = numbers[0] + i * numbers[2];
    // Twelve digits hide the rounding, so that the values are those that a person would have typed.
    values.push_back(
        fmt::format("{:.12g}", i > 0 && std::abs(value) < kSlack * std::abs(numbers[2]) ? 0 : value));
  }
  return values;
}

}  // namespace jostle::cli
