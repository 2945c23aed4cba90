#include "spatial/deferred_box_index.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

/// A list of more writes than this comes from filling a world, and its memory is not worth keeping.
constexpr std::size_t kLongestListKept = 16384;

}  // namespace

void DeferredBoxIndex::reserve(std::size_t item_limit, std::size_t writes) {
  places_.reserve(item_limit);
  pending_.reserve_more(writes);
}

void DeferredBoxIndex::set(std::uint32_t item, const Aabb& box) {
  while (places_.size() <= item) places_.push_back(kNotPending);
  if (places_[item] == kNotPending) {
    pending_.resize(pending_.size() + 1);
    places_[item] = static_cast<std::uint32_t>(pending_.size() - 1);
  }
  pending_[places_[item]] = {box, item};
  has_pending_.store(true, std::memory_order_relaxed);
}

void DeferredBoxIndex::erase(std::uint32_t item) {
  if (filed_) filed_->erase(item);
  if (item >= places_.size() || places_[item] == kNotPending) return;
  const Write last = pending_.back();
  pending_[places_[item]] = last;
  places_[last.item] = places_[item];
  places_[item] = kNotPending;
  pending_.pop_back();
}

void DeferredBoxIndex::clear() {
  if (filed_) filed_->clear();
  pending_.clear();
  places_.clear();
}

void DeferredBoxIndex::swap(DeferredBoxIndex& other) noexcept {
  JOSTLE_ASSERT(kind_ == other.kind_);
  has_pending_ = other.has_pending_.exchange(has_pending_);
  filed_.swap(other.filed_);
  pending_.swap(other.pending_);
  places_.swap(other.places_);
}

void DeferredBoxIndex::release() {
  filed_.reset();
  pending_ = {};
  places_ = {};
}

/// A write leaves the list only once it is filed, so a query that runs out of memory loses none.
void DeferredBoxIndex::file_pending() const {
  const std::lock_guard lock(mutex_);
  if (!filed_) filed_ = make_box_index(kind_);
  const bool is_long = pending_.size() > kLongestListKept;
  for (; !pending_.empty(); pending_.pop_back()) {
    filed_->set(pending_.back().item, pending_.back().box);
    places_[pending_.back().item] = kNotPending;
  }
  if (is_long) pending_ = {};
  has_pending_.store(false, std::memory_order_release);
}

}  // namespace jostle::detail
