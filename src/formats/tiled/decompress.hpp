#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace jostle::detail::tiled {

/// In the order of Tiled's names: "", "zlib", "gzip" and "zstd".
enum class Compression : std::uint8_t { kNone, kZlib, kGzip, kZstd };

/// Skips white space. Throws `Error` for any other character outside the alphabet.
[[nodiscard]] std::string decode_base64(std::string_view text);

/// Unpacks `packed` into `out`, and stops there. Returns the number of bytes, or `out.size() + 1` if there
/// are more than fit. Throws `Error` if the stream is damaged or cut off.
[[nodiscard]] std::size_t decompress(std::string_view packed, Compression compression,
                                     std::span<std::byte> out);

}  // namespace jostle::detail::tiled
