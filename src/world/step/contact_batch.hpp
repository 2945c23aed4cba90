#pragma once

#include <jostle/core/vec2.hpp>

#include "core/buffer.hpp"
#include "core/parallel.hpp"

#include <array>
#include <cstdint>

// The solver's data. It works in floats on what is small at any distance from the origin: velocities, and
// lengths divided by the duration of a substep, which are velocities too. A contact's *push* is the change of
// relative velocity that it makes along its normal in one substep, and its *drag* the same along its tangent.

namespace jostle::detail {

inline constexpr int kSubsteps = 2;
/// The share of a step's gravity that a body's mean velocity over the step holds.
inline constexpr double kGravityInMean = (kSubsteps + 1) / (2.0 * kSubsteps);

inline constexpr std::uint32_t kBatchSize = 16;

struct SolverBody {
  float velocity_x = 0;
  float velocity_y = 0;
  float moved_x = 0;
  float moved_y = 0;
};

/// What a body's velocity would be in this substep if no contact acted in it.
struct FreeVelocity {
  float x = 0;
  float y = 0;
};

/// In the first substep, from the mean velocity and what gravity adds in the whole step.
[[nodiscard]] inline FreeVelocity first_free_velocity(Vec2 mean, Vec2 gravity_gain) {
  const Vec2 first = mean - gravity_gain * (kGravityInMean - 1.0 / kSubsteps);
  return {static_cast<float>(first.x), static_cast<float>(first.y)};
}

/// A substep after the body had the given velocity.
[[nodiscard]] inline FreeVelocity next_free_velocity(float x, float y, Vec2 gravity_gain) {
  return {x + static_cast<float>(gravity_gain.x / kSubsteps),
          y + static_cast<float>(gravity_gain.y / kSubsteps)};
}

template <class T>
using Lanes = std::array<T, kBatchSize>;

/// Contacts that share no body, so that any number of them can be solved at once with the same result.
struct ContactBatch {
  Lanes<std::uint32_t> a;
  Lanes<std::uint32_t> b;
  Lanes<float> normal_x;
  Lanes<float> normal_y;
  Lanes<float> gap;
  Lanes<float> share;  ///< How much of a push `a` takes; `b` takes the rest.
  Lanes<float> push;
};

struct FrictionBatch {
  Lanes<float> friction;
  Lanes<float> drag;
};

/// One chunk's contacts.
struct BatchRange {
  std::uint32_t first = 0;
  std::uint32_t wide_count = 0;  ///< Whole batches from `first`, padded with contacts that do nothing.
  std::uint32_t single_count =
      0;  ///< Contacts after those, which may share bodies and are solved one by one.

  [[nodiscard]] std::uint32_t batch_count() const {
    return wide_count + static_cast<std::uint32_t>(block_count(single_count, kBatchSize));
  }
};

struct SolverData {
  /// This step's duration over that of the longest recent one, from a quarter to 1. Contacts keep the
  /// stiffness that suits the longest, so that a pile stands at one height whatever the mix of steps.
  float pace = 1;
  Buffer<SolverBody> bodies;  ///< By slot, and then a spare body for each chunk's padding.
  Buffer<FreeVelocity> free_velocities;
  Buffer<ContactBatch> contacts;
  Buffer<FrictionBatch> frictions;  ///< Beside `contacts`, or empty if no moving body has friction.
  /// The sum over the substeps that have ended. Beside `contacts`, or empty if no pair reports.
  Buffer<Lanes<float>> earlier_pushes;
};

}  // namespace jostle::detail
