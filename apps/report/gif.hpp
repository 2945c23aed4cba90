#pragma once

#include "viewer/color.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

struct GifFileType;

namespace jostle::cli {

/// An animation that loops. Every member throws `Error` if it cannot be encoded.
class GifWriter {
 public:
  GifWriter(int width, int height, const std::array<Color, 8>& palette);
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;

  /// `pixels` are places in the palette, row after row.
  void add_frame(std::span<std::uint8_t> pixels, int hundredths_of_a_second);
  /// The bytes of the file.
  [[nodiscard]] std::string finish();

 private:
  struct Close {
    void operator()(GifFileType* file) const;
  };

  std::string bytes_;
  std::unique_ptr<GifFileType, Close> file_;
};

}  // namespace jostle::cli
