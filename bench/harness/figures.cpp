#include "harness/figures.hpp"

#include <fmt/format.h>

#include <sstream>

namespace jostle::bench {

std::string to_text(const Figures& figures) {
  std::string text;
  for (const auto& [name, value] : figures) text += fmt::format("figure {} {}\n", name, value);
  return text;
}

Figures parse_figures(const std::string& text) {
  Figures figures;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string mark;
    std::string name;
    std::string value;
    if (words >> mark >> name >> value && mark == "figure") figures[name] = std::stod(value);
  }
  return figures;
}

}  // namespace jostle::bench
