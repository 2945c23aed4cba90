#include "outbreak/spelling.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace jostle::outbreak {
namespace {

constexpr std::string_view kHexDigits = "0123456789abcdef";
constexpr std::size_t kLongestExcerpt = 60;

template <class Number>
std::optional<Number> read_exactly(std::string_view text) {
  std::string digits(trimmed(read_text(trimmed(text))));
  std::erase(digits, '_');
  if (digits.starts_with('+')) digits.erase(0, 1);
  Number value{};
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc{} || end != digits.data() + digits.size()) return std::nullopt;
  return value;
}

std::string_view without_brackets(std::string_view text) {
  text = trimmed(text);
  return text.starts_with('[') && text.ends_with(']') ? trimmed(text.substr(1, text.size() - 2)) : text;
}

// The size of the text in quotes that `text` starts with, or 0.
std::size_t quoted_size(std::string_view text) {
  if (!text.starts_with('"') && !text.starts_with('\'')) return 0;
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i] == text.front()) return i + 1;
    if (text[i] == '\\' && text.front() == '"') ++i;
  }
  return 0;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t best =
          std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == b[i - 1] ? 0 : 1)});
      diagonal = std::exchange(row[i], best);
    }
  }
  return row.back();
}

std::string_view after_table(std::string_view key) { return key.substr(key.rfind('.') + 1); }

}  // namespace

std::string spell(double value) {
  std::array<char, 32> digits{};
  const bool is_whole = std::abs(value) < 1e15 && value == std::floor(value);
  char* const last = digits.data() + digits.size();
  return {digits.data(), is_whole ? std::to_chars(digits.data(), last, value, std::chars_format::fixed).ptr
                                  : std::to_chars(digits.data(), last, value).ptr};
}

std::string spell(std::uint64_t value) {
  // TOML's integers have a sign.
  return value >> 63U == 0 ? std::to_string(value) : spell_text(std::to_string(value));
}

std::string spell_text(std::string_view text) {
  std::string spelt(1, '"');
  for (const char c : text) {
    const auto code = static_cast<unsigned char>(c);
    if (code < 0x20 || code == 0x7f) {
      spelt += {'\\', 'u', '0', '0', kHexDigits[code / 16], kHexDigits[code % 16]};
    } else {
      if (c == '"' || c == '\\') spelt += '\\';
      spelt += c;
    }
  }
  return spelt += '"';
}

std::string spell_list(std::span<const double> numbers) {
  std::string spelt(1, '[');
  for (const double number : numbers) spelt.append(spelt.size() > 1 ? ", " : "").append(spell(number));
  return spelt += ']';
}

std::string excerpt(std::string_view text) {
  if (text.size() <= kLongestExcerpt) return spell_text(text);
  std::size_t end = kLongestExcerpt;
  while (end > 0 && (text[end] & 0xc0) == 0x80) --end;  // Not inside a character.
  return spell_text(text.substr(0, end)) + "...";
}

std::optional<double> read_number(std::string_view text) { return read_exactly<double>(text); }

std::optional<std::uint64_t> read_whole_number(std::string_view text) {
  if (const auto exact = read_exactly<std::uint64_t>(text)) return exact;
  const double value = read_number(text).value_or(-1);
  if (value >= 0 && value <= 0x1p53 && value == std::floor(value)) return static_cast<std::uint64_t>(value);
  return std::nullopt;
}

std::string read_text(std::string_view text) {
  if (text.size() < 2 || text.front() != text.back() || (text.front() != '"' && text.front() != '\'')) {
    return std::string(text);
  }
  const bool has_escapes = text.front() == '"';
  std::string plain;
  for (text = text.substr(1, text.size() - 2); !text.empty();) {
    std::size_t taken = 1;
    unsigned char code = 0;
    if (has_escapes && (text.starts_with("\\\"") || text.starts_with("\\\\"))) {
      taken = 2;
      plain += text[1];
    } else if (has_escapes && text.starts_with("\\u00") && text.size() >= 6 &&
               std::from_chars(&text[4], text.data() + 6, code, 16).ptr == text.data() + 6 && code < 0x80) {
      taken = 6;
      plain += static_cast<char>(code);
    } else {
      plain += text.front();
    }
    text.remove_prefix(taken);
  }
  return plain;
}

std::vector<std::string> read_names(std::string_view text) {
  const bool is_list = without_brackets(text) != trimmed(text);
  const std::string list = is_list ? std::string(without_brackets(text)) : read_text(text);
  std::vector<std::string> names;
  for (std::string_view rest = trimmed(list); !rest.empty();) {
    const std::size_t comma = std::min(rest.find(',', quoted_size(rest)), rest.size());
    names.push_back(read_text(trimmed(rest.substr(0, comma))));
    rest = trimmed(rest.substr(std::min(comma + 1, rest.size())));
  }
  return names;
}

std::optional<std::vector<double>> read_list(std::string_view text) {
  std::vector<double> numbers;
  for (text = without_brackets(text); !text.empty();) {
    const std::size_t comma = std::min(text.find(','), text.size());
    const std::optional<double> number = read_number(text.substr(0, comma));
    if (!number) return std::nullopt;
    numbers.push_back(*number);
    text.remove_prefix(std::min(comma + 1, text.size()));
  }
  return numbers;
}

std::optional<std::vector<std::vector<double>>> read_lists(std::string_view text) {
  const std::string_view inside = without_brackets(text);
  std::vector<std::vector<double>> lists;
  for (text = inside.empty() || inside.starts_with('[') ? inside : trimmed(text); !text.empty();) {
    const std::size_t end = std::min(text.find(']'), text.size() - 1) + 1;
    std::optional<std::vector<double>> list = read_list(text.substr(0, end));
    if (!list) return std::nullopt;
    lists.push_back(std::move(*list));
    text = trimmed(text.substr(end));
    if (text.starts_with(',')) text = trimmed(text.substr(1));
  }
  return lists;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string lower_case(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return text;
}

std::string_view nearest_name(std::string_view word, std::span<const std::string_view> names) {
  const std::string lower = lower_case(std::string(word.substr(0, kLongestExcerpt)));
  // The right word in the wrong table is a near miss too, and so is part of a word.
  const auto distance = [&](std::string_view name) {
    const std::size_t whole = edit_distance(lower, name);
    const std::size_t in_part = lower.size() > 3 && name.find(lower) != std::string_view::npos ? 2 : whole;
    return std::pair(std::min({whole, in_part, edit_distance(after_table(lower), after_table(name)) + 1}),
                     whole);
  };
  return *std::min_element(names.begin(), names.end(),
                           [&](std::string_view a, std::string_view b) { return distance(a) < distance(b); });
}

}  // namespace jostle::outbreak
