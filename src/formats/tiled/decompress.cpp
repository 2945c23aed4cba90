#include "formats/tiled/decompress.hpp"

#include <jostle/core/error.hpp>

#include "formats/strings.hpp"
#include "formats/tiled/node.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <new>

namespace jostle::detail::tiled {
namespace {

int base64_digit(char c) {
  if (c >= 'A' && c <= 'Z') return c - 'A';
  if (c >= 'a' && c <= 'z') return c - 'a' + 26;
  if (is_digit(c)) return c - '0' + 52;
  if (c == '+') return 62;
  return c == '/' ? 63 : -1;
}

std::size_t inflate_into(std::string_view packed, std::span<std::byte> out) {
  constexpr int kZlibOrGzip = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) throw std::bad_alloc();
  Bytef spare = 0;
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = out.empty() ? &spare : reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = static_cast<uInt>(out.size());
  int status = inflate(&stream, Z_FINISH);
  if (status == Z_BUF_ERROR && stream.avail_out == 0) {  // Either there is more, or the checksum is missing.
    stream.next_out = &spare;
    stream.avail_out = 1;
    status = inflate(&stream, Z_FINISH);
  }
  const char* reason = stream.msg != nullptr ? stream.msg : "it cannot be unpacked";
  const std::size_t size = stream.total_out;
  inflateEnd(&stream);
  if (status == Z_STREAM_END || size > out.size()) return size;
  if (status == Z_BUF_ERROR) throw Error("the compressed data is cut off");
  throw Error(std::string("the compressed data is damaged: ") + reason);
}

std::size_t unzstd_into(std::string_view packed, std::span<std::byte> out) {
  // In one call it needs no window, whatever size the frame asks for.
  const std::size_t size = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
  if (ZSTD_isError(size) == 0) return size;
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return out.size() + 1;
  if (ZSTD_getErrorCode(size) == ZSTD_error_srcSize_wrong) throw Error("the compressed data is cut off");
  throw Error("the compressed data is damaged: " + lower_case(ZSTD_getErrorName(size)));
}

}  // namespace

std::string decode_base64(std::string_view text) {
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  unsigned bits = 0;
  unsigned count = 0;
  text = text.substr(0, text.find_last_not_of("= \t\n\r") + 1);
  for (std::size_t i = 0; i < text.size(); ++i) {
    const int digit = base64_digit(text[i]);
    if (digit < 0) {
      if (kWhiteSpace.find(text[i]) != std::string_view::npos) continue;
      throw Error("the data is not base64 at " + in_quotes(text.substr(i)));
    }
    bits = (bits & 0xffU) << 6U | static_cast<unsigned>(digit);
    count += 6;
    if (count >= 8) {
      count -= 8;
      bytes.push_back(static_cast<char>(bits >> count));
    }
  }
  return bytes;
}

std::size_t decompress(std::string_view packed, Compression compression, std::span<std::byte> out) {
  if (compression == Compression::kZstd) return unzstd_into(packed, out);
  if (compression != Compression::kNone) return inflate_into(packed, out);
  if (packed.size() > out.size()) return out.size() + 1;
  std::copy_n(reinterpret_cast<const std::byte*>(packed.data()), packed.size(), out.data());
  return packed.size();
}

}  // namespace jostle::detail::tiled
