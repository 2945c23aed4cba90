#pragma once

#include <jostle/core/error.hpp>
#include <jostle/core/function_ref.hpp>
#include <jostle/core/vec2.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

// Little-endian values, one after another.

namespace jostle::outbreak {

/// Hands its bytes on in pieces. The size of each but the last is a multiple of 8.
class ByteWriter {
 public:
  explicit ByteWriter(FunctionRef<void(std::span<const std::byte>)> sink) : sink_(sink), piece_(1U << 16U) {}

  void whole(std::uint64_t value, std::size_t size = 8) {
    for (std::size_t i = 0; i < size; ++i) put(static_cast<std::byte>(value >> (8 * i)));
  }
  void number(double value) { whole(std::bit_cast<std::uint64_t>(value)); }
  void point(Vec2 value) {
    number(value.x);
    number(value.y);
  }
  void block(std::span<const std::byte> content) {
    whole(content.size());
    for (const std::byte byte : content) put(byte);
  }
  template <class Items, class Write>
  void list(const Items& items, const Write& write) {
    whole(items.size());
    for (const auto& item : items) write(item);
  }
  void flush() { sink_(std::span(piece_).first(std::exchange(used_, 0))); }

 private:
  void put(std::byte byte) {
    piece_[used_++] = byte;
    if (used_ == piece_.size()) flush();
  }

  FunctionRef<void(std::span<const std::byte>)> sink_;
  std::vector<std::byte> piece_;
  std::size_t used_ = 0;
};

/// Throws `Error` on reading past the end.
class ByteReader {
 public:
  explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}

  [[nodiscard]] std::span<const std::byte> rest() const { return rest_; }

  std::uint64_t whole(std::size_t size = 8) {
    const std::span<const std::byte> bytes = take(size);
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < size; ++i) value |= static_cast<std::uint64_t>(bytes[i]) << (8 * i);
    return value;
  }
  double number() { return std::bit_cast<double>(whole()); }
  Vec2 point() { return {number(), number()}; }
  std::span<const std::byte> block() { return take(whole()); }
  /// The list grows only as items are read, so a false count cannot exhaust memory.
  template <class Read>
  auto list(const Read& read) {
    std::vector<decltype(read())> items;
    for (std::uint64_t count = whole(); count > 0; --count) items.push_back(read());
    return items;
  }

 private:
  std::span<const std::byte> take(std::uint64_t size) {
    if (size > rest_.size()) throw Error("the checkpoint is cut off");
    const std::span<const std::byte> taken = rest_.first(static_cast<std::size_t>(size));
    rest_ = rest_.subspan(taken.size());
    return taken;
  }

  std::span<const std::byte> rest_;
};

}  // namespace jostle::outbreak
