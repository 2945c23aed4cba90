#pragma once

#include <string>
#include <string_view>

namespace jostle::detail {

/// Converts UTF-16 (with or without a byte-order mark) to UTF-8, and so too any other bytes that are not
/// valid UTF-8, which are taken as Windows-1252. Drops the byte-order mark. What stands for no character in
/// its encoding becomes U+FFFD.
[[nodiscard]] std::string to_utf8(std::string bytes);

/// Converts bytes that are known not to be UTF-16, and keeps any byte-order mark.
[[nodiscard]] std::string narrow_to_utf8(std::string bytes);

/// Removes the byte-order marks of UTF-8 from the start.
void drop_byte_order_marks(std::string& bytes);

/// Whether `to_utf8` takes bytes that start so as UTF-16.
[[nodiscard]] bool is_utf16(std::string_view start);

/// `text`, which is meant to be UTF-8, with U+FFFD for each byte that is not.
[[nodiscard]] std::string with_valid_utf8(std::string_view text);

}  // namespace jostle::detail
