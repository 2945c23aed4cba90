#include "formats/strings.hpp"

#include <jostle/core/error.hpp>

#include <algorithm>
#include <charconv>
#include <limits>

namespace jostle::detail {

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && !(is_visible_ascii(text.front()) && is_visible_ascii(text.back()))) {
    const std::size_t before = text.size();
    for (const std::string_view padding : kPadding) {
      if (text.starts_with(padding)) text.remove_prefix(padding.size());
      if (text.ends_with(padding)) text.remove_suffix(padding.size());
    }
    if (text.size() == before) break;
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::string narrowed(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    // U+FF01 to U+FF3F.
    const bool is_wide = text[i] == '\xef' && i + 2 < text.size() && text[i + 1] == '\xbc';
    if (is_wide) i += 2;
    result += is_wide ? static_cast<char>(static_cast<unsigned char>(text[i]) - 0x60) : text[i];
  }
  return result;
}

std::optional<std::size_t> whole_number(std::string_view text) {
  if (text.empty() || !std::all_of(text.begin(), text.end(), is_digit)) return std::nullopt;
  std::size_t value = std::numeric_limits<std::size_t>::max();
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  std::size_t size = std::min(text.size(), kLongest);
  while (size < text.size() && continues_character(text[size])) ++size;
  std::string result = "\"";
  for (const char c : text.substr(0, size)) result += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  return result + (size < text.size() ? "...\"" : "\"");
}

std::string place(const TextFile& file, std::size_t line) {
  return file.name + ':' + std::to_string(line) + ": ";
}

void reject_line(const TextFile& file, std::size_t line, const std::string& cause) {
  throw Error(place(file, line) + cause);
}

}  // namespace jostle::detail
