#pragma once

#include <array>
#include <cstdint>

namespace jostle::detail {

/// For each byte, the positions of its set bits, each in the upper half of a word. Highway's `Compress` would
/// do this job, but in 1.0.3 GCC copies its table to the stack on every call.
alignas(64) inline constexpr auto kSetBits = [] {
  std::array<std::array<std::uint64_t, 8>, 256> table{};
  for (unsigned byte = 0; byte < 256; ++byte) {
    for (unsigned bit = 0, count = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1U) != 0) table[byte][count++] = std::uint64_t{bit} << 32U;
    }
  }
  return table;
}();

}  // namespace jostle::detail
