#pragma once

#include "world/solver/rigid_motion.hpp"

// The rigid solver keeps its constraints in *batches*, with one array for each kind of data and one *lane* of
// the arrays for each constraint. No two constraints of a batch move the same body, so SIMD can solve them at
// once. The lanes after the last constraint repeat it, and so write what it writes. The size of a batch is
// fixed, so the result does not depend on the width of the vectors.

namespace jostle::detail {

inline constexpr std::size_t kRigidBatchSize = 16;

template <class Value>
struct alignas(64) BatchLanes : std::array<Value, kRigidBatchSize> {};
using FloatLanes = BatchLanes<float>;
using DoubleLanes = BatchLanes<double>;
using NumberLanes = BatchLanes<std::uint32_t>;

template <class Real>
struct Vec2Lanes {
  BatchLanes<Real> x;
  BatchLanes<Real> y;

  [[nodiscard]] Vec2 at(std::size_t lane) const { return {x[lane], y[lane]}; }
  void set(std::size_t lane, Vec2 value) {
    x[lane] = value.x;
    y[lane] = value.y;
  }
};

template <class Real>
struct LeverLanes {
  BatchLanes<Real> a;
  BatchLanes<Real> b;
};

/// One of the two bodies of each constraint in a batch.
template <class Real>
struct EndLanes {
  NumberLanes number;
  /// Where its motion is written. For a body that the constraint does not move, that is the spare.
  NumberLanes written;
  BatchLanes<Real> inverse_mass;
  BatchLanes<Real> inverse_inertia;
};

}  // namespace jostle::detail
