#pragma once

#include "core/buffer.hpp"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

// Plain values as little-endian bytes. A value must have no padding.

namespace jostle::detail {

static_assert(std::endian::native == std::endian::little, "snapshots are written as they lie in memory");

/// Fails to compile for a value with padding, which would differ between platforms and hold stray bytes. A
/// constant expression may not read padding. Only GCC can tell this of bit-fields too, and one compiler is
/// enough.
template <class Value>
constexpr bool has_no_padding() {
#if defined(__GNUC__) && !defined(__clang__)
  const auto bytes = std::bit_cast<std::array<unsigned char, sizeof(Value)>>(Value{});
  return std::accumulate(bytes.begin(), bytes.end(), 0) >= 0;
#else
  return true;
#endif
}

class ByteWriter {
 public:
  explicit ByteWriter(std::size_t expected_size) {
    bytes_.reserve(expected_size);
    prefer_huge_pages(bytes_.data(), expected_size);
  }

  template <class... Values>
  void put(const Values&... values) {
    static_assert((has_no_padding<Values>() && ...));
    std::byte* at = extend((sizeof(Values) + ...));
    ((std::memcpy(at, &values, sizeof(Values)), at += sizeof(Values)), ...);
  }

  /// The count, then the elements.
  template <class Value>
  void put_list(std::span<const Value> values) {
    static_assert(has_no_padding<Value>());
    put(static_cast<std::uint32_t>(values.size()));
    if (!values.empty()) std::memcpy(extend(values.size_bytes()), values.data(), values.size_bytes());
  }

  [[nodiscard]] std::span<std::byte> written() { return {bytes_.data(), size_}; }
  [[nodiscard]] std::vector<std::byte> take() {
    bytes_.resize(size_);
    return std::move(bytes_);
  }

 private:
  std::byte* extend(std::size_t count) {
    constexpr std::size_t kAhead = 16384;  // Zeroed a little at a time, so that it is still in the cache.
    if (size_ + count > bytes_.size()) bytes_.resize(size_ + count + kAhead);
    return bytes_.data() + std::exchange(size_, size_ + count);
  }

  std::vector<std::byte> bytes_;
  std::size_t size_ = 0;
};

/// Throws an `Error` that says what is wrong with a snapshot's content.
[[noreturn]] void reject_content(std::string_view fault);

inline void require(bool holds, std::string_view fault) {
  if (!holds) reject_content(fault);
}

class ByteReader {
 public:
  explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}

  template <class Value>
  [[nodiscard]] Value get() {
    static_assert(std::is_trivially_copyable_v<Value>);
    Value value;
    std::memcpy(static_cast<void*>(&value), take(sizeof(Value)), sizeof(Value));
    return value;
  }

  /// The value that starts so many bytes ahead, or a zero if that is past the end.
  template <class Value>
  [[nodiscard]] Value peek(std::size_t ahead) const {
    return ahead + sizeof(Value) <= rest_.size() ? ByteReader(rest_.subspan(ahead)).get<Value>() : Value{};
  }

  /// A count of things that take at least `least_size` bytes each, so that a false one asks for no memory.
  [[nodiscard]] std::uint32_t get_count(std::size_t least_size) {
    const auto count = get<std::uint32_t>();
    require(count <= rest_.size() / least_size, "a count is larger than the bytes that follow");
    return count;
  }

  template <class List>
  void get_list(List& list) {
    const std::size_t element = sizeof(*list.data());
    list.resize(get_count(element));
    if (!list.empty())
      std::memcpy(static_cast<void*>(list.data()), take(list.size() * element), list.size() * element);
  }

  [[nodiscard]] bool at_end() const { return rest_.empty(); }

 private:
  const std::byte* take(std::size_t count) {
    require(count <= rest_.size(), "it ends in the middle of a value");
    return std::exchange(rest_, rest_.subspan(count)).data();
  }

  std::span<const std::byte> rest_;
};

}  // namespace jostle::detail
