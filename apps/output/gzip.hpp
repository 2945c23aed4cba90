#pragma once

#include <jostle/core/function_ref.hpp>

#include <memory>
#include <string_view>

struct z_stream_s;  // NOLINT(readability-identifier-naming): it is zlib's name

namespace jostle::cli {

/// Compresses a stream of bytes as a gzip file.
class Gzip {
 public:
  Gzip();
  Gzip(const Gzip&) = delete;
  Gzip& operator=(const Gzip&) = delete;
  ~Gzip();

  /// Takes the next `bytes`, and hands `write` as much of the file as is ready: all, if they are the last.
  void add(std::string_view bytes, bool are_last, FunctionRef<void(std::string_view)> write);

 private:
  std::unique_ptr<z_stream_s> stream_;
};

}  // namespace jostle::cli
