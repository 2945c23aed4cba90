#include <jostle/formats/png_map.hpp>

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>

#include "formats/file_bytes.hpp"

#include <png.h>

#include <array>
#include <csetjmp>
#include <cstring>
#include <new>
#include <string_view>
#include <utility>
#include <vector>

// libpng's simplified interface would be shorter, but it garbles interlaced pictures of 16 bits.

namespace jostle::formats {
namespace {

constexpr std::size_t kChannels = 4;

[[noreturn]] void reject(const std::string& name, const std::string& cause) {
  throw Error(name + ": cannot be read as a PNG picture: " + cause);
}

void check_signature(const std::string& name, std::string_view bytes) {
  if (!bytes.starts_with("\x89PNG"))
    reject(name, bytes.empty() ? "it is empty" : "it is another kind of file");
}

// Its luma, seen against white, is below the middle.
bool is_dark(const png_byte* pixel) {
  constexpr int kWhite = 255'000;
  const int luma = 299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2];
  return 2 * (luma * pixel[3] + kWhite * (255 - pixel[3])) < kWhite * 255;
}

// An interlaced picture comes in seven passes, each a smaller picture of every so many pixels.
struct Pass {
  std::size_t left = 0;
  std::size_t top = 0;
  std::size_t across = 1;
  std::size_t down = 1;
};
constexpr std::array<Pass, 7> kInterlaced{
    {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}};

class PngReader {
 public:
  PngReader(const std::string& name, std::string_view bytes)
      : name_(name),
        rest_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {}
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  TileGridDef read() {
    if (info_ == nullptr) throw std::bad_alloc();
    guarded([&] { read_header(); });
    check_size();
    map_.columns = static_cast<int>(width_);
    map_.rows = static_cast<int>(height_);
    map_.solid.resize(width_ * height_);
    row_.resize(kChannels * width_);
    guarded([&] { read_pixels(); });
    return std::move(map_);
  }

 private:
  // libpng leaves by a long jump when it fails, so `work` must own nothing that has a destructor.
  template <class Work>
  void guarded(const Work& work) {
    if (setjmp(png_jmpbuf(png_)) != 0) reject(name_, fault_.data());  // NOLINT(cert-err52-cpp)
    work();
  }

  static void on_error(png_structp png, png_const_charp message) {
    auto& fault = static_cast<PngReader*>(png_get_error_ptr(png))->fault_;
    std::string_view(message).copy(fault.data(), fault.size() - 1);
    png_longjmp(png, 1);
  }
  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}
  static void on_read(png_structp png, png_bytep out, std::size_t count) {
    std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (count > rest.size()) png_error(png, "it is cut off");
    std::memcpy(out, rest.data(), count);
    rest.remove_prefix(count);
  }

  void read_header() {
    png_set_read_fn(png_, this, on_read);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // `check_size` has the better message.
    // Skips all that a map does not need, such as compressed text and colour profiles.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    width_ = png_get_image_width(png_, info_);
    height_ = png_get_image_height(png_, info_);
  }

  void check_size() const {
    constexpr std::uint64_t kMostPixelsInAByte = std::uint64_t{8} * 1032;  // Deflate packs no tighter.
    const std::uint64_t pixels = std::uint64_t{width_} * height_;
    const std::string size = std::to_string(width_) + " x " + std::to_string(height_) + " pixels";
    if (pixels > limits::kMaxTiles) {
      throw Error(name_ + ": claims " + size + ", but the limit is " + std::to_string(limits::kMaxTiles));
    }
    if (pixels > kMostPixelsInAByte * rest_.size()) reject(name_, "it is cut off before its " + size);
  }

  void read_pixels() {
    png_set_expand(png_);
    png_set_strip_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
    png_read_update_info(png_, info_);
    if (png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE) return read_pass({});
    for (const Pass& pass : kInterlaced) read_pass(pass);
  }

  void read_pass(const Pass& pass) {
    if (pass.left >= width_) return;
    for (std::size_t y = pass.top; y < height_; y += pass.down) {
      png_read_row(png_, row_.data(), nullptr);
      const png_byte* pixel = row_.data();
      for (std::size_t x = pass.left; x < width_; x += pass.across, pixel += kChannels) {
        map_.solid[y * width_ + x] = is_dark(pixel) ? 1 : 0;
      }
    }
  }

  const std::string& name_;
  std::string_view rest_;
  std::array<char, 200> fault_{};
  png_structp png_;
  png_infop info_;
  std::size_t width_ = 0;
  std::size_t height_ = 0;
  std::vector<png_byte> row_;
  TileGridDef map_;
};

}  // namespace

TileGridDef read_png_map(const std::filesystem::path& path) {
  const std::string name = path.string();
  const auto check = [&](std::string_view start) { check_signature(name, start); };
  return PngReader(name, detail::read_bytes(path, limits::kMaxFileBytes, check)).read();
}

TileGridDef parse_png_map(const std::string& name, std::span<const std::byte> bytes) {
  const std::string_view content(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  check_signature(name, content);
  return PngReader(name, content).read();
}

}  // namespace jostle::formats
