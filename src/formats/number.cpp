#include "formats/number.hpp"

#include "formats/plain_number.hpp"
#include "formats/strings.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace jostle::detail {
namespace {

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const auto count =
      static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), is_digit) - text.begin());
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

bool take_minus(std::string_view& text) {
  constexpr std::string_view kMinusSign = "\xe2\x88\x92";
  constexpr std::string_view kEnDash = "\xe2\x80\x93";
  return take(text, "-") || take(text, kMinusSign) || take(text, kEnDash);
}

bool take_group_separator(std::string_view& text, char decimal_mark) {
  // A space, a no-break space, a narrow one, and the straight and curly apostrophes of the Swiss.
  constexpr std::array<std::string_view, 5> kSeparators{" ", "\xc2\xa0", "\xe2\x80\xaf", "'", "\xe2\x80\x99"};
  return take(text, decimal_mark == '.' ? "," : ".") ||
         std::any_of(kSeparators.begin(), kSeparators.end(), [&](auto mark) { return take(text, mark); });
}

// Moves the digits before the decimal mark to `plain`. False if they are grouped other than in thousands.
bool take_whole_part(std::string_view& text, char decimal_mark, std::string& plain) {
  const std::string_view first = take_digits(text);
  plain += first;
  const bool can_lead_groups = !first.empty() && first.size() <= 3 && first.front() != '0';
  while (take_group_separator(text, decimal_mark)) {
    const std::string_view group = take_digits(text);
    if (!can_lead_groups || group.size() != 3) return false;
    plain += group;
  }
  return true;
}

}  // namespace

std::optional<double> parse_finite_number(std::string_view text) {
  double value = 0;
  if (!parse_plain_number(text, '.', value)) return std::nullopt;
  return value;
}

std::optional<double> parse_number(std::string_view written, char decimal_mark) {
  const std::string narrow = narrowed(written);
  std::string_view text = narrow;
  std::string plain;
  if (!take(text, "+") && take_minus(text)) plain += '-';
  if (text.starts_with('-') || !take_whole_part(text, decimal_mark, plain)) return std::nullopt;
  if (take(text, {&decimal_mark, 1})) plain += '.';
  return parse_finite_number(plain += text);
}

bool is_number(std::string_view text) { return parse_number(text, '.') || parse_number(text, ','); }

std::optional<char> decimal_mark_shown_by(std::string_view text) {
  if (std::none_of(text.begin(), text.end(), [](char c) { return c == '.' || c == ','; }))
    return std::nullopt;
  const bool fits_point = parse_number(text, '.').has_value();
  if (fits_point == parse_number(text, ',').has_value()) return std::nullopt;
  return fits_point ? '.' : ',';
}

bool is_missing(std::string_view text) {
  constexpr std::array<std::string_view, 6> kWords{"", "na", "n/a", "#n/a", "nan", "null"};
  return std::find(kWords.begin(), kWords.end(), lower_case(text)) != kWords.end();
}

}  // namespace jostle::detail
