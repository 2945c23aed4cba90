#pragma once

#include "core/buffer.hpp"
#include "world/bodies/step_context.hpp"
#include "world/terrain/wall_set.hpp"

#include <array>
#include <cstdint>

// A *manifold* is what the solver knows of a contact. In a crowd nothing rotates, so it is one plane: a
// normal, and the separation along it at the start of the step. The plane is taken where the two bodies will
// meet or be nearest, so that the solver leaves a near miss alone. As in Box2D, a manifold also carries the
// contact's accumulated impulses: the narrow phase fills them from the last step, and the solver updates
// them.
//
// All values are floats and are velocities, so they are small at any distance from the origin and for any
// mass:
// - a separation is divided by the duration of a substep;
// - an impulse is that of one substep, divided by the pair's effective mass. So it is the change that the
//   contact makes in the relative velocity.

namespace jostle::detail {

/// The number of manifolds in a batch: the lanes of the widest vector of floats.
inline constexpr std::uint32_t kBatchSize = 16;

/// Two bodies that meet exactly as a step ends bounce in the next. Rounding gives their contact an impulse of
/// up to this share of their closing speed, and the solver must not stop them for that.
inline constexpr float kIdleShare = 0x1p-16F;

template <class T>
using Lanes = std::array<T, kBatchSize>;

/// Manifolds of pairs that share no body, so that any number of them can be solved at once with the same
/// result. Only the overflow batches of a `BatchRange` may share bodies.
struct ManifoldBatch {
  Lanes<std::uint32_t> a;
  Lanes<std::uint32_t> b;
  Lanes<float> normal_x;  ///< From `a` to `b`.
  Lanes<float> normal_y;
  Lanes<float> separation;
  Lanes<float> mass_share;  ///< `a`'s share of the change in relative velocity. `b` takes the rest.
  Lanes<float> normal_impulse;
};

/// Gives a manifold its plane. `place` is as in `Manifolds::places`.
inline void write_plane(ManifoldBatch* batches, std::uint32_t place, Vec2 normal, double separation) {
  ManifoldBatch& batch = batches[place / kBatchSize];
  const std::size_t lane = place % kBatchSize;
  batch.normal_x[lane] = static_cast<float>(normal.x);
  batch.normal_y[lane] = static_cast<float>(normal.y);
  batch.separation[lane] = static_cast<float>(separation);
}

/// The rest of a batch, in a world that has friction.
struct FrictionBatch {
  Lanes<float> friction;
  Lanes<float> tangent_impulse;
};

/// One chunk's batches.
struct BatchRange {
  std::uint32_t first = 0;
  /// The whole batches from `first`, one graph colour after another. Each colour's last batch is padded.
  std::uint32_t wide_count = 0;
  /// The manifolds after those, which found no free colour. They may share bodies, and are solved one by one.
  std::uint32_t overflow_count = 0;

  [[nodiscard]] std::uint32_t batch_count() const {
    return wide_count + static_cast<std::uint32_t>(block_count(overflow_count, kBatchSize));
  }
};

/// Padding lanes join a dummy body to itself. Each chunk has its own, past the real slots and on a cache line
/// of its own, since threads write to them.
[[nodiscard]] inline std::uint32_t dummy_slot(std::size_t slot_count, std::size_t chunk) {
  constexpr std::size_t kBodiesInCacheLine = 4;
  return static_cast<std::uint32_t>(slot_count + kBodiesInCacheLine * (chunk + 1));
}

/// The manifold of a body and a piece of static geometry.
struct WallManifold {
  std::uint32_t slot = 0;
  float normal_x = 0;  ///< From the body to the wall.
  float normal_y = 0;
  float separation = 0;
  float friction = 0;
  float surface_speed = 0;
  float normal_impulse = 0;
  float tangent_impulse = 0;
  float total_normal_impulse = 0;  ///< Summed over the substeps.
  float idle_share = 0;            ///< `kIdleShare` if the contact can bounce.
};

/// A pair that characters' moves are drawing apart. See `RecedingFinder`.
struct RecedingContact {
  std::uint32_t place = 0;  ///< As in `Manifolds::places`.
  float speed = 0;
};

struct ChunkManifolds {
  BatchRange batches;
  Buffer<WallManifold> wall_manifolds;  ///< In order of slot.
  Buffer<Wall> walls;                   ///< The same planes in doubles, with their obstacles.
  Buffer<RecedingContact> receding;
};

/// The narrow phase's result.
struct Manifolds {
  PerChunk<ChunkManifolds> chunks;
  Buffer<ManifoldBatch> batches;
  Buffer<FrictionBatch> frictions;  ///< One for each batch, or none if no moving body has friction.
  /// By pair: its batch times `kBatchSize` plus its lane, or `kNothing` if the pair is not solid.
  Buffer<std::uint32_t> places;
  /// By pair: its place in the last step's event log, or `kNothing`. It is empty if no pair can report.
  Buffer<std::uint32_t> old_events;
  float idle_share = 0;  ///< `kIdleShare` if any moving body can bounce.
};

}  // namespace jostle::detail
