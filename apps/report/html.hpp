#pragma once

#include "viewer/color.hpp"

#include <string>
#include <string_view>
#include <vector>

// Pieces of a page. Each escapes the text that it is given.

namespace jostle::cli {
class Output;
}

namespace jostle::cli::html {

/// Safe in an element or a quoted attribute, of HTML or SVG.
[[nodiscard]] std::string escaped(std::string_view text);
[[nodiscard]] std::string color(Color color);

/// What comes before and after the content of a document, which runs no script and loads no other file.
[[nodiscard]] std::string page_start(std::string_view title);
inline constexpr std::string_view kPageEnd = "</body>\n</html>\n";

[[nodiscard]] std::string element(std::string_view name, std::string_view text);
/// Holds the bytes of a file of a type such as "image/png". It can be large, so it goes straight to `out`.
void write_image(Output& out, std::string_view type, std::string_view bytes, std::string_view description);
/// The first row is the heading.
[[nodiscard]] std::string table(const std::vector<std::vector<std::string>>& rows);

}  // namespace jostle::cli::html
