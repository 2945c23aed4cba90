#include "formats/file_bytes.hpp"

#include <jostle/core/error.hpp>

#include "core/buffer.hpp"
#include "formats/byte_source.hpp"

#include <new>
#include <system_error>

namespace jostle::detail {
namespace {

constexpr std::size_t kChunk = std::size_t{1} << 16;

std::string read_all(ByteSource& source, std::size_t expected_size, std::size_t max_bytes, StartCheck check) {
  const std::string& name = source.name();
  try {
    std::string bytes;
    bool has_more = source.append(bytes, kChunk);
    check(bytes);
    if (has_more) bytes.reserve(expected_size + kChunk);
    prefer_huge_pages(bytes.data(), bytes.capacity());
    while (has_more && bytes.size() <= max_bytes) has_more = source.append(bytes, kChunk);
    check_file_size(name, bytes.size(), max_bytes);
    return bytes;
  } catch (const std::bad_alloc&) {
    throw Error(name + ": there is not enough memory to read it");
  }
}

}  // namespace

void check_file_size(const std::string& name, std::uintmax_t bytes, std::size_t max_bytes) {
  if (bytes > max_bytes)
    throw Error(name + ": is larger than the limit of " + std::to_string(max_bytes) + " bytes");
}

std::string read_bytes(const std::filesystem::path& path, std::size_t max_bytes, StartCheck check) {
  ByteSource source(path);
  std::error_code has_no_size;  // A pipe, for one.
  const std::uintmax_t size = std::filesystem::file_size(path, has_no_size);
  if (!has_no_size) check_file_size(source.name(), size, max_bytes);
  return read_all(source, has_no_size ? 0 : static_cast<std::size_t>(size), max_bytes, check);
}

std::string read_bytes(const std::string& name, std::FILE* stream, std::size_t max_bytes, StartCheck check) {
  ByteSource source(name, stream);
  return read_all(source, 0, max_bytes, check);
}

}  // namespace jostle::detail
