#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace jostle::detail {

/// How well a heading answers to a name, from worst to best.
enum class NameMatch : std::uint8_t { kNone, kWithoutUnit, kWithoutCase, kExact };

/// Spaces, underscores and hyphens count as case does. A unit is written "x (m)", "x [m]" or "x/m".
[[nodiscard]] NameMatch match_name(std::string_view heading, std::string_view name);

/// Whether `heading` answers to any of `names`.
[[nodiscard]] bool is_among(std::string_view heading, std::span<const std::string> names);

/// Whether `text` is a unit on its own, in brackets.
[[nodiscard]] bool is_unit(std::string_view text);
/// Whether `text` is a well-known unit of length, angle or time, or the dash that stands for none.
[[nodiscard]] bool is_usual_unit(std::string_view text);

}  // namespace jostle::detail
