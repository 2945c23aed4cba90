#include <jostle/formats/csv.hpp>

#include "formats/number.hpp"
#include "formats/strings.hpp"

namespace jostle::formats {
namespace {

bool could_be_formula(std::string_view written) {
  const std::string text = detail::narrowed(written);
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos || text.find_first_of("=+-@") != first) return false;
  return !detail::is_number(text);
}

// Other delimiters count too: a spreadsheet that splits at semicolons would find a new cell after one.
bool needs_quotes(std::string_view text) {
  return text.find_first_of(",;\"\t\r\n") != std::string_view::npos || text.starts_with('#') ||
         detail::trimmed(text) != text;
}

}  // namespace

std::string csv_cell(std::string_view text) {
  std::string cell = could_be_formula(text) ? "'" : "";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return needs_quotes(text) ? '"' + cell + '"' : cell;
}

}  // namespace jostle::formats
