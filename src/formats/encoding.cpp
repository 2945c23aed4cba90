#include "formats/encoding.hpp"

#include "formats/charsets.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>

namespace jostle::detail {
namespace {

std::optional<Charset> utf16_of(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe")) return kUtf16Little;
  if (bytes.starts_with("\xfe\xff")) return kUtf16Big;
  // Without a mark, the zero halves of digits and delimiters give it away.
  constexpr std::size_t kUnitsSampled = 256;
  const std::size_t units = std::min(bytes.size() / 2, kUnitsSampled);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < 2 * units; ++i) zeros[i % 2] += bytes[i] == '\0' ? 1 : 0;
  if (2 * zeros[1] > units) return kUtf16Little;
  if (2 * zeros[0] > units) return kUtf16Big;
  return std::nullopt;
}

}  // namespace

bool is_utf16(std::string_view start) { return utf16_of(start).has_value(); }

void drop_byte_order_marks(std::string& bytes) {
  constexpr std::string_view kMark = "\xef\xbb\xbf";
  std::size_t size = 0;
  while (std::string_view(bytes).substr(size).starts_with(kMark)) size += kMark.size();
  bytes.erase(0, size);
}

std::string narrow_to_utf8(std::string bytes) {
  if (!is_utf8(bytes)) return transcode(bytes, kWindows1252, kUtf8);
  return bytes;
}

std::string to_utf8(std::string bytes) {
  const std::optional<Charset> utf16 = utf16_of(bytes);
  if (utf16) bytes = transcode(bytes, *utf16, kUtf8);
  drop_byte_order_marks(bytes);
  if (utf16) return bytes;
  return narrow_to_utf8(std::move(bytes));
}

std::string with_valid_utf8(std::string_view text) {
  if (is_ascii(text) || is_utf8(text)) return std::string(text);
  return transcode(transcode(text, kUtf8, kUtf16Little), kUtf16Little, kUtf8);
}

}  // namespace jostle::detail
