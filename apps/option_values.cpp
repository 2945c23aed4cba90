#include "option_values.hpp"

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>

namespace jostle::cli {
namespace {

[[noreturn]] void reject(std::string_view option, std::string_view text, std::string_view expected) {
  throw Error(fmt::format("{} is \"{}\", but must be {}", option, text, expected));
}

template <class Number>
std::optional<Number> number_between(std::string_view text, Number least, Number most) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc{} && end == text.data() + text.size() && value >= least && value <= most)
    return value;
  return std::nullopt;
}

double parse_from(double least, std::string_view option, std::string_view text) {
  if (const auto value = number_between(text, least, limits::kMaxCoordinate)) return *value;
  reject(option, text, fmt::format("a number from {:g} to {:g}", least, limits::kMaxCoordinate));
}

constexpr double kShortest = 1 / limits::kMaxCoordinate;

}  // namespace

std::uint64_t parse_count(std::string_view option, std::string_view text, std::uint64_t most) {
  if (const auto value = number_between<std::uint64_t>(text, 0, most)) return *value;
  reject(option, text, fmt::format("a whole number from 0 to {}", most));
}

double parse_distance(std::string_view option, std::string_view text) { return parse_from(0, option, text); }

Vec2 parse_size(std::string_view option, std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  if (cross != std::string_view::npos) {
    const auto width = number_between(text.substr(0, cross), kShortest, limits::kMaxCoordinate);
    const auto height = number_between(text.substr(cross + 1), kShortest, limits::kMaxCoordinate);
    if (width && height) return {*width, *height};
  }
  reject(option, text, "a width and a height above 0, as in 200x100");
}

std::vector<std::string> parse_box(std::string_view option, std::string_view text) {
  std::vector<std::string> columns(1);
  for (const char c : text) {
    if (c == ',') {
      columns.emplace_back();
    } else if (c != ' ' || !columns.back().empty()) {
      columns.back() += c;
    }
  }
  if (columns.size() == 4 && std::find(columns.begin(), columns.end(), "") == columns.end()) return columns;
  reject(option, text, "four columns: LEFT,TOP,WIDTH,HEIGHT");
}

char parse_delimiter(std::string_view option, std::string_view text) {
  if (text == "tab" || text == "\\t") return '\t';
  if (text == "space") return ' ';
  if (text.size() == 1 && text != "\"" && text != "\n") return text.front();
  reject(option, text, "one character, tab or space");
}

char parse_decimal_mark(std::string_view option, std::string_view text) {
  if (text == "point" || text == ".") return '.';
  if (text == "comma" || text == ",") return ',';
  reject(option, text, "point or comma");
}

formats::DateOrder parse_date_order(std::string_view option, std::string_view text) {
  if (text == "dmy") return formats::DateOrder::kDayFirst;
  if (text == "mdy") return formats::DateOrder::kMonthFirst;
  reject(option, text, "dmy or mdy");
}

Index parse_index(std::string_view option, std::string_view text) {
  if (text == "grid") return Index::kGrid;
  if (text == "quadtree") return Index::kQuadtree;
  reject(option, text, "grid or quadtree");
}

}  // namespace jostle::cli
