#pragma once

#include <jostle/core/vec2.hpp>

#include "core/buffer.hpp"
#include "core/prefetch.hpp"
#include "world/body_store.hpp"

#include <cstdint>

namespace jostle::detail {

/// A straight part of a deflected body's way through the step.
struct Leg {
  double time = 0;  ///< When it starts, as a fraction of the step.
  Vec2 start;
  Vec2 velocity;
  std::uint32_t next = kNothing;
};

/// The legs of the bodies that impacts have deflected. Other bodies have one leg, which is not stored.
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
    legs_[ends_[slot].last].next = leg_count();
    ends_[slot].last = leg_count();
    legs_.emplace_back(leg.time, leg.start, leg.velocity);
    last_times_[slot] = static_cast<float>(leg.time);
  }

  [[nodiscard]] const Leg& first(std::uint32_t slot) const { return legs_[ends_[slot].first]; }
  [[nodiscard]] const Leg& last(std::uint32_t slot) const { return legs_[ends_[slot].last]; }
  [[nodiscard]] const Leg& after(const Leg& leg) const { return legs_[leg.next]; }
  /// By slot, about when each body's last leg starts. Empty if none has been deflected.
  [[nodiscard]] std::span<const float> last_times() const { return last_times_; }
  /// Changes whenever the body is deflected again.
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

}  // namespace jostle::detail
