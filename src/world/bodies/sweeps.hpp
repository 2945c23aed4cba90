#pragma once

#include <jostle/core/vec2.hpp>

#include "core/buffer.hpp"
#include "core/prefetch.hpp"
#include "world/bodies/body_traits.hpp"

#include <cstdint>

// How the bodies move through one step. A body goes in a straight line at its mean velocity, unless impacts
// bend its path into several legs.

namespace jostle::detail {

/// A straight part of a body's path through the step.
struct Leg {
  double time = 0;  ///< When it starts, as a fraction of the step.
  Vec2 start;
  Vec2 velocity;
  std::uint32_t next = kNothing;
};

/// The legs of the bodies that impacts have deflected. Every other body has one leg, which is not stored.
class Paths {
 public:
  void clear() {
    legs_.clear();
    last_times_.clear();
  }
  /// Call before the first `begin` of a step.
  void make_room(std::size_t slot_count) {
    ends_.resize(slot_count);
    last_times_.assign(slot_count, 0);
  }

  void prefetch(std::uint32_t slot) const { detail::prefetch(&ends_[slot]); }

  /// Stores the leg that a body is on when it is first deflected.
  void begin(std::uint32_t slot, const Motion& motion) {
    ends_[slot] = {leg_count(), leg_count()};
    legs_.emplace_back(0.0, motion.position, motion.velocity);
  }
  void append(std::uint32_t slot, const Leg& leg) {
    JOSTLE_ASSERT(leg.time >= last(slot).time);
    legs_[ends_[slot].last].next = leg_count();
    ends_[slot].last = leg_count();
    legs_.emplace_back(leg.time, leg.start, leg.velocity);
    last_times_[slot] = static_cast<float>(leg.time);
  }

  [[nodiscard]] const Leg& first(std::uint32_t slot) const { return legs_[ends_[slot].first]; }
  [[nodiscard]] const Leg& last(std::uint32_t slot) const { return legs_[ends_[slot].last]; }
  [[nodiscard]] const Leg& after(const Leg& leg) const { return legs_[leg.next]; }
  /// When each slot's last leg starts, rounded to a float. It is empty if no body has been deflected.
  [[nodiscard]] std::span<const float> last_times() const { return last_times_; }
  /// A number that changes whenever the body is deflected again.
  [[nodiscard]] std::uint32_t version(std::uint32_t slot) const { return ends_[slot].last; }

 private:
  struct Ends {
    std::uint32_t first;
    std::uint32_t last;
  };

  [[nodiscard]] std::uint32_t leg_count() const { return static_cast<std::uint32_t>(legs_.size()); }

  Buffer<Ends> ends_;  // By slot. Only those of deflected bodies are set.
  Buffer<Leg> legs_;
  Buffer<float> last_times_;
};

/// Which features are in use, so that a stage can skip the others.
struct Census {
  GroupMask groups = 0;
  GroupMask bouncing_groups = 0;  ///< Those in which a body has restitution.
  GroupMask fast_groups = 0;      ///< Those in which a body `is_fast`.
  unsigned flags = 0;             ///< Of all the bodies together.
  unsigned pair_flags = 0;        ///< Of the bodies that are not rigid, whose pairs the crowd's stages take.
  bool has_friction = false;      ///< Among those same bodies, once the broad phase has ended.

  void add(const Census& other) {
    groups |= other.groups;
    bouncing_groups |= other.bouncing_groups;
    fast_groups |= other.fast_groups;
    flags |= other.flags;
    has_friction |= other.has_friction;
  }
};

/// The broad phase makes these, and continuous collision bends them. The arrays are by slot.
struct Sweeps {
  Census census;
  /// Where each body starts, and its mean velocity if no contact pushes it. For a deflected body they are of
  /// its last leg, extended back to the start of the step.
  Buffer<Motion> starts;
  Buffer<std::uint32_t> old_slots;  ///< The slot that the body had before this step.
  Paths paths;
  GroupMask deflected_groups = 0;
};

}  // namespace jostle::detail
