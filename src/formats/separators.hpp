#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace jostle::detail {

/// Finds the delimiters and line ends of a text, 64 characters at a time.
class Separators {
 public:
  /// With a space as `delimiter`, it finds tabs too.
  Separators(std::string_view text, char delimiter)
      : text_(text), delimiter_(delimiter), other_(delimiter == ' ' ? '\t' : delimiter) {}

  /// The place of the next one, or the size of the text if there is none.
  std::size_t next() {
    while (bits_ == 0) {
      if (block_end_ >= text_.size()) return text_.size();
      look_ahead();
    }
    const std::size_t place = block_end_ - kBlock + static_cast<std::size_t>(std::countr_zero(bits_));
    bits_ &= bits_ - 1;
    return place;
  }

 private:
  static constexpr std::size_t kBlock = 64;

  // The comparisons compile to vector code, and a multiplication gathers each eight results into a byte.
  void look_ahead() {
    constexpr std::uint64_t kGather =
        std::endian::native == std::endian::little ? 0x0102040810204080U : 0x8040201008040201U;
    std::array<std::uint8_t, kBlock> hits{};
    const char* const block = text_.data() + block_end_;
    const auto compare = [&](std::size_t count) {
      for (std::size_t i = 0; i < count; ++i) {
        hits[i] = static_cast<std::uint8_t>(static_cast<int>(block[i] == delimiter_) |
                                            static_cast<int>(block[i] == other_) |
                                            static_cast<int>(block[i] == '\n'));
      }
    };
    if (block_end_ + kBlock <= text_.size()) {
      compare(kBlock);
    } else {
      compare(text_.size() - block_end_);
    }
    for (std::size_t i = 0; i < kBlock; i += 8) {
      std::uint64_t word = 0;
      std::memcpy(&word, &hits[i], sizeof word);
      bits_ |= (word * kGather >> 56U) << i;
    }
    block_end_ += kBlock;
  }

  std::string_view text_;
  char delimiter_;
  char other_;
  std::size_t block_end_ = 0;
  std::uint64_t bits_ = 0;
};

}  // namespace jostle::detail
