#pragma once

#include "world/broad_phase/candidate_pairs.hpp"
#include "world/narrow_phase/contact_block.hpp"
#include "world/narrow_phase/manifolds.hpp"
#include "world/narrow_phase/touching_pair.hpp"

// Events for the candidate pairs of a chunk. Most contacts in a crowd were contacts in the last step too, and
// the contact cache says which event each had. Those are the *crowd's stays*, which need no matching and are
// written straight into the log. Every other contact becomes a `TouchingPair`.

namespace jostle::detail {

/// One chunk's candidate pairs, with what the step has found out about them. It is a view.
struct SolvedPairs {
  const SweptBodies& bodies;
  const ChunkPairs& chunk;
  const float* impulses = nullptr;            ///< For each of the chunk's pairs, summed over the substeps.
  const std::uint32_t* old_events = nullptr;  ///< For each, its place in the last step's log, or `kNothing`.
  const Identity* identities = nullptr;       ///< By slot.
  const std::uint32_t* places = nullptr;      ///< For each, as in `Manifolds::places`.
  const ManifoldBatch* batches = nullptr;

  /// The plane that the solver had for a solid pair whose bodies went straight, to the precision of a float.
  [[nodiscard]] Separation plane_of(std::uint32_t pair) const {
    const ManifoldBatch& batch = batches[places[pair] / kBatchSize];
    const std::size_t lane = places[pair] % kBatchSize;
    return {{batch.normal_x[lane], batch.normal_y[lane]}, batch.separation[lane] * (bodies.dt() / kSubsteps)};
  }

  /// Fills a block with the chunk's pairs at `chosen`, each with its source first, and finds their contacts.
  void find_contacts(std::span<const std::uint32_t> chosen, ContactBlock& contacts) const;
  /// The begin event of the `i`th pair of such a block.
  [[nodiscard]] CollisionEvent event_of(const ContactBlock& contacts, std::uint32_t i) const;
};

/// Whether a pair is one of the crowd's stays and, if so, whether its rule shows stays.
enum class Stay : std::uint8_t { kNone, kVisible, kHidden, kUndecided };

struct ChunkEvents {
  Buffer<Stay> stays;  ///< For each of the chunk's pairs.
  std::uint32_t visible_count = 0;
  std::uint32_t hidden_count = 0;
  std::uint32_t first_visible = 0;  ///< Where its stays go in the log.
  std::uint32_t first_hidden = 0;
};

/// A body is crushed when a pusher that it cannot push back overlaps it, and it is not getting out. Either a
/// wall must hold it, or the overlap must be so deep that something else does.
[[nodiscard]] bool is_crushed(const SweptBodies& bodies, std::uint32_t slot, std::uint32_t pusher,
                              double depth_before);

/// Finds the chunk's stays, and sets `continued` to 1 at the old event of each. It appends the chunk's other
/// contacts to `touching`.
void sort_out_pairs(const SolvedPairs& pairs, Buffer<std::uint32_t>& scratch, ChunkEvents& out,
                    TouchingPairs& touching, std::span<std::uint8_t> continued);

}  // namespace jostle::detail
