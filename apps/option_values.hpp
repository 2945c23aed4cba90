#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/formats/times.hpp>
#include <jostle/spatial/find_pairs.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The values of options. Each function throws an `Error` that names the option and what it takes. CLI11's
// own conversions would take "010" as 8, "-1" as a huge count and "nan" as a number.

namespace jostle::cli {

[[nodiscard]] std::uint64_t parse_count(std::string_view option, std::string_view text, std::uint64_t most);
/// 0 or more.
[[nodiscard]] double parse_distance(std::string_view option, std::string_view text);
/// Two lengths, as in "200x100".
[[nodiscard]] Vec2 parse_size(std::string_view option, std::string_view text);
/// Four columns, as in "left,top,width,height".
[[nodiscard]] std::vector<std::string> parse_box(std::string_view option, std::string_view text);

[[nodiscard]] char parse_delimiter(std::string_view option, std::string_view text);
[[nodiscard]] char parse_decimal_mark(std::string_view option, std::string_view text);
[[nodiscard]] formats::DateOrder parse_date_order(std::string_view option, std::string_view text);
[[nodiscard]] Index parse_index(std::string_view option, std::string_view text);

}  // namespace jostle::cli
