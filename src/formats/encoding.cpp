#include "formats/encoding.hpp"

#include <jostle/core/error.hpp>

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace jostle::detail {
namespace {

struct Charset {
  const char* name;              ///< As iconv knows it.
  std::size_t unit_bytes;        ///< So much is skipped where the text is not valid.
  std::string_view replacement;  ///< U+FFFD, in those that text is converted to.
};

constexpr Charset kUtf8{"UTF-8", 1, "\xef\xbf\xbd"};
constexpr Charset kUtf16Little{"UTF-16LE", 2, "\xfd\xff"};
constexpr Charset kUtf16Big{"UTF-16BE", 2};
constexpr Charset kWindows1252{"CP1252", 1};

/// Owns a descriptor of iconv.
class Transcoder {
 public:
  /// `size` is that of the longest text that it will be given.
  Transcoder(const Charset& from, const Charset& to, std::size_t size)
      : buffer_(kMostGrowth * std::min(size + 1, kPieceSize), '\0'), descriptor_(iconv_open(to.name, from.name)) {
    if (reinterpret_cast<std::intptr_t>(descriptor_) == -1)
      throw Error(std::string("this system's iconv cannot convert ") + from.name + " to " + to.name);
  }
  Transcoder(const Transcoder&) = delete;
  Transcoder& operator=(const Transcoder&) = delete;
  ~Transcoder() { iconv_close(descriptor_); }

  /// Hands `take` the converted text in pieces, and returns the rest from the first byte that is not valid.
  std::string_view convert(std::string_view text, const auto& take) {
    char* in = const_cast<char*>(text.data());  // It is only read.
    std::size_t in_left = text.size();
    for (bool is_full = true; is_full;) {
      char* out = buffer_.data();
      std::size_t out_left = buffer_.size();
      is_full = iconv(descriptor_, &in, &in_left, &out, &out_left) == SIZE_MAX && errno == E2BIG;
      take(std::string_view(buffer_.data(), out));
    }
    return {in, in_left};
  }

 private:
  static constexpr std::size_t kMostGrowth = 4;  // No character takes more bytes.
  // glibc converts some 8,000 characters at a time, and repeats the work on those that it has no room for.
  static constexpr std::size_t kPieceSize = std::size_t{1} << 16;

  std::string buffer_;
  iconv_t descriptor_;
};

std::string transcode(std::string_view text, const Charset& from, const Charset& to) {
  Transcoder transcoder(from, to, text.size());
  std::string result;
  result.reserve(text.size() / from.unit_bytes);
  while (!(text = transcoder.convert(text, [&](std::string_view piece) { result += piece; })).empty()) {
    result += to.replacement;
    text.remove_prefix(std::min(from.unit_bytes, text.size()));
  }
  return result;
}

bool is_ascii_byte(char c) { return static_cast<unsigned char>(c) < 0x80; }

// It looks at whole blocks first, which compiles to vector code.
std::string_view past_ascii(std::string_view text) {
  constexpr std::size_t kBlock = 32;
  for (; text.size() >= kBlock; text.remove_prefix(kBlock)) {
    char bits = 0;
    for (std::size_t i = 0; i < kBlock; ++i) bits |= text[i];
    if (!is_ascii_byte(bits)) break;
  }
  return {std::find_if_not(text.begin(), text.end(), is_ascii_byte), text.end()};
}

// Most of a table is ASCII, which is valid, so iconv sees only the runs of other bytes. It converts them to
// UTF-16, since glibc lets codes past U+10FFFF through to UTF-8.
bool is_utf8(std::string_view text) {
  text = past_ascii(text);
  if (text.empty()) return true;
  Transcoder transcoder(kUtf8, kUtf16Little, text.size());
  while (!text.empty()) {
    const std::string_view run(text.begin(), std::find_if(text.begin(), text.end(), is_ascii_byte));
    if (!transcoder.convert(run, [](std::string_view /*piece*/) {}).empty()) return false;
    text = past_ascii(text.substr(run.size()));
  }
  return true;
}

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

std::string to_utf8(std::string bytes) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  const std::optional<Charset> utf16 = utf16_of(bytes);
  if (utf16) bytes = transcode(bytes, *utf16, kUtf8);
  while (bytes.starts_with(kByteOrderMark)) bytes.erase(0, kByteOrderMark.size());
  if (!utf16 && !is_utf8(bytes)) return transcode(bytes, kWindows1252, kUtf8);
  return bytes;
}

std::string with_valid_utf8(std::string_view text) {
  if (is_utf8(text)) return std::string(text);
  return transcode(transcode(text, kUtf8, kUtf16Little), kUtf16Little, kUtf8);
}

}  // namespace jostle::detail
