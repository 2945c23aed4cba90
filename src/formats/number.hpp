#pragma once

#include <optional>
#include <string_view>

// Numbers as people write them.

namespace jostle::detail {

/// A finite number as programs write it: "-1234.5", "1e-3".
[[nodiscard]] std::optional<double> parse_finite_number(std::string_view text);

/// A finite number with the given decimal mark, and perhaps a plus, a typographic minus, full-width digits or
/// thousands in groups of three.
[[nodiscard]] std::optional<double> parse_number(std::string_view written, char decimal_mark);

/// Whether `text` is a number with either decimal mark.
[[nodiscard]] bool is_number(std::string_view text);

/// The decimal mark if only one makes a number of `text`: ',' for "1,5", none for "1,500" or "15".
[[nodiscard]] std::optional<char> decimal_mark_shown_by(std::string_view text);

/// Whether `text` is empty or a usual word for a missing value.
[[nodiscard]] bool is_missing(std::string_view text);

}  // namespace jostle::detail
