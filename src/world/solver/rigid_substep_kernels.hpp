#pragma once

#include "world/solver/rigid_motion.hpp"

// What the rigid solver does to every body in a substep. Each array has the same size, which is a multiple of
// `kTwistsAtOnce`.

namespace jostle::detail {

inline constexpr std::size_t kTwistsAtOnce = 4;

/// Adds `gains` and `pushes` to `velocities`. With `takes_pushes_back`, it then does as `take_back_pushes`.
void accelerate(std::span<FloatTwist> velocities, const FloatTwist* gains, FloatTwist* pushes,
                bool takes_pushes_back);
/// Subtracts the velocities from `pushes`. Once `advance` has added them again, `pushes` has gained what the
/// contacts changed in between. That saves a pass over the contacts to warm start the next substep.
void take_back_pushes(std::span<const FloatTwist> velocities, FloatTwist* pushes);
/// Moves the bodies, and adds their velocities to `pushes`.
void advance(std::span<const FloatTwist> velocities, float substep, FloatTwist* pushes, FloatTwist* moves);
/// Runs all the substeps of bodies that touch nothing, with the same arithmetic.
void move_freely(std::span<FloatTwist> velocities, const FloatTwist* gains, float substep, FloatTwist* moves);

// The joints work on copies in doubles.

void widen(std::span<const FloatTwist> twists, FineTwist* copies);
/// The same, but it keeps the digits that `narrow` could not take from the `old` copies.
void catch_up(std::span<const FloatTwist> twists, const FineTwist* old, FineTwist* copies);
void narrow(const FineTwist* copies, std::span<FloatTwist> twists);

}  // namespace jostle::detail
