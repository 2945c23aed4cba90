#include <jostle/formats/png_map.hpp>

#include "support/expect.hpp"

#include <png.h>

#include <string>
#include <vector>

namespace jostle::formats {
namespace {

struct Kind {
  int color = PNG_COLOR_TYPE_GRAY;
  int depth = 8;
  std::vector<png_byte> dark;  // A pixel's bytes; one byte if it has fewer than eight bits.
  std::vector<png_byte> light;
};

bool is_wall(std::size_t x, std::size_t y) { return (x * x + 3 * y) % 5 < 2; }

// Without `has_pixels` it ends soon after the header.
std::string picture(const Kind& kind, png_uint_32 width, png_uint_32 height, int interlace,
                    bool has_pixels = true) {
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp from, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(from))->append(data, data + size);
  };
  png_set_write_fn(png, &bytes, append, [](png_structp) {});
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_IHDR(png, info, width, height, kind.depth, kind.color, interlace, 0, 0);
  if (kind.color == PNG_COLOR_TYPE_PALETTE) {
    const std::vector<png_color> clear_and_navy{{0, 0, 0}, {0, 0, 128}};
    const png_byte clear = 0;
    png_set_PLTE(png, info, clear_and_navy.data(), 2);
    png_set_tRNS(png, info, &clear, 1, nullptr);
  }
  png_write_info(png, info);
  png_set_packing(png);
  for (int pass = has_pixels ? png_set_interlace_handling(png) : 0; pass > 0; --pass) {
    for (std::size_t y = 0; y < height; ++y) {
      std::vector<png_byte> row;
      for (std::size_t x = 0; x < width; ++x) {
        for (const png_byte part : is_wall(x, y) ? kind.dark : kind.light) row.push_back(part);
      }
      png_write_row(png, row.data());
    }
  }
  if (has_pixels) png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  return has_pixels ? bytes : bytes + std::string("\0\0\0\0IDAT", 8);
}

TileGridDef walls_of(const std::string& bytes) {
  return parse_png_map("m.png", std::as_bytes(std::span(bytes)));
}

TEST(PngMap, ReadsEveryKindOfPicture) {
  for (const Kind& kind : std::vector<Kind>{
           {PNG_COLOR_TYPE_GRAY, 1, {0}, {1}},
           {PNG_COLOR_TYPE_GRAY, 4, {7}, {8}},
           {PNG_COLOR_TYPE_GRAY, 8, {127}, {128}},
           {PNG_COLOR_TYPE_GRAY, 16, {127, 255}, {128, 0}},
           {PNG_COLOR_TYPE_GRAY_ALPHA, 8, {0, 130}, {0, 125}},
           {PNG_COLOR_TYPE_GRAY_ALPHA, 16, {0, 0, 255, 255}, {0, 0, 0, 0}},
           {PNG_COLOR_TYPE_PALETTE, 2, {1}, {0}},
           {PNG_COLOR_TYPE_PALETTE, 8, {1}, {0}},
           {PNG_COLOR_TYPE_RGB, 8, {255, 0, 0}, {0, 255, 0}},
           {PNG_COLOR_TYPE_RGB, 16, {0, 0, 0, 0, 255, 255}, {255, 255, 255, 255, 0, 0}},
           {PNG_COLOR_TYPE_RGB_ALPHA, 8, {9, 9, 9, 255}, {9, 9, 9, 0}},
       }) {
    for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
      for (const auto& [width, height] : {std::pair(19U, 13U), {1U, 9U}, {3U, 1U}}) {
        std::vector<std::uint8_t> walls;
        for (std::size_t i = 0; i < std::size_t{width} * height; ++i)
          walls.push_back(is_wall(i % width, i / width) ? 1 : 0);
        EXPECT_EQ(walls_of(picture(kind, width, height, interlace)).solid, walls)
            << kind.color << ' ' << kind.depth << ' ' << interlace << ' ' << width;
      }
    }
  }
}

TEST(PngMap, RefusesASizeThatIsPastTheLimitOrHasNoPixels) {
  EXPECT_TRUE(fails_with("m.png: claims 1000000000 x 1000000000 pixels, but the limit is",
                         [] { return walls_of(picture({}, 1'000'000'000, 1'000'000'000, 0, false)); }));
  EXPECT_TRUE(fails_with("it is cut off before its 16384 x 16384 pixels",
                         [] { return walls_of(picture({}, 16384, 16384, 0, false)); }));
}

TEST(PngMap, RefusesAFileThatIsCutOffOrOfAnotherKind) {
  const std::string whole = picture({.dark = {0}, .light = {255}}, 9, 9, PNG_INTERLACE_ADAM7);
  constexpr std::size_t kEndChunk = 12;
  for (std::size_t size = 4; size + kEndChunk < whole.size(); ++size) {
    EXPECT_TRUE(fails_with("m.png: cannot be read as a PNG picture: it is cut off", [&] {
      return walls_of(whole.substr(0, size));
    })) << size;
  }
  EXPECT_TRUE(fails_with("another kind of file", [] { return walls_of("GIF89a"); }));
}

}  // namespace
}  // namespace jostle::formats
