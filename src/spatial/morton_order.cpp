#include "spatial/morton_order.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace jostle::detail {
namespace {

using Entry = MortonOrder::Entry;

/// Interleaves the bits of two numbers below 2^16.
std::uint32_t morton_key(Vec2 cell) {
  std::uint64_t bits = static_cast<std::uint32_t>(cell.x) | std::uint64_t{static_cast<std::uint32_t>(cell.y)}
                                                                << 32U;
  bits = (bits | bits << 8U) & 0x00ff00ff00ff00ffU;
  bits = (bits | bits << 4U) & 0x0f0f0f0f0f0f0f0fU;
  bits = (bits | bits << 2U) & 0x3333333333333333U;
  bits = (bits | bits << 1U) & 0x5555555555555555U;
  return static_cast<std::uint32_t>(bits | bits >> 31U);
}

Aabb box_around(std::span<const Entry> run, std::span<const Vec2> points) {
  Aabb box{points[run[0].point], points[run[0].point]};
  for (const Entry entry : run) box = merged(box, {points[entry.point], points[entry.point]});
  return box;
}

/// A stable counting sort by the byte of the key at `shift`. Returns where each value's run ends.
std::array<std::uint32_t, 256> sort_by_byte(std::span<const Entry> from, std::span<Entry> to,
                                            std::uint32_t shift) {
  std::array<std::uint32_t, 256> next{};
  for (const Entry entry : from) ++next[(entry.key >> shift) & 0xffU];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
  for (const Entry entry : from) to[next[(entry.key >> shift) & 0xffU]++] = entry;
  return next;
}

/// Sorts entries whose keys share their top byte. `from` is used up.
void sort_low_bytes(std::span<Entry> from, std::span<Entry> to) {
  constexpr std::size_t kFew = 32;
  if (from.size() > kFew) {
    sort_by_byte(from, to, 0);
    sort_by_byte(to, from, 8);
    sort_by_byte(from, to, 16);
    return;
  }
  for (std::size_t i = 0; i < from.size(); ++i) {
    std::size_t place = i;
    for (; place > 0 && to[place - 1].key > from[i].key; --place) to[place] = to[place - 1];
    to[place] = from[i];
  }
}

}  // namespace

void MortonOrder::reset(std::size_t count) {
  entries_.resize(count);
  scratch_.resize(count);
  for (std::uint32_t point = 0; point < count; ++point) entries_[point] = {0, point};
}

void MortonOrder::refine(Range run, std::span<const Vec2> points) {
  const std::span entries(entries_.data() + run.begin, run.size());
  const Aabb box = box_around(entries, points);
  const double width = std::max(box.size().x, box.size().y);
  if (width < 1e-300) {  // A pile, which any division suits.
    for (std::uint32_t i = 0; i < run.size(); ++i) entries[i].key = i;
    return;
  }
  const double scale = 65535.5 / width;
  for (Entry& entry : entries) entry.key = morton_key((points[entry.point] - box.min) * scale);
  sort(entries);
}

/// The top byte goes first, so that the other passes work on pieces that fit in the cache.
void MortonOrder::sort(std::span<Entry> run) {
  const std::span scratch(scratch_.data(), run.size());
  std::uint32_t begin = 0;
  for (const std::uint32_t end : sort_by_byte(run, scratch, 24)) {
    sort_low_bytes(scratch.subspan(begin, end - begin), run.subspan(begin, end - begin));
    begin = end;
  }
}

std::uint32_t MortonOrder::quadrant_start(Range run, std::uint32_t shift, std::uint32_t quadrant) const {
  const auto is_before = [&](Entry entry) { return ((entry.key >> shift) & 3U) < quadrant; };
  const Entry* start =
      std::partition_point(entries_.data() + run.begin, entries_.data() + run.end, is_before);
  return static_cast<std::uint32_t>(start - entries_.data());
}

}  // namespace jostle::detail
