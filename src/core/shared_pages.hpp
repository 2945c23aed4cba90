#pragma once

#include "core/assert.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

// What the saves of a world use to share all that has not changed between them.

namespace jostle::detail {

/// A number that no other call in this process returns. Whatever gets a new one with each change can be
/// compared with a saved copy by that number alone.
[[nodiscard]] inline std::uint64_t new_revision() {
  static std::atomic<std::uint64_t> last = 0;
  return last.fetch_add(1, std::memory_order_relaxed) + 1;
}

/// An unchanging copy of an array, which shares with an earlier copy each page that is the same in both.
template <class T>
class SharedPages {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  SharedPages() = default;
  SharedPages(std::span<const T> values, const SharedPages& earlier) : size_(values.size()) {
    pages_.reserve(size_ / kPageSize + 1);
    for (std::size_t first = 0; first < size_; first += kPageSize) {
      const std::span part = values.subspan(first, std::min(kPageSize, size_ - first));
      const std::size_t page = pages_.size();
      const bool is_same = page < earlier.pages_.size() && earlier.pages_[page]->size() == part.size() &&
                           std::memcmp(earlier.pages_[page]->data(), part.data(), part.size_bytes()) == 0;
      pages_.push_back(is_same ? earlier.pages_[page]
                               : std::make_shared<const Page>(part.begin(), part.end()));
    }
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  void copy_to(std::span<T> out) const {
    JOSTLE_ASSERT(out.size() == size_);
    T* next = out.data();
    for (const std::shared_ptr<const Page>& page : pages_) next = std::copy(page->begin(), page->end(), next);
  }
  /// Calls `visit(i)` for each of `values` whose bytes are not those here.
  template <class Visit>
  void for_each_difference(std::span<const T> values, const Visit& visit) const {
    JOSTLE_ASSERT(values.size() == size_);
    for (std::size_t page = 0; page < pages_.size(); ++page) {
      const Page& own = *pages_[page];
      const T* other = &values[page * kPageSize];
      if (std::memcmp(own.data(), other, own.size() * sizeof(T)) == 0) continue;
      for (std::size_t i = 0; i < own.size(); ++i) {
        if (std::memcmp(&own[i], &other[i], sizeof(T)) != 0) visit(page * kPageSize + i);
      }
    }
  }

 private:
  using Page = std::vector<T>;
  /// A page of 16 KB is cheap to copy, and makes the list of pages a thousandth of the data.
  static constexpr std::size_t kPageSize = 16384 / sizeof(T);

  std::vector<std::shared_ptr<const Page>> pages_;
  std::size_t size_ = 0;
};

}  // namespace jostle::detail
