#pragma once

#include "world/bodies/swept_bodies.hpp"
#include "world/broad_phase/body_index.hpp"

#include <array>

namespace jostle::detail {

/// How far one chunk's bodies may have left their swept bounds.
struct ChunkDrift {
  /// By partition: the furthest that the solver pushed a body that is not listed below.
  std::array<double, kGroupCount> furthest_push{};
  Buffer<std::uint32_t> irregular_slots;  ///< In order. These bodies may have gone anywhere.
};

/// Keeps the index true after the bodies have left their swept bounds, without building it again.
///
/// Bullets and queries search the bounds that were drawn before the bodies moved. A body that has gone a
/// little outside its bounds widens all searches of its partition by a margin. One that has gone far has
/// *escaped*, and gets a disc around its whole path in a second, small index.
class Refit {
 public:
  /// Before the bodies move: indexes those that will go further than their bounds cover.
  void expect_escapes(SweptBodies& bodies, BodyIndex& index);
  /// After they have moved: sets the margins, and indexes the bodies that have escaped.
  void refit(const PerChunk<ChunkDrift>& drift, SweptBodies& bodies, BodyIndex& index);

 private:
  struct ChunkEscapes {
    DiscList discs;
    std::array<double, kGroupCount> margins{};  ///< By partition.
  };

  static void find_escapes(const ChunkDrift& drift, std::span<const Partition> partitions,
                           SweptBodies& bodies, ChunkEscapes& escapes);
  void index_escapes(std::span<Partition> partitions, Executor& executor) const;

  PerChunk<ChunkEscapes> escapes_;
};

}  // namespace jostle::detail
