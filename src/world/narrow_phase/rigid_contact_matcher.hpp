#pragma once

#include "geometry/parts.hpp"
#include "world/narrow_phase/rigid_contact.hpp"

namespace jostle::detail {

/// Finds the impulses that a contact had in the last step, for warm starting. Its cost follows the size of
/// the cache, and not that of the world.
class RigidContactMatcher {
 public:
  /// It takes the contacts that have a body among `handles`. `cache` must not change until `finish`.
  void start(const RigidContactCache& cache, Range handles, std::uint32_t handle_count) {
    cache_ = cache;
    next_.resize_for_overwrite(cache.size());
    while (first_.size() < handle_count) first_.push_back(kNothing);
    for (auto i = static_cast<std::uint32_t>(cache.size()); i-- > 0;) {
      if (handles.contains(cache[i].a.index) || handles.contains(cache[i].b.index))
        next_[i] = std::exchange(first_[cache[i].b.index], i);
    }
  }

  /// The old impulses of the contact with the same bodies and parts, or null. Each is found only once.
  [[nodiscard]] const ContactImpulses* take(BodyId a, BodyId b, PartPair parts) {
    for (std::uint32_t* link = &first_[b.index]; *link != kNothing; link = &next_[*link]) {
      const CachedRigidContact& old = cache_[*link];
      if (old.a != a || old.b != b || old.part_a != parts[0] || old.part_b != parts[1]) continue;
      *link = next_[*link];
      return &old.impulses;
    }
    return nullptr;
  }

  void finish() {
    // Past this many handles for each contact, clearing only those that were used is quicker.
    constexpr std::size_t kHandlesPerContact = 16;
    if (first_.size() < kHandlesPerContact * cache_.size()) return first_.assign(first_.size(), kNothing);
    for (const CachedRigidContact& old : cache_) first_[old.b.index] = kNothing;
  }

 private:
  std::span<const CachedRigidContact> cache_;
  // The cached contacts of each body `b`, as a linked list from its handle.
  Buffer<std::uint32_t> first_;
  Buffer<std::uint32_t> next_;
};

}  // namespace jostle::detail
