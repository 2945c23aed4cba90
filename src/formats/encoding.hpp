#pragma once

#include <string>

namespace jostle::detail {

/// Converts UTF-16 (with or without a byte-order mark) to UTF-8, and so too any other bytes that are not
/// valid UTF-8, which are taken as Windows-1252. Drops the byte-order mark.
[[nodiscard]] std::string to_utf8(std::string bytes);

}  // namespace jostle::detail
