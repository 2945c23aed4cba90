#include "formats/encoding.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace jostle::detail {
namespace {

constexpr std::size_t kBlock = 256;

std::uint32_t byte_at(std::string_view bytes, std::size_t i) { return static_cast<unsigned char>(bytes[i]); }

void append_utf8(std::string& out, std::uint32_t code) {
  constexpr std::array<std::uint32_t, 4> kLeadBits{0x00, 0xc0, 0xe0, 0xf0};
  unsigned following = 0;
  for (const std::uint32_t threshold : {0x80U, 0x800U, 0x10000U}) following += code >= threshold ? 1 : 0;
  out += static_cast<char>(kLeadBits[following] | (code >> (6 * following)));
  while (following-- > 0) out += static_cast<char>(0x80U | ((code >> (6 * following)) & 0x3fU));
}

// The size of a start of `bytes` that is all ASCII. It looks at whole blocks, which compiles to vector code.
std::size_t ascii_prefix(std::string_view bytes) {
  std::size_t size = 0;
  for (; size + kBlock <= bytes.size(); size += kBlock) {
    unsigned char bits = 0;
    for (const char c : bytes.substr(size, kBlock)) bits |= static_cast<unsigned char>(c);
    if (bits >= 0x80) break;
  }
  return size;
}

bool is_utf8(std::string_view bytes) {
  for (std::size_t i = 0, next_look = 0; i < bytes.size();) {
    if (i >= next_look) {
      i += ascii_prefix(bytes.substr(i));
      next_look = i + kBlock;
      continue;
    }
    const auto lead = static_cast<unsigned char>(bytes[i++]);
    if (lead < 0x80) continue;
    if (lead < 0xc2 || lead > 0xf4) return false;
    for (int following = std::countl_one(lead) - 1; following > 0; --following) {
      if (i == bytes.size() || (byte_at(bytes, i++) & 0xc0U) != 0x80U) return false;
    }
  }
  return true;
}

std::optional<std::endian> utf16_byte_order(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe")) return std::endian::little;
  if (bytes.starts_with("\xfe\xff")) return std::endian::big;
  // Without a mark, the zero halves of digits and delimiters give it away.
  const std::size_t units = std::min<std::size_t>(bytes.size() / 2, 256);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < 2 * units; ++i) zeros[i % 2] += bytes[i] == '\0' ? 1 : 0;
  if (2 * zeros[1] > units) return std::endian::little;
  if (2 * zeros[0] > units) return std::endian::big;
  return std::nullopt;
}

std::string from_utf16(std::string_view bytes, std::endian order) {
  constexpr std::uint32_t kReplacement = 0xfffd;
  const std::size_t high = order == std::endian::little ? 1 : 0;
  const auto unit_at = [&](std::size_t i) {
    return i + 1 < bytes.size() ? byte_at(bytes, i + high) << 8U | byte_at(bytes, i + 1 - high)
                                : kReplacement;
  };
  std::string out;
  out.reserve(bytes.size() / 2);
  for (std::size_t i = 0; i < bytes.size(); i += 2) {
    std::uint32_t code = unit_at(i);
    if ((code & 0xfc00U) == 0xd800U && (unit_at(i + 2) & 0xfc00U) == 0xdc00U) {
      i += 2;
      code = 0x10000U + ((code & 0x3ffU) << 10U) + (unit_at(i) & 0x3ffU);
    } else if ((code & 0xf800U) == 0xd800U) {
      code = kReplacement;
    }
    append_utf8(out, code);
  }
  return out;
}

std::string from_windows_1252(std::string_view bytes) {
  // It differs from Unicode only from 0x80 to 0x9f.
  constexpr std::array<std::uint32_t, 32> kFrom0x80{
      0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
      0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
      0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};
  std::string out;
  out.reserve(bytes.size());
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const std::uint32_t code = byte_at(bytes, i);
    append_utf8(out, code >= 0x80 && code < 0xa0 ? kFrom0x80[code - 0x80] : code);
  }
  return out;
}

}  // namespace

std::string to_utf8(std::string bytes) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  if (const auto order = utf16_byte_order(bytes)) bytes = from_utf16(bytes, *order);
  while (bytes.starts_with(kByteOrderMark)) bytes.erase(0, kByteOrderMark.size());
  if (!is_utf8(bytes)) return from_windows_1252(bytes);
  return bytes;
}

}  // namespace jostle::detail
