#pragma once

#include "core/assert.hpp"
#include "core/pages.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace jostle::detail {

struct FreeAligned {
  std::size_t bytes = 0;

  void operator()(void* memory) const noexcept;
};

/// Memory aligned for any vector, on huge pages if it is large.
[[nodiscard]] void* allocate_aligned(std::size_t bytes);

/// While one lives, the large blocks that its thread frees are kept for reuse, in place of those kept before.
/// The system's clearing of fresh pages would otherwise add a quarter to a large search, and over half to a
/// restore.
class Recycling {
 public:
  Recycling();
  Recycling(const Recycling&) = delete;
  Recycling& operator=(const Recycling&) = delete;
  ~Recycling();
};

/// An array of plain values for the hot loops. Unlike `std::vector` it leaves new elements unset, and grows
/// by a quarter, because a world holds many of these at their steady size.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  Buffer(const Buffer& other) { append(other); }
  Buffer& operator=(const Buffer& other) {
    if (this != &other) Buffer(other).swap(*this);
    return *this;
  }
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() = default;

  void swap(Buffer& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  void reserve(std::size_t capacity) {
    if (capacity > capacity_) reallocate(capacity);
  }
  /// Makes room, so that adding this many elements cannot fail.
  void reserve_more(std::size_t count) { reserve(size_ + count); }
  /// Like `resize`, for when the old contents are of no use. Growing then copies nothing.
  void resize_for_overwrite(std::size_t size) {
    clear();
    resize(size);
  }
  void resize(std::size_t size) {
    reserve(size);
    size_ = size;
  }
  void assign(std::size_t size, const T& value) {
    resize_for_overwrite(size);
    std::fill_n(data(), size, value);
  }
  void push_back(T value) {
    reserve(size_ + 1);
    data()[size_++] = value;
  }
  /// Builds the value in place. A copy would read back its own narrow stores, and stall on them. Here and in
  /// `append`, the arguments must not refer into this buffer, as it may move first.
  template <class... Fields>
  T& emplace_back(const Fields&... fields) {
    resize(size_ + 1);
    return *new (&back()) T{fields...};
  }
  void append(std::span<const T> values) {
    resize(size_ + values.size());
    std::copy(values.begin(), values.end(), end() - values.size());
  }
  T pop_back() {
    JOSTLE_ASSERT(size_ > 0);
    return data()[--size_];
  }
  void clear() { size_ = 0; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T* data() { return static_cast<T*>(memory_.get()); }
  [[nodiscard]] const T* data() const { return static_cast<T*>(memory_.get()); }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] T* end() { return data() + size_; }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size_; }
  [[nodiscard]] T& back() { return (*this)[size_ - 1]; }
  [[nodiscard]] T& operator[](std::size_t i) {
    JOSTLE_ASSERT(i < size_);
    return data()[i];
  }
  [[nodiscard]] const T& operator[](std::size_t i) const {
    JOSTLE_ASSERT(i < size_);
    return data()[i];
  }

 private:
  void reallocate(std::size_t needed) {
    // Past this, the number of bytes could wrap round. A world can ask for that where `size_t` has 32 bits.
    constexpr std::size_t kMost = PTRDIFF_MAX / sizeof(T);
    // Small lists swing widely from step to step, and are cheap to give room.
    constexpr std::size_t kSmall = 8192 / sizeof(T) + 1;
    if (needed > kMost) throw std::bad_alloc();
    const std::size_t capacity =
        std::min(kMost, std::max(needed, capacity_ + capacity_ / 4) + std::min(needed + 16, kSmall));
    const std::size_t bytes = capacity * sizeof(T);
    std::unique_ptr<void, FreeAligned> memory(allocate_aligned(bytes), {bytes});
    if (size_ > 0) std::memcpy(memory.get(), data(), size_ * sizeof(T));
    memory_ = std::move(memory);
    capacity_ = capacity;
  }

  std::unique_ptr<void, FreeAligned> memory_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

/// `Buffer::reserve_more` for a vector, whose own `reserve` would reallocate at each small increase.
template <class T>
void reserve_more(std::vector<T>& list, std::size_t count) {
  if (list.size() + count > list.capacity()) list.reserve(std::max(list.size() + count, 2 * list.size()));
}

}  // namespace jostle::detail
