#pragma once

#include <jostle/formats/times.hpp>

#include <optional>
#include <string_view>

// Dates and times as programs and spreadsheets write them.

namespace jostle::detail {

struct Timestamp {
  formats::TimeKind kind = formats::TimeKind::kLocalDate;
  double seconds = 0;
};

/// Nothing if it is no real date or time. `order` matters only where the year comes last and the month is
/// a number, and not in 01.02.2024, whose dots put the day first.
[[nodiscard]] std::optional<Timestamp> parse_timestamp(std::string_view written, formats::DateOrder order);

}  // namespace jostle::detail
