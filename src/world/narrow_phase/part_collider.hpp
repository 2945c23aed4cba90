#pragma once

#include "geometry/manifold.hpp"
#include "world/narrow_phase/swing.hpp"
#include "world/terrain/obstacle.hpp"

namespace jostle::detail {

/// A rigid body and what it may meet, which is static geometry or one other body. Points are from the body's
/// origin.
struct Meeting {
  Parts parts;
  double skin = 0;
  Swing own;
  Swing other;       ///< Its centre is from the obstacles' origin.
  double width = 0;  ///< Of the narrower of the two.
  double tolerance = 0;
  double margin = 0;  ///< Contacts this near are kept, since the solver may close them.
};

/// Where one part of the body meets one obstacle.
struct PartContact {
  const Obstacle* obstacle = nullptr;
  std::uint32_t part = 0;
  Manifold manifold;  ///< From the obstacle to the body, as the two lie at `time`.
  double time = 0;
  bool is_smoothed = false;  ///< Whether `smooth_seams` has changed the manifold.
};

/// A pair that may close by no more than this share of its width in a step takes its manifold where it
/// starts.
inline constexpr double kSlowShare = 0.05;

/// Removes the ghost collisions from the contacts of a meeting, and returns what is left.
std::span<PartContact> smooth_seams(const Meeting& meeting, std::span<PartContact> contacts);

/// Finds the manifolds of a meeting.
///
/// A slow pair gets its manifold where it starts. For a fast pair that plane would be wrong by the time that
/// they meet, or would stop a near miss. So its manifold is taken at the time of impact, which is found by
/// conservative advancement: no point can cross the gap sooner than the gap over its greatest speed.
class PartCollider {
 public:
  std::span<PartContact> collide(const Meeting& meeting, std::span<const Obstacle> obstacles);
  /// As the step starts, no obstacle of the last result is nearer than this. It is −∞ if that is not known.
  [[nodiscard]] double least_gap() const { return least_gap_; }

 private:
  /// `other` is at `offset`.
  void collide_hulls(const Meeting& meeting, const Hull& own, const Hull& other, Vec2 offset,
                     PartContact& contact);

  Buffer<PartContact> contacts_;
  double least_gap_ = 0;
  HullTurner own_turner_;
  HullTurner other_turner_;
};

}  // namespace jostle::detail
