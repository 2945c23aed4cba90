#pragma once

#include "formats/tiled/ledger.hpp"
#include "formats/tiled/node.hpp"

#include <algorithm>
#include <string_view>

// Text to a tree of nodes. Each parser throws `Fault` for bad syntax, and `Error` past a limit.

namespace jostle::detail::tiled {

[[nodiscard]] Node parse_xml(std::string_view text, Allowance& values);
[[nodiscard]] Node parse_json(std::string_view text, Allowance& values);

/// Tells XML from JSON by the text, and checks that it holds a `kind`: "map", "tileset" or "template".
[[nodiscard]] Node parse_document(std::string_view text, std::string_view kind, Ledger& ledger);

/// Throws `Fault` if `depth` is past the limit.
void check_nesting(std::size_t depth, std::size_t line);

/// Gives the lines of places in a text, which are asked for in order.
class LineCounter {
 public:
  explicit LineCounter(std::string_view text) : text_(text) {}

  std::uint32_t line_at(std::ptrdiff_t offset) {
    const std::ptrdiff_t end = std::clamp(offset, counted_, std::ssize(text_));
    line_ += static_cast<std::uint32_t>(std::count(text_.begin() + counted_, text_.begin() + end, '\n'));
    counted_ = end;
    return line_;
  }

 private:
  std::string_view text_;
  std::ptrdiff_t counted_ = 0;
  std::uint32_t line_ = 1;
};

}  // namespace jostle::detail::tiled
