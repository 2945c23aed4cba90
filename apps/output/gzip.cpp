#include "output/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <cstdio>
#include <new>

namespace jostle::cli {

Gzip::Gzip() : stream_(std::make_unique<z_stream>()) {
  constexpr int kWithGzipHeader = MAX_WBITS + 16;
  constexpr int kUsualMemoryLevel = 8;
  if (deflateInit2(stream_.get(), Z_DEFAULT_COMPRESSION, Z_DEFLATED, kWithGzipHeader, kUsualMemoryLevel,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
}

Gzip::~Gzip() { deflateEnd(stream_.get()); }

void Gzip::add(std::string_view bytes, bool are_last, FunctionRef<void(std::string_view)> write) {
  std::array<char, BUFSIZ> piece{};
  stream_->next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream_->avail_in = static_cast<uInt>(bytes.size());
  do {
    stream_->next_out = reinterpret_cast<Bytef*>(piece.data());
    stream_->avail_out = static_cast<uInt>(piece.size());
    deflate(stream_.get(), are_last ? Z_FINISH : Z_NO_FLUSH);  // It can only fail to have anything to do.
    write({piece.data(), piece.size() - stream_->avail_out});
  } while (stream_->avail_out == 0);
}

}  // namespace jostle::cli
