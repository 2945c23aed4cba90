#pragma once

#include <functional>
#include <map>
#include <string>

namespace jostle::bench {

/// The results of one run, by name. They pass from an engine's program to the driver as text.
using Figures = std::map<std::string, double, std::less<>>;

/// One line for each: "figure NAME VALUE".
[[nodiscard]] std::string to_text(const Figures& figures);
/// Skips other lines, since some engines print greetings.
[[nodiscard]] Figures parse_figures(const std::string& text);

}  // namespace jostle::bench
