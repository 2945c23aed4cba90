#pragma once

#include "world/broad_phase/candidate_pairs.hpp"

namespace jostle::detail {

/// Graph colouring of whole chunks, for threads. The narrow phase has coloured the pairs within each chunk,
/// for SIMD.
///
/// A chunk's pairs reach bodies in other chunks. Chunks of one colour reach no body in common, so they can be
/// solved at once. The colours go in a fixed order, so the result does not depend on the threads. In a crowd
/// each chunk reaches only into the next, and two colours are enough.
class ChunkColoring {
 public:
  /// Gives each chunk the lowest colour that no granule in its reach has yet.
  void color(const CandidatePairs& pairs, std::size_t slot_count);

  [[nodiscard]] std::size_t color_count() const { return starts_.size() - 1; }
  [[nodiscard]] std::span<const std::uint32_t> chunks_of(std::size_t color) const {
    return {chunks_.data() + starts_[color], chunks_.data() + starts_[color + 1]};
  }

  /// Calls `task(chunk_index)` for every chunk: in parallel within a colour, and one colour after another.
  template <class Task>
  void for_each_chunk(const StepContext& context, const Task& task) const {
    for (std::size_t color = 0; color < color_count(); ++color) {
      const std::span chunks = chunks_of(color);
      parallel_for_workers(*context.executor, context.worker_count, chunks.size(),
                           [&](std::size_t i, std::size_t) { task(chunks[i]); });
    }
  }

 private:
  void group_by_color(std::uint32_t color_count);

  Buffer<std::uint64_t> granule_colors_;  // A bit for each colour that reaches the granule.
  Buffer<std::uint32_t> color_of_chunk_;
  Buffer<std::uint32_t> chunks_;  // In order of colour.
  Buffer<std::uint32_t> starts_;
};

}  // namespace jostle::detail
