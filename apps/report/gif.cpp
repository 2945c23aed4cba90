#include "report/gif.hpp"

#include <jostle/core/error.hpp>

#include <gif_lib.h>

#include <algorithm>
#include <new>
#include <utility>

namespace jostle::cli {
namespace {

void verify(bool succeeded) {
  if (!succeeded) throw Error("the animation cannot be encoded");
}

// An exception must not pass through the library's C code.
int append(GifFileType* file, const GifByteType* bytes, int count) {
  try {
    static_cast<std::string*>(file->UserData)->append(bytes, bytes + count);
    return count;
  } catch (const std::bad_alloc&) {
    return 0;
  }
}

void loop_for_ever(GifFileType* file) {
  constexpr std::array<GifByteType, 3> kEndlessly{1, 0, 0};
  verify(EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
         EGifPutExtensionBlock(file, 11, "NETSCAPE2.0") == GIF_OK &&
         EGifPutExtensionBlock(file, kEndlessly.size(), kEndlessly.data()) == GIF_OK &&
         EGifPutExtensionTrailer(file) == GIF_OK);
}

}  // namespace

void GifWriter::Close::operator()(GifFileType* file) const { EGifCloseFile(file, nullptr); }

GifWriter::GifWriter(int width, int height, const std::array<Color, 8>& palette)
    : file_(EGifOpen(&bytes_, append, nullptr)) {
  verify(file_ != nullptr);
  std::array<GifColorType, 8> colors{};
  std::transform(palette.begin(), palette.end(), colors.begin(), [](Color color) {
    return GifColorType{color.red, color.green, color.blue};
  });
  const ColorMapObject map{.ColorCount = colors.size(), .BitsPerPixel = 3, .Colors = colors.data()};
  EGifSetGifVersion(file_.get(), true);
  verify(EGifPutScreenDesc(file_.get(), width, height, 8, 0, &map) == GIF_OK);
  loop_for_ever(file_.get());
}

void GifWriter::add_frame(std::span<std::uint8_t> pixels, int hundredths_of_a_second) {
  const GraphicsControlBlock control{.DisposalMode = DISPOSE_DO_NOT,
                                     .DelayTime = hundredths_of_a_second,
                                     .TransparentColor = NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  GifFileType* const file = file_.get();
  verify(EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()) == GIF_OK &&
         EGifPutImageDesc(file, 0, 0, file->SWidth, file->SHeight, false, nullptr) == GIF_OK &&
         EGifPutLine(file, pixels.data(), static_cast<int>(pixels.size())) == GIF_OK);
}

std::string GifWriter::finish() {
  file_.reset();
  return std::move(bytes_);
}

}  // namespace jostle::cli
