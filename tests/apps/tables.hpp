#pragma once

#include <sstream>
#include <string>
#include <vector>

namespace jostle {

using Lines = std::vector<std::string>;

inline Lines split(const std::string& text, char separator) {
  Lines parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

}  // namespace jostle
