#include "formats/byte_source.hpp"

#include <jostle/core/error.hpp>

#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <new>
#include <string_view>
#include <system_error>
#include <utility>

namespace jostle::detail {
namespace {

[[noreturn]] void reject_unreadable(const std::string& name) {
  const std::string cause = std::generic_category().message(errno);
  throw Error(name + ": cannot be read: " + cause);
}

std::FILE* open_to_read(const std::filesystem::path& path) {
#ifdef _WIN32
  return _wfopen(path.c_str(), L"rb");  // fopen knows only the characters of the user's code page.
#else
  return std::fopen(path.c_str(), "rb");
#endif
}

}  // namespace

class ByteSource::Inflater {
 public:
  Inflater() {
    constexpr int kExpectGzip = 16;
    if (inflateInit2(&stream_, kExpectGzip + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&stream_); }

  // Files that were joined with `cat`, and those of bgzip, have several members one after another.
  std::size_t read(ByteSource& source, char* out, std::size_t count) {
    stream_.next_out = reinterpret_cast<Bytef*>(out);
    stream_.avail_out = static_cast<uInt>(count);
    while (stream_.avail_out > 0 && refill(source)) {
      if (std::exchange(is_between_members_, false)) inflateReset(&stream_);
      const int status = inflate(&stream_, Z_NO_FLUSH);
      if (status == Z_MEM_ERROR) throw std::bad_alloc();
      if (status == Z_BUF_ERROR) throw Error(source.name() + ": its gzip data is cut off");
      if (status != Z_OK && status != Z_STREAM_END) throw Error(source.name() + ": its gzip data is damaged");
      is_between_members_ = status == Z_STREAM_END;
    }
    return count - stream_.avail_out;
  }

 private:
  static constexpr std::size_t kPackedBytes = std::size_t{1} << 16;

  // False if the file has ended where it may.
  bool refill(ByteSource& source) {
    if (stream_.avail_in == 0) {
      stream_.next_in = reinterpret_cast<Bytef*>(packed_.data());
      stream_.avail_in = static_cast<uInt>(source.read_raw(packed_.data(), packed_.size()));
    }
    return stream_.avail_in > 0 || !is_between_members_;
  }

  z_stream stream_{};
  std::string packed_ = std::string(kPackedBytes, '\0');
  bool is_between_members_ = false;
};

ByteSource::ByteSource(const std::filesystem::path& path)
    : name_(path.string()), owned_(open_to_read(path)), stream_(owned_.get()) {
  if (stream_ == nullptr) reject_unreadable(name_);
  look_at_start();
}

ByteSource::ByteSource(std::string name, std::FILE* stream) : name_(std::move(name)), stream_(stream) {
  look_at_start();
}

ByteSource::~ByteSource() = default;

void ByteSource::look_at_start() {
  constexpr std::string_view kGzipMark = "\x1f\x8b";
  std::string start;
  append(start, kGzipMark.size());
  start_ = std::move(start);
  if (start_ == kGzipMark) inflater_ = std::make_unique<Inflater>();
}

std::size_t ByteSource::read_raw(char* out, std::size_t count) {
  const std::size_t kept = start_.copy(out, count);
  start_.erase(0, kept);
  const std::size_t fresh = std::fread(out + kept, 1, count - kept, stream_);
  if (std::ferror(stream_) != 0) reject_unreadable(name_);
  return kept + fresh;
}

bool ByteSource::append(std::string& bytes, std::size_t count) {
  const std::size_t start = bytes.size();
  bytes.resize(start + count);
  char* const out = &bytes[start];
  const std::size_t added = inflater_ ? inflater_->read(*this, out, count) : read_raw(out, count);
  bytes.resize(start + added);
  return added == count;
}

}  // namespace jostle::detail
