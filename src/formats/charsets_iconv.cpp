#include "formats/charsets.hpp"

#ifndef _WIN32

#include <jostle/core/error.hpp>

#include "formats/strings.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstdint>
#include <cstring>

namespace jostle::detail {
namespace {

constexpr Charset kCodes{std::endian::native == std::endian::little ? "UCS-4LE" : "UCS-4BE", 4};

/// Owns a descriptor of iconv.
class Transcoder {
 public:
  /// `size` is that of the longest text that it will be given.
  Transcoder(const Charset& from, const Charset& to, std::size_t size)
      : buffer_(kLongestCharacter * std::min(size + 1, kPieceSize), '\0'),
        descriptor_(iconv_open(to.name, from.name)) {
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
  // glibc converts some 8,000 characters at a time, and repeats the work on those that it has no room for.
  static constexpr std::size_t kPieceSize = std::size_t{1} << 16;

  std::string buffer_;
  iconv_t descriptor_;
};

// Copies `text` to `out` eight bytes at a time, and leaves out those that are all ASCII and follow ASCII.
// What is left is valid UTF-8 just if `text` is.
std::string_view without_long_ascii(std::string_view text, char* out) {
  constexpr std::uint64_t kHighBits = 0x8080808080808080U;
  char* end = out;
  for (std::uint64_t word = 0, before = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    std::memcpy(end, &word, sizeof word);
    end += ((word | before) & kHighBits) != 0 ? sizeof word : 0;
    before = static_cast<unsigned char>(text[sizeof word - 1]);
  }
  return {out, std::copy(text.begin(), text.end(), end)};
}

// glibc takes the codes past Unicode's last that UTF-8 once had.
bool are_unicode(std::string_view codes) {
  constexpr std::uint32_t kLastCode = 0x10ffff;
  std::uint32_t are_past = 0;
  for (std::size_t at = 0; at < codes.size(); at += sizeof(std::uint32_t)) {
    std::uint32_t code = 0;
    std::memcpy(&code, codes.data() + at, sizeof code);
    are_past |= code > kLastCode ? 1U : 0U;
  }
  return are_past == 0;
}

}  // namespace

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

// Most of a table is ASCII even if its names are not, and iconv would take longer over that than the parser.
bool is_utf8(std::string_view text) {
  constexpr std::size_t kBlock = 4096;  // It outweighs the cost of a call, and stays in the nearest cache.
  std::array<char, kBlock + kLongestCharacter> kept{};
  Transcoder transcoder(kUtf8, kCodes, kept.size());
  bool is_valid = true;
  const auto check = [&](std::string_view codes) { is_valid = is_valid && are_unicode(codes); };
  for (std::size_t size = 0; is_valid && !text.empty(); text.remove_prefix(size)) {
    size = std::min(kBlock, text.size());
    while (size < std::min(kept.size(), text.size()) && continues_character(text[size])) ++size;
    const std::string_view block = text.substr(0, size);
    if (!is_ascii(block) && !transcoder.convert(without_long_ascii(block, kept.data()), check).empty())
      return false;
  }
  return is_valid;
}

}  // namespace jostle::detail

#endif
