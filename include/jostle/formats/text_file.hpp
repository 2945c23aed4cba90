#pragma once

#include <filesystem>
#include <string>

namespace jostle::formats {

/// A file's content, as every reader takes it.
struct TextFile {
  std::string name{};  ///< What error messages call it.
  std::string text{};  ///< UTF-8 with no byte-order mark; lines end in '\n'.
};

/// Decodes UTF-8, UTF-16 or Windows-1252 with any line ends.
/// Throws `Error` if `bytes` is not text or is past the limit.
[[nodiscard]] TextFile decode_text(std::string name, std::string bytes);

/// Reads and decodes a file. Throws `Error` as `decode_text` does, or if it cannot be read.
[[nodiscard]] TextFile read_text_file(const std::filesystem::path& path);
/// The same for standard input.
[[nodiscard]] TextFile read_standard_input();

}  // namespace jostle::formats
