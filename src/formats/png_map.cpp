#include <jostle/formats/png_map.hpp>

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>

#include <png.h>

#include <memory>
#include <string>

namespace jostle::formats {
namespace {

template <class Begin>
TileGridDef decode(const std::string& name, const Begin& begin) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, void (*)(png_image*)> release(&image, png_image_free);
  const auto unreadable = [&] { return Error(name + ": cannot be read as a PNG picture: " + image.message); };
  if (begin(image) == 0) throw unreadable();

  const std::uint64_t pixels = std::uint64_t{image.width} * image.height;
  if (pixels > limits::kMaxTiles) {
    throw Error(name + ": claims " + std::to_string(image.width) + " x " + std::to_string(image.height) +
                " pixels, but the limit is " + std::to_string(limits::kMaxTiles));
  }
  TileGridDef map{.columns = static_cast<int>(image.width), .rows = static_cast<int>(image.height)};
  map.solid.resize(static_cast<std::size_t>(pixels));
  image.format = PNG_FORMAT_GRAY;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // As picture editors mean it.
  constexpr png_color kWhite{255, 255, 255};
  if (png_image_finish_read(&image, &kWhite, map.solid.data(), 0, nullptr) == 0) throw unreadable();
  for (std::uint8_t& cell : map.solid) cell = cell < 128 ? 1 : 0;
  return map;
}

}  // namespace

TileGridDef read_png_map(const std::filesystem::path& path) {
  const std::string name = path.string();
  return decode(name, [&](png_image& image) { return png_image_begin_read_from_file(&image, name.c_str()); });
}

TileGridDef parse_png_map(const std::string& name, std::span<const std::byte> bytes) {
  return decode(name, [&](png_image& image) {
    return png_image_begin_read_from_memory(&image, bytes.data(), bytes.size());
  });
}

}  // namespace jostle::formats
