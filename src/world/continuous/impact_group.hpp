#pragma once

#include "core/buffer.hpp"
#include "world/bodies/body_traits.hpp"

#include <array>
#include <span>

namespace jostle::detail {

/// One of several impacts that happen at the same moment and share bodies.
struct JointImpact {
  std::array<std::uint32_t, 2> members{};  ///< The two bodies' numbers in the group. A wall has one too.
  std::array<double, 2> inverse_masses{};  ///< 0 for a body that this contact does not move.
  Vec2 normal;                             ///< From the first to the second.
  Vec2 closing;                            ///< The first body's velocity relative to the second's.
  double approach_speed = 0;               ///< The speed that bounces.
  double restitution = 0;
  double friction = 0;
};

/// Resolves simultaneous impacts together. Playing them one after another would favour whichever came first.
///
/// It first finds the normal impulses λ ≥ 0 that just stop every contact from closing, which is the linear
/// complementarity problem Aλ ≥ c, with c the approach speeds and A the contacts' effect on each other. Each
/// is then applied 1 + e times, which is Poisson's law. That keeps the energy if every e is 1.
///
/// The method is projected steepest descent. Each round updates every contact from the same state, so the
/// result does not depend on their order, and a symmetric group has a symmetric result after any number of
/// rounds.
class ImpactGroup {
 public:
  /// Returns false if no impulses can satisfy the contacts, as for a body between two closing pushers.
  [[nodiscard]] bool solve(std::span<const JointImpact> impacts, std::size_t member_count);

  /// The impulse of an impact on its second body.
  [[nodiscard]] Vec2 impulse(std::size_t impact) const { return impulses_[impact]; }
  [[nodiscard]] Vec2 velocity_change(std::uint32_t member) const { return changes_[member]; }

 private:
  void apply_impulses();
  [[nodiscard]] Vec2 opening(const JointImpact& impact) const;
  /// xᵀAx for these normal impulses. It leaves them applied.
  double response_to(std::span<const double> normal_impulses);
  bool stop_closing();
  [[nodiscard]] bool bounce();
  void apply_friction();

  std::span<const JointImpact> impacts_;
  Buffer<double> normal_impulses_;  // By impact, as are the next two.
  Buffer<double> trial_;
  Buffer<Vec2> impulses_;
  Buffer<Vec2> changes_;  // By member.
  Buffer<std::uint32_t> contact_counts_;
};

}  // namespace jostle::detail
