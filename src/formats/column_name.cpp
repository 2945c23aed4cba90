#include "formats/column_name.hpp"

#include "formats/strings.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace jostle::detail {
namespace {

std::string folded(std::string_view name) {
  std::string result = lower_case(trimmed(name));
  std::erase_if(result, [](char c) { return is_blank(c) || c == '\n' || c == '_' || c == '-'; });
  return result;
}

}  // namespace

NameMatch match_name(std::string_view heading, std::string_view name) {
  const std::string wanted = folded(name);
  if (heading == name) return NameMatch::kExact;
  if (wanted.empty()) return NameMatch::kNone;
  if (folded(heading) == wanted) return NameMatch::kWithoutCase;
  const std::string_view before_unit = heading.substr(0, heading.find_first_of("([/"));
  return folded(before_unit) == wanted ? NameMatch::kWithoutUnit : NameMatch::kNone;
}

bool is_among(std::string_view heading, std::span<const std::string> names) {
  return std::any_of(names.begin(), names.end(),
                     [&](const std::string& name) { return match_name(heading, name) != NameMatch::kNone; });
}

bool is_unit(std::string_view text) {
  return (text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'));
}

bool is_usual_unit(std::string_view text) {
  constexpr std::array<std::string_view, 22> kUnits{
      "-",  "km",    "m",      "cm",  "mm",      "um",       "\302\265m", "\316\274m", "nm", "ft",  "in",
      "px", "pixel", "pixels", "deg", "degrees", "\302\260", "rad",       "s",         "ms", "m/s", "kg"};
  return std::find(kUnits.begin(), kUnits.end(), text) != kUnits.end();
}

}  // namespace jostle::detail
