#pragma once

#include "world/solver/rigid_motion.hpp"

// The rigid solver keeps its constraints in *batches*, with one array for each kind of data and one *lane* of
// the arrays for each constraint. No two constraints of a batch move the same body, so SIMD can solve them at
// once. The size of a batch is fixed, so the result does not depend on the width of the vectors.

namespace jostle::detail {

inline constexpr std::size_t kRigidBatchSize = 16;

struct alignas(64) DoubleLanes : std::array<double, kRigidBatchSize> {};
using NumberLanes = std::array<std::uint32_t, kRigidBatchSize>;

struct Vec2Lanes {
  DoubleLanes x;
  DoubleLanes y;

  [[nodiscard]] Vec2 at(std::size_t lane) const { return {x[lane], y[lane]}; }
  void set(std::size_t lane, Vec2 value) {
    x[lane] = value.x;
    y[lane] = value.y;
  }
};

struct LeverLanes {
  DoubleLanes a;
  DoubleLanes b;

  void set(std::size_t lane, Levers value) {
    a[lane] = value.a;
    b[lane] = value.b;
  }
};

/// One of the two bodies of each constraint in a batch.
struct EndLanes {
  NumberLanes number;
  /// Where its motion is written. For a body that the constraint does not move, that is a spare motion.
  NumberLanes written;
  DoubleLanes inverse_mass;
  DoubleLanes inverse_inertia;

  /// `motions` ends with the spare one.
  void set(std::size_t lane, std::uint32_t body, bool is_moved, std::span<const RigidMotion> motions) {
    number[lane] = body;
    written[lane] = is_moved ? body : static_cast<std::uint32_t>(motions.size() - 1);
    const Mobility mobility = is_moved ? motions[body].mobility : Mobility{};
    inverse_mass[lane] = mobility.inverse_mass;
    inverse_inertia[lane] = mobility.inverse_inertia;
  }
};

/// Readies a batch for `count` constraints. The lanes after those do nothing.
template <class Batch>
void start_batch(std::size_t count, std::span<const RigidMotion> motions, Batch& batch) {
  if (count < kRigidBatchSize) {
    batch = {};
    batch.a.written.fill(static_cast<std::uint32_t>(motions.size() - 1));
    batch.b.written = batch.a.written;
  }
  batch.count = count;
}

}  // namespace jostle::detail
