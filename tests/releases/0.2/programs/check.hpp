// What the C++ programs of this release share, beyond the checks of 0.1.

#pragma once

#include "../../0.1/programs/check.hpp"

#include <algorithm>
#include <cstdlib>

namespace frozen {

/// Some values, such as a joint's anchors, are computed from the stored ones, so their last bits may change.
inline bool is_same_word(const std::string& now, const std::string& then) {
  if (now == then) return true;
  char* now_end = nullptr;
  char* then_end = nullptr;
  const double a = std::strtod(now.c_str(), &now_end);
  const double b = std::strtod(then.c_str(), &then_end);
  return *now_end == 0 && *then_end == 0 && near(a, b);
}

inline std::vector<std::string> words(const std::string& line) {
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

/// Whether this is the text of the file, with numbers equal to nine places. It shows the first line that is
/// not.
inline bool agrees(const Description& description, const std::filesystem::path& path) {
  std::istringstream actual(description.text());
  std::istringstream stored(load(path));
  for (std::string now, then; std::getline(actual, now), std::getline(stored, then), actual || stored;) {
    if (actual && stored && std::ranges::equal(words(now), words(then), is_same_word)) continue;
    std::cerr << path << " has\n  " << then << "\nbut this release reads\n  " << now << '\n';
    return false;
  }
  return true;
}

/// The version in the header of a snapshot or a checkpoint.
inline int format_of(const std::string& file) { return file.at(8); }

}  // namespace frozen
