#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Values as TOML spells them, and misspelt names.

namespace jostle::outbreak {

/// The shortest text that reads back as `value`.
[[nodiscard]] std::string spell(double value);
[[nodiscard]] std::string spell(std::uint64_t value);
/// In quotes, with escapes.
[[nodiscard]] std::string spell_text(std::string_view text);
[[nodiscard]] std::string spell_list(std::span<const double> numbers);
/// `text` for a message: in quotes, and cut short if it is long.
[[nodiscard]] std::string excerpt(std::string_view text);

[[nodiscard]] std::optional<double> read_number(std::string_view text);
/// Also takes "1e5" and "100_000".
[[nodiscard]] std::optional<std::uint64_t> read_whole_number(std::string_view text);
/// Undoes `spell_text`. Text without quotes stands for itself.
[[nodiscard]] std::string read_text(std::string_view text);
/// Names between commas: in brackets, each with or without quotes, or else all as one text.
[[nodiscard]] std::vector<std::string> read_names(std::string_view text);
/// Numbers between commas, with or without brackets.
[[nodiscard]] std::optional<std::vector<double>> read_list(std::string_view text);
/// Lists in brackets, with or without brackets around them all.
[[nodiscard]] std::optional<std::vector<std::vector<double>>> read_lists(std::string_view text);

[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] std::string lower_case(std::string text);
/// The one of `names` that `word` is most likely meant to be.
[[nodiscard]] std::string_view nearest_name(std::string_view word, std::span<const std::string_view> names);

}  // namespace jostle::outbreak
