#pragma once

#include <jostle/spatial/find_pairs.hpp>

#include "world/bodies/step_context.hpp"
#include "world/bodies/sweeps.hpp"

// A body's *swept bounds* are a disc around the path that it would take through the step if it touched
// nothing. With d = mean velocity × dt, the centre is position + d / 2 and the radius is the body's plus
// |d| / 2. Discs suit a crowd of circles better than boxes do: they are tighter, and a pair takes one test.

namespace jostle::detail {

/// The body's radius is multiplied by this, to take in neighbours that the solver may push into contact.
/// These are the speculative contacts.
inline constexpr double kSpeculativeScale = 1.03;
/// The bounds cover no more of the path than this many radii. A fast body would otherwise be a candidate of
/// everything near its path, and only a bullet is promised all of those hits.
inline constexpr double kLookAhead = 4;

/// Whether a body that moves by `displacement` goes further than its swept bounds cover.
[[nodiscard]] inline bool outruns_bounds(const BodyTraits& body, Vec2 displacement) {
  return is_fast(body, displacement / kLookAhead);
}

/// How far a rigid body's origin can move in a step by turning about the centre of mass. The disc about the
/// origin holds the shape at any angle, so this is all that turning adds to the bounds.
[[nodiscard]] inline double swing_of_origin(const RigidState& state, double dt) {
  return length(state.center) * std::min(std::abs(state.angular_velocity) * dt, 2.0);
}

/// The swept bounds of the moving bodies, by their slots before the sort.
class SweptBounds {
 public:
  void compute(const BodyStore& bodies, const StepContext& context);

  [[nodiscard]] Circles discs() const { return {centers_, radii_}; }
  [[nodiscard]] const Census& census() const { return census_; }
  [[nodiscard]] const Census& census_of_chunk(std::size_t chunk) const { return chunk_censuses_[chunk]; }

 private:
  /// The scalar way, for any body. It notes fast bodies in `census`.
  void compute_one(const BodyStore& bodies, std::uint32_t slot, const StepContext& context, Census& census);

  Buffer<Vec2> centers_;
  Buffer<double> radii_;
  Census census_;
  PerChunk<Census> chunk_censuses_;
  PerWorker<Buffer<std::uint32_t>> scalar_slots_;
};

}  // namespace jostle::detail
