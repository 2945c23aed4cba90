#include "formats/file_bytes.hpp"

#include <jostle/core/error.hpp>

#include "core/buffer.hpp"

#include <cerrno>
#include <memory>
#include <new>
#include <system_error>

namespace jostle::detail {
namespace {

constexpr std::size_t kChunk = std::size_t{1} << 16;

[[noreturn]] void reject_unreadable(const std::string& name) {
  const std::string cause = std::generic_category().message(errno);
  throw Error(name + ": cannot be read: " + cause);
}

// False at the end of the stream.
bool append_chunk(const std::string& name, std::FILE* stream, std::string& bytes) {
  const std::size_t start = bytes.size();
  bytes.resize(start + kChunk);
  const std::size_t count = std::fread(&bytes[start], 1, kChunk, stream);
  if (std::ferror(stream) != 0) reject_unreadable(name);
  bytes.resize(start + count);
  return count == kChunk;
}

std::string read_all(const std::string& name, std::FILE* stream, std::size_t expected_size,
                     std::size_t max_bytes, StartCheck check) {
  try {
    std::string bytes;
    bool has_more = append_chunk(name, stream, bytes);
    check(bytes);
    if (has_more) bytes.reserve(expected_size + kChunk);
    prefer_huge_pages(bytes.data(), bytes.capacity());
    while (has_more && bytes.size() <= max_bytes) has_more = append_chunk(name, stream, bytes);
    check_file_size(name, bytes.size(), max_bytes);
    return bytes;
  } catch (const std::bad_alloc&) {
    throw Error(name + ": there is not enough memory to read it");
  }
}

struct CloseFile {
  void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
};

}  // namespace

void check_file_size(const std::string& name, std::uintmax_t bytes, std::size_t max_bytes) {
  if (bytes > max_bytes)
    throw Error(name + ": is larger than the limit of " + std::to_string(max_bytes) + " bytes");
}

std::string read_bytes(const std::filesystem::path& path, std::size_t max_bytes, StartCheck check) {
  const std::string name = path.string();
  const std::unique_ptr<std::FILE, CloseFile> stream(std::fopen(name.c_str(), "rb"));
  if (!stream) reject_unreadable(name);
  std::error_code has_no_size;  // A pipe, for one.
  const std::uintmax_t size = std::filesystem::file_size(path, has_no_size);
  if (!has_no_size) check_file_size(name, size, max_bytes);
  return read_all(name, stream.get(), has_no_size ? 0 : static_cast<std::size_t>(size), max_bytes, check);
}

std::string read_bytes(const std::string& name, std::FILE* stream, std::size_t max_bytes, StartCheck check) {
  return read_all(name, stream, 0, max_bytes, check);
}

}  // namespace jostle::detail
