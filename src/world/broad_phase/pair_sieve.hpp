#pragma once

#include "world/broad_phase/partitioner.hpp"

namespace jostle::detail {

/// Drops the pairs that the index lists, but that cannot matter. There are two kinds: those of layers that
/// share a partition and yet ignore each other, and those that lie in the disc around a long body but are far
/// from the body. Slots are those that the bodies will have after the sort.
class PairSieve {
 public:
  /// A capsule that holds a long kinematic body throughout the step. Its label is the body's slot.
  using Spine = DiscPath;

  void prepare(const BodyStore& bodies, const SweptBounds& bounds, const Partitioner& partitioner,
               const BodyIndex& index, const RuleTable& rules, const StepContext& context);

  /// Whether `keeps` need be asked.
  [[nodiscard]] bool is_active() const { return sifts_groups_ || !spines_.empty(); }
  /// `shift` leads from the body in `a` to its image that may be near `b`.
  [[nodiscard]] bool keeps(std::uint32_t a, std::uint32_t b, Vec2 shift = {}) const {
    if (sifts_groups_ && ((partners_[groups_[a]] >> groups_[b]) & 1U) == 0) return false;
    return spines_.empty() || (is_long_[a] | is_long_[b]) == 0 ||
           (may_touch(a, b, -shift) && may_touch(b, a, shift));
  }
  /// Null unless the body is long.
  [[nodiscard]] const Spine* spine_of(std::uint32_t slot) const;
  [[nodiscard]] bool has_spines_in(Range slots) const;

 private:
  /// Whether the body in `other`, moved by `shift`, is near the spine of the one in `slot`, if that has any.
  [[nodiscard]] bool may_touch(std::uint32_t slot, std::uint32_t other, Vec2 shift) const;

  bool sifts_groups_ = false;
  std::array<GroupMask, kGroupCount> partners_{};
  Circles discs_;  // By old slot.
  Buffer<std::uint32_t> old_slots_;
  Buffer<std::uint8_t> groups_;
  Buffer<std::uint8_t> is_long_;
  Buffer<Spine> spines_;  // In order of slot.
};

}  // namespace jostle::detail
