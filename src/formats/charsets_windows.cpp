#include "formats/charsets.hpp"

#ifdef _WIN32

#include "formats/strings.hpp"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <algorithm>
#include <cstring>

namespace jostle::detail {
namespace {

bool is_same(const Charset& a, const Charset& b) { return std::strcmp(a.name, b.name) == 0; }

// Each of these three fails unless the whole of its text is valid.

bool decode_bytes(std::string_view text, const Charset& from, std::wstring& wide) {
  constexpr UINT kWesternPage = 1252;
  const auto size = static_cast<int>(text.size());
  wide.resize(text.size());
  wide.resize(MultiByteToWideChar(is_same(from, kUtf8) ? CP_UTF8 : kWesternPage, MB_ERR_INVALID_CHARS,
                                  text.data(), size, wide.data(), size));
  // Windows turns the five unassigned bytes of that page into control characters, where iconv refuses them.
  const auto is_control = [](wchar_t unit) { return unit >= 0x80 && unit < 0xa0; };
  return !wide.empty() && (is_same(from, kUtf8) || std::ranges::none_of(wide, is_control));
}

bool decode_utf16(std::string_view text, const Charset& from, std::wstring& wide) {
  if (text.size() % sizeof(wchar_t) != 0) return false;
  wide.resize(text.size() / sizeof(wchar_t));
  std::memcpy(wide.data(), text.data(), text.size());
  if (is_same(from, kUtf16Big)) {
    for (wchar_t& unit : wide) unit = static_cast<wchar_t>(unit << 8 | unit >> 8);
  }
  return WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide.data(), static_cast<int>(wide.size()),
                             nullptr, 0, nullptr, nullptr) != 0;
}

bool decode(std::string_view text, const Charset& from, std::wstring& wide) {
  return from.unit_bytes == 1 ? decode_bytes(text, from, wide) : decode_utf16(text, from, wide);
}

// Hands `take` the text as UTF-16 in pieces, and returns the rest from the first byte that is not valid.
// Windows does not say where that is, so the pieces grow while they are valid and shrink when they are not.
std::string_view decode_valid_start(std::string_view text, const Charset& from, const auto& take) {
  constexpr std::size_t kLargestPiece = std::size_t{1} << 16;
  std::wstring wide;
  for (std::size_t size = kLongestCharacter; size > 0 && !text.empty();) {
    std::size_t end = std::min(size, text.size());
    // A piece that ended inside a character would fail for nothing.
    while (is_same(from, kUtf8) && end > kLongestCharacter && end < text.size() &&
           continues_character(text[end]))
      --end;
    if (decode(text.substr(0, end), from, wide)) {
      take(wide);
      text.remove_prefix(end);
      size = std::clamp(2 * size, kLongestCharacter, kLargestPiece);
    } else {
      size = size > kLongestCharacter ? std::max(size / 2, kLongestCharacter) : size - 1;
    }
  }
  return text;
}

void append_encoded(const std::wstring& wide, const Charset& to, std::string& result) {
  if (!is_same(to, kUtf8)) {
    result.append(reinterpret_cast<const char*>(wide.data()), wide.size() * sizeof(wchar_t));
    return;
  }
  const std::size_t start = result.size();
  const std::size_t room = kLongestCharacter * wide.size();
  result.resize(start + room);
  result.resize(start + WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()),
                                            &result[start], static_cast<int>(room), nullptr, nullptr));
}

}  // namespace

std::string transcode(std::string_view text, const Charset& from, const Charset& to) {
  std::string result;
  const auto append = [&](const std::wstring& wide) { append_encoded(wide, to, result); };
  while (!(text = decode_valid_start(text, from, append)).empty()) {
    result += to.replacement;
    text.remove_prefix(std::min(from.unit_bytes, text.size()));
  }
  return result;
}

bool is_utf8(std::string_view text) {
  return is_ascii(text) || decode_valid_start(text, kUtf8, [](const std::wstring& /*wide*/) {}).empty();
}

}  // namespace jostle::detail

#endif
