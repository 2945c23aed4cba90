#include "world/solver/chunk_coloring.hpp"

#include <bit>
#include <numeric>

namespace jostle::detail {
namespace {

/// A granule's colours are the bits of one word. A chunk that finds none free gets a colour of its own.
constexpr std::uint32_t kSharedColors = 64;

template <class Visit>
void for_each_granule(const ChunkPairs& chunk, const Visit& visit) {
  for (std::uint32_t granule = chunk.near_slots.begin / kGranule; granule * kGranule < chunk.near_slots.end;
       ++granule)
    visit(granule);
  for (const std::uint32_t slot : chunk.far_slots) visit(slot / kGranule);
}

}  // namespace

void ChunkColoring::color(const CandidatePairs& pairs, std::size_t slot_count) {
  granule_colors_.assign(block_count(slot_count, kGranule), 0);
  color_of_chunk_.clear();
  std::uint32_t count = 0;
  for (const ChunkPairs& chunk : pairs.chunks) {
    std::uint64_t taken = 0;
    for_each_granule(chunk, [&](std::uint32_t granule) { taken |= granule_colors_[granule]; });
    auto color = static_cast<std::uint32_t>(std::countr_one(taken));
    if (color < kSharedColors) {
      for_each_granule(chunk,
                       [&](std::uint32_t granule) { granule_colors_[granule] |= std::uint64_t{1} << color; });
    } else {
      color = count;
      JOSTLE_ASSERT(color >= kSharedColors);
    }
    count = std::max(count, color + 1);
    color_of_chunk_.push_back(color);
  }
  group_by_color(count);
}

/// A counting sort.
void ChunkColoring::group_by_color(std::uint32_t color_count) {
  starts_.assign(color_count + 2, 0);
  for (const std::uint32_t color : color_of_chunk_) ++starts_[color + 2];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  chunks_.resize(color_of_chunk_.size());
  for (std::uint32_t chunk = 0; chunk < chunks_.size(); ++chunk)
    chunks_[starts_[color_of_chunk_[chunk] + 1]++] = chunk;
  starts_.resize(color_count + 1);
}

}  // namespace jostle::detail
