#pragma once

#include <jostle/core/limits.hpp>

#include <cstddef>
#include <filesystem>
#include <string>

// Each format has a `read_` function, which takes a path, and a `parse_` function, which takes the content.
// Both decode text as `decode_text` does.

namespace jostle::formats {

/// A file's content, as the `parse_` functions take it.
struct TextFile {
  std::string name{};  ///< What error messages call it.
  /// You may give raw bytes. Decoded text is UTF-8, with line feeds and no byte-order mark.
  std::string text{};
};

/// Decodes UTF-8, UTF-16 or Windows-1252, with any line ends. If the whole text is inside a Markdown code
/// fence, the fence is removed. Throws `Error` if `bytes` is not text, or is past `limits::kMaxFileBytes`.
[[nodiscard]] TextFile decode_text(std::string name, std::string bytes);

/// Reads and decodes a file, which may be gzip. Throws `Error` as `decode_text` does, or if it cannot be read
/// or has more than `max_bytes`.
[[nodiscard]] TextFile read_text_file(const std::filesystem::path& path,
                                      std::size_t max_bytes = limits::kMaxFileBytes);
/// The same for standard input.
[[nodiscard]] TextFile read_standard_input();

}  // namespace jostle::formats
