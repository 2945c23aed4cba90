#include "arguments.hpp"

#include "errors.hpp"

#include <jostle/core/limits.hpp>

#include <string>

namespace jostle::c {
namespace {

/// No struct will grow to this, so a larger size is a slip, such as a struct that was never initialised.
constexpr std::size_t kLargestStruct = 4096;

}  // namespace

void reject_null(const char* name) { throw Error(std::string(name) + " is null"); }

void check_array(const char* name, const void* data, std::size_t count) {
  if (count > limits::kMaxItems) {
    throw Error(std::string(name) + " has " + std::to_string(count) + " items, but must have at most " +
                std::to_string(limits::kMaxItems));
  }
  if (data == nullptr && count > 0) reject_null(name);
}

void check_choice(const char* name, std::int32_t value, std::int32_t first, std::int32_t last) {
  if (value >= first && value <= last) return;
  throw Error(std::string(name) + " is " + std::to_string(value) +
              ", but must be one of its constants, from " + std::to_string(first) + " to " +
              std::to_string(last));
}

void check_struct_size(const char* name, std::size_t size, std::size_t least) {
  if (size >= least && size <= kLargestStruct) return;
  throw Error("the size of " + std::string(name) + " is given as " + std::to_string(size) +
              ", but must be its sizeof, which is " + std::to_string(least) +
              " or a little more; a struct that you fill in needs its _init function first");
}

void check_unknown_fields(const char* name, const void* given, std::size_t size, std::size_t known) {
  if (size <= known) return;
  const auto unknown = std::span(static_cast<const std::byte*>(given), size).subspan(known);
  if (std::all_of(unknown.begin(), unknown.end(), [](std::byte byte) { return byte == std::byte{}; })) return;
  throw Error(std::string(name) + " sets a field of a later release than this library, " + jostle_version());
}

void check_list_fits(std::size_t length, std::size_t capacity) {
  if (length <= capacity) return;
  throw TooSmall("the list has " + std::to_string(length) + " items, but the capacity is " +
                 std::to_string(capacity));
}

void write_bytes(std::span<const std::byte> bytes, void* out, std::size_t capacity, std::size_t* count) {
  required("count", count) = bytes.size();
  if (out == nullptr) return;
  check_list_fits(bytes.size(), capacity);
  std::copy(bytes.begin(), bytes.end(), static_cast<std::byte*>(out));
}

std::span<const std::byte> read_bytes(const char* name, const void* data, std::size_t size) {
  if (data == nullptr && size > 0) reject_null(name);
  return {static_cast<const std::byte*>(data), size};
}

}  // namespace jostle::c
