#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace jostle::cli {

inline bool is_control(char c) { return static_cast<unsigned char>(c) < ' '; }

inline std::string json_string(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += is_control(c) ? fmt::format("\\u{:04x}", static_cast<int>(c)) : std::string(1, c);
  }
  return result + '"';
}

template <class Items, class Format>
std::string json_list(const Items& items, const Format& format) {
  std::string list;
  for (const auto& item : items) list += (list.empty() ? "" : ", ") + format(item);
  return '[' + list + ']';
}

}  // namespace jostle::cli
