#pragma once

#include "output/gzip.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <exception>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace jostle::cli {

/// Thrown when the reader of a pipe has left, as `head` does. That is no error.
class PipeClosed : public std::exception {};

/// Standard output, or a file that appears whole on `commit` or else not at all.
/// Every member throws `Error` if the system refuses, as when the disk is full.
class Output {
 public:
  /// An empty path, "-" or /dev/stdout is standard output. A name that ends in ".gz" gets gzip.
  explicit Output(const std::filesystem::path& path = {});
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  /// Whether both go to one place, so that one would spoil the other.
  [[nodiscard]] bool clashes_with(const Output& other) const;

  /// Where the bytes are until `commit`. Empty for a device or a pipe.
  [[nodiscard]] const std::filesystem::path& draft() const { return draft_; }

  void write(std::string_view bytes);

  template <class... Arguments>
  void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(fmt::appender(buffer_), format, std::forward<Arguments>(arguments)...);
    if (buffer_.size() >= kBufferSize) drain();
  }

  /// Ends the writing. Finish all of a set of files before you commit one, and a full disk leaves none.
  void finish();
  /// Finishes, and gives the file its name.
  void commit();

 private:
  static constexpr std::size_t kBufferSize = std::size_t{1} << 16;

  void drain(bool is_last = false);
  [[noreturn]] void fail(int error) const;

  std::string name_ = "standard output";
  std::filesystem::path target_;
  std::filesystem::path draft_;  // Empty when writing in place.
  std::FILE* stream_ = stdout;
  fmt::memory_buffer buffer_;
  std::optional<Gzip> gzip_;
};

/// Whether both paths lead to one ordinary file.
[[nodiscard]] bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);
/// Throws `Error` if `output`, which is to take a `product`, is the file `input`, which holds a `kind`.
void refuse_to_replace_input(const std::string& input, const std::string& output, const char* product,
                             const char* kind);

}  // namespace jostle::cli
