#pragma once

#include <cstddef>
#include <streambuf>
#include <string_view>

namespace jostle::detail {

/// Gives a text to a parser that reads a stream, and shows how far that has read.
class TextBuffer : public std::streambuf {
 public:
  explicit TextBuffer(std::string_view text) {
    char* start = const_cast<char*>(text.data());  // It is only read.
    setg(start, start, start + text.size());
  }

  [[nodiscard]] std::ptrdiff_t position() const { return gptr() - eback(); }
  [[nodiscard]] std::size_t offset() const { return static_cast<std::size_t>(position()); }
  [[nodiscard]] bool is_at_end() const { return gptr() == egptr(); }
  /// Whether the parser has asked for more than there is.
  [[nodiscard]] bool has_run_out() const { return has_run_out_; }

 private:
  int_type underflow() override {
    has_run_out_ = true;
    return traits_type::eof();
  }

  bool has_run_out_ = false;
};

}  // namespace jostle::detail
