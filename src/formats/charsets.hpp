#pragma once

// Conversion between character sets. Windows has functions of its own for that, and other systems have iconv.

#include <cstddef>
#include <string>
#include <string_view>

namespace jostle::detail {

struct Charset {
  const char* name;              ///< As iconv knows it.
  std::size_t unit_bytes;        ///< So much is skipped where the text is not valid.
  std::string_view replacement;  ///< U+FFFD, in those that text is converted to.
};

inline constexpr Charset kUtf8{"UTF-8", 1, "\xef\xbf\xbd"};
inline constexpr Charset kUtf16Little{"UTF-16LE", 2, "\xfd\xff"};
inline constexpr Charset kUtf16Big{"UTF-16BE", 2};
inline constexpr Charset kWindows1252{"CP1252", 1};

inline constexpr std::size_t kLongestCharacter = 4;  // In bytes, in any of them.

// With no early exit, it compiles to vector code.
inline bool is_ascii(std::string_view text) {
  unsigned char bits = 0;
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return bits < 0x80;
}

[[nodiscard]] bool is_utf8(std::string_view text);

/// Puts U+FFFD for each unit that is not valid. `to` is `kUtf8` or `kUtf16Little`.
[[nodiscard]] std::string transcode(std::string_view text, const Charset& from, const Charset& to);

}  // namespace jostle::detail
