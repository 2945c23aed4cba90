#pragma once

#include <jostle/formats/text_file.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// Small operations on UTF-8 text that do not depend on the locale.

namespace jostle::detail {

using formats::TextFile;

[[nodiscard]] constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr bool continues_character(char c) {
  return (static_cast<unsigned char>(c) & 0xc0U) == 0x80U;
}
[[nodiscard]] constexpr bool is_visible_ascii(char c) { return c > ' ' && c <= '~'; }

/// Pasting from documents brings no-break and zero-width spaces; joining files brings byte-order marks.
inline constexpr std::array<std::string_view, 5> kPadding{" ", "\t", "\xc2\xa0", "\xe2\x80\x8b",
                                                          "\xef\xbb\xbf"};

/// `text` without the `kPadding` at its ends.
[[nodiscard]] std::string_view trimmed(std::string_view text);
/// `text` with A to Z in lower case.
[[nodiscard]] std::string lower_case(std::string_view text);
/// `text` with the full-width forms that East Asian keyboards type as the ASCII that they stand for.
[[nodiscard]] std::string narrowed(std::string_view text);
/// The value of `text` if it is all digits; the largest size if that is too small to hold it.
[[nodiscard]] std::optional<std::size_t> whole_number(std::string_view text);
/// Removes the first line from `text`, and returns it without its line end.
std::string_view take_line(std::string_view& text);

/// `text` for a message: in quotes, on one line, and cut short if it is long.
[[nodiscard]] std::string in_quotes(std::string_view text);
/// "file:line: ", the start of a message.
[[nodiscard]] std::string place(const TextFile& file, std::size_t line);
/// Throws an `Error` about one line of a file.
[[noreturn]] void reject_line(const TextFile& file, std::size_t line, const std::string& cause);

}  // namespace jostle::detail
