#pragma once

#include <fast_float/fast_float.h>

#include <cmath>
#include <string_view>

namespace jostle::detail {

/// In place of a decimal mark, it allows none. No text holds this character.
inline constexpr char kNoDecimalMark = '\0';

/// Whether a number that was read as 0 is only too small for a double. Later versions of fast_float than 3.9
/// say so themselves.
[[nodiscard]] inline bool has_underflowed(std::string_view number) {
  for (const char c : number) {
    if (c > '0') return c <= '9';  // The first such character is a digit, or else starts the exponent.
  }
  return false;
}

/// Reads a finite number as programs write it: "-1234.5", "1e-3". False for any other text.
[[nodiscard]] inline bool parse_plain_number(std::string_view text, char decimal_mark, double& value) {
  const char* const end = text.data() + text.size();
  const fast_float::parse_options options(fast_float::chars_format::general, decimal_mark);
  const auto [stop, error] = fast_float::from_chars_advanced(text.data(), end, value, options);
  return error == std::errc{} && stop == end && (value == 0 ? !has_underflowed(text) : std::isfinite(value));
}

}  // namespace jostle::detail
