#include <jostle/formats/text_file.hpp>

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>

#include "formats/encoding.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <string_view>
#include <system_error>
#include <utility>

namespace jostle::formats {
namespace {

void check_size(const std::string& name, std::uintmax_t bytes) {
  if (bytes > limits::kMaxFileBytes) {
    throw Error(name + ": is larger than the limit of " + std::to_string(limits::kMaxFileBytes) + " bytes");
  }
}

[[noreturn]] void reject_unreadable(const std::string& name) {
  const std::string cause = std::generic_category().message(errno);
  throw Error(name + ": cannot be read: " + cause);
}

void unify_line_ends(std::string& text) {
  std::size_t out = text.find('\r');
  if (out == std::string::npos) return;
  for (std::size_t in = out; in < text.size(); ++in) {
    const bool is_return = text[in] == '\r';
    // A program that writes "\r\n" in text mode on Windows leaves "\r\r\n".
    if (is_return && (text[in + 1] == '\n' || text.compare(in + 1, 2, "\r\n") == 0)) continue;
    text[out++] = is_return ? '\n' : text[in];
  }
  text.resize(out);
}

TextFile read_stream(std::string name, std::FILE* stream, std::size_t expected_size) {
  constexpr std::size_t kChunk = std::size_t{1} << 16;
  std::string bytes;
  bytes.reserve(expected_size + kChunk);
  for (std::size_t count = kChunk; count == kChunk;) {
    const std::size_t start = bytes.size();
    bytes.resize(start + kChunk);
    count = std::fread(&bytes[start], 1, kChunk, stream);
    bytes.resize(start + count);
    check_size(name, bytes.size());
  }
  if (std::ferror(stream) != 0) reject_unreadable(name);
  return decode_text(std::move(name), std::move(bytes));
}

struct CloseFile {
  void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
};

}  // namespace

TextFile decode_text(std::string name, std::string bytes) {
  constexpr char kDosEndOfFile = '\x1a';
  std::string text = detail::to_utf8(std::move(bytes));
  check_size(name, text.size());
  if (text.find('\0') != std::string::npos) {
    throw Error(name + ": is not a text file; unpack it, or save it as CSV or plain text");
  }
  if (text.ends_with(kDosEndOfFile)) text.pop_back();
  unify_line_ends(text);
  return {std::move(name), std::move(text)};
}

TextFile read_text_file(const std::filesystem::path& path) {
  const std::string name = path.string();
  const std::unique_ptr<std::FILE, CloseFile> stream(std::fopen(name.c_str(), "rb"));
  if (!stream) reject_unreadable(name);
  std::error_code has_no_size;  // A pipe, for one.
  const std::uintmax_t size = std::filesystem::file_size(path, has_no_size);
  if (!has_no_size) check_size(name, size);
  return read_stream(name, stream.get(), has_no_size ? 0 : static_cast<std::size_t>(size));
}

TextFile read_standard_input() { return read_stream("standard input", stdin, 0); }

}  // namespace jostle::formats
