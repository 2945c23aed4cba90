#pragma once

#include "core/buffer.hpp"
#include "spatial/box_index.hpp"

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>

namespace jostle::detail {

/// A `BoxIndex` whose writes wait in a list until the next query files them.
///
/// Filing a box takes an amount of memory that is hard to foresee, and listing one does not. So a caller can
/// reserve room first, and then make any number of writes that cannot fail halfway. Boxes that are cleared
/// before any query are never filed at all. Any number of threads may query while none writes.
class DeferredBoxIndex {
 public:
  explicit DeferredBoxIndex(Index kind) : kind_(kind) {}

  /// Makes room for `writes` calls of `set` on items below `item_limit`.
  void reserve(std::size_t item_limit, std::size_t writes);
  /// Inserts the item, or moves it if it is there already.
  void set(std::uint32_t item, const Aabb& box);
  /// Does nothing if the item is not there. It allocates nothing.
  void erase(std::uint32_t item);
  /// Keeps the memory for reuse.
  void clear();
  /// Clears it, and frees the memory.
  void release();
  /// Both must be of one kind.
  void swap(DeferredBoxIndex& other) noexcept;

  /// Calls `visit` once for each item whose box overlaps or touches `box`.
  void query(const Aabb& box, FunctionRef<void(std::uint32_t)> visit) const {
    if (has_pending_.load(std::memory_order_acquire)) file_pending();
    if (filed_) filed_->query(box, visit);
  }

 private:
  static constexpr std::uint32_t kNotPending = ~std::uint32_t{0};
  struct Write {
    Aabb box;
    std::uint32_t item = 0;
  };

  void file_pending() const;

  Index kind_;
  mutable std::mutex mutex_;
  mutable std::atomic<bool> has_pending_ = false;
  mutable std::unique_ptr<BoxIndex> filed_;
  mutable Buffer<Write> pending_;
  mutable Buffer<std::uint32_t> places_;  // By item: its place in `pending_`, or `kNotPending`.
};

}  // namespace jostle::detail
