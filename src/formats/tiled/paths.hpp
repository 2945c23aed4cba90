#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Paths are kept as UTF-8, as the files have them.

namespace jostle::detail::tiled {

[[nodiscard]] inline std::filesystem::path to_path(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

/// Where `name` leads from the folder of `file`. Throws `Error` if it is past the limit for a path.
[[nodiscard]] std::string path_beside(std::string_view file, std::string name);

}  // namespace jostle::detail::tiled
