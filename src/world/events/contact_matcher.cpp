#include "world/events/contact_matcher.hpp"

#include "core/prefetch.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <string_view>

namespace jostle::detail {
namespace {

constexpr std::uint32_t kEntriesPrefetched = 16;
/// The table is at most a third full, so that a search seldom goes past its first cell.
constexpr std::size_t kCellsPerEntry = 3;

/// It is the same for either order of the two ids.
std::uint64_t contact_key(const CollisionEvent& event, std::uint8_t feature) {
  constexpr unsigned kFeatureBits = 3;
  const std::uint64_t low = std::min(event.src.index, event.dst.index);
  const std::uint64_t high = event.src.index ^ event.dst.index ^ low;
  return (low << (32U + kFeatureBits)) + (high << kFeatureBits) + feature;
}

/// These tell a body from an earlier one that had its index.
std::uint64_t generations_of(const CollisionEvent& event) {
  const std::uint64_t both = std::uint64_t{event.src.generation} << 32U | event.dst.generation;
  return std::rotl(both, event.src.index < event.dst.index ? 0 : 32);
}

/// A contact can be listed more than once in a step. Its event describes the first touch, and the whole
/// impulse.
void absorb(TouchingPair& kept, const TouchingPair& other) {
  const CollisionEvent a = kept.event;
  const CollisionEvent& b = other.event;
  if (b.time < a.time || (b.time == a.time && b.depth > a.depth)) kept.event = b;
  kept.event.impulse = a.impulse + b.impulse;
  kept.event.src_crushed = a.src_crushed || b.src_crushed;
  kept.event.dst_crushed = a.dst_crushed || b.dst_crushed;
  kept.passing = kept.passing && other.passing;
  kept.pair = std::min(kept.pair, other.pair);
}

/// Lists the places of the zeros. They are rare, and `find` skips the rest a vector at a time.
void list_zeros(std::span<const std::uint8_t> bytes, Buffer<std::uint32_t>& places) {
  const std::string_view marks(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  places.clear();
  for (std::size_t at = marks.find('\0'); at < marks.size(); at = marks.find('\0', at)) {
    for (; at < marks.size() && marks[at] == 0; ++at) places.push_back(static_cast<std::uint32_t>(at));
  }
}

}  // namespace

void ContactMatcher::add(std::span<const TouchingPair> touching, const RuleTable& rules) {
  const std::size_t first = entries_.size();
  entries_.resize(first + touching.size());
  for (std::size_t i = 0; i < touching.size(); ++i) {
    prefetch_all(touching.data(), i + kEntriesPrefetched);
    const CollisionEvent& event = touching[i].event;
    JOSTLE_ASSERT(event.src.index != event.dst.index && touching[i].feature <= kWholePair);
    entries_[first + i] = {.key = contact_key(event, touching[i].feature),
                           .generations = generations_of(event),
                           .time = event.time,
                           .touching = &touching[i],
                           .passing = touching[i].passing,
                           .shows_stays = rules.get(event.src_layer, event.dst_layer).stay};
  }
}

const Matches& ContactMatcher::match(const EventRecords& old, std::span<const std::uint8_t> continued) {
  JOSTLE_ASSERT(continued.size() == old.events.size());
  list_open_contacts(old, continued);
  fill_table();
  find_ends();
  drop_near_misses();
  sort_by_time();
  return matches_;
}

/// Fibonacci hashing, once the high bits of the key have been folded into the low.
std::size_t ContactMatcher::home_of(std::uint64_t key) const {
  return ((key ^ key >> 29U) * 0x9e3779b97f4a7c15U >> 32U) & (table_.size() - 1);
}

std::uint32_t& ContactMatcher::cell_of(std::uint64_t key) {
  for (std::size_t at = home_of(key);; ++at) {
    std::uint32_t& cell = table_[at & (table_.size() - 1)];
    if (cell == kNothing || entries_[cell].key == key) return cell;
  }
}

/// Leaves one entry for each contact.
void ContactMatcher::fill_table() {
  table_.assign(std::bit_ceil(kCellsPerEntry * entries_.size() + 1), kNothing);
  merged_.clear();
  merged_.reserve(entries_.size() / 2);  // Entries point into it, so it must not grow later.
  std::uint32_t kept = 0;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    if (i + kEntriesPrefetched < entries_.size())
      prefetch(&table_[home_of(entries_[i + kEntriesPrefetched].key)]);
    std::uint32_t& cell = cell_of(entries_[i].key);
    if (cell == kNothing) {
      if (kept != i) entries_[kept] = entries_[i];
      cell = kept++;
    } else {
      merge(entries_[cell], *entries_[i].touching);
    }
  }
  entries_.resize(kept);
}

void ContactMatcher::merge(MatchedContact& kept, const TouchingPair& other) {
  if (!std::exchange(kept.is_merged, true)) {
    JOSTLE_ASSERT(merged_.size() < merged_.capacity());
    kept.touching = &merged_.emplace_back(*kept.touching);
  }
  TouchingPair& own = merged_[static_cast<std::size_t>(kept.touching - merged_.data())];
  absorb(own, other);
  kept.time = own.event.time;
  kept.passing = own.passing;
}

void ContactMatcher::list_open_contacts(const EventRecords& old, std::span<const std::uint8_t> continued) {
  list_zeros(continued, open_events_);
  open_contacts_.clear();
  for (std::size_t i = 0; i < open_events_.size(); ++i) {
    if (i + kEntriesPrefetched < open_events_.size())
      prefetch_all(old.events.data(), open_events_[i + kEntriesPrefetched]);
    const std::uint32_t place = open_events_[i];
    const CollisionEvent& event = old.events[place];
    if (event.phase != Phase::kEnd)
      open_contacts_.emplace_back(contact_key(event, old.features[place]), generations_of(event), place);
  }
}

void ContactMatcher::find_ends() {
  const std::span<const OpenContact> open = open_contacts_;
  matches_.ended.clear();
  matches_.hidden_count = 0;
  for (std::size_t i = 0; i < open.size(); ++i) {
    if (i + 2 * kEntriesPrefetched < open.size()) {  // The cell is loaded first, and later its entry.
      prefetch(&table_[home_of(open[i + 2 * kEntriesPrefetched].key)]);
      const std::uint32_t number = table_[home_of(open[i + kEntriesPrefetched].key)];
      prefetch_line(entries_.data(), std::min<std::size_t>(number, entries_.size()));
    }
    const std::uint32_t number = cell_of(open[i].key);
    if (number == kNothing || entries_[number].generations != open[i].generations) {
      matches_.ended.push_back(open[i].event);
      continue;
    }
    MatchedContact& entry = entries_[number];
    entry.passing = false;
    matches_.hidden_count += std::exchange(entry.stays, true) || entry.shows_stays ? 0 : 1;
  }
}

void ContactMatcher::drop_near_misses() {
  const MatchedContact* end = std::remove_if(entries_.begin(), entries_.end(),
                                             [](const MatchedContact& entry) { return entry.passing; });
  entries_.resize(static_cast<std::size_t>(end - entries_.begin()));
}

/// Times are either 0 or spread evenly over the step. So a counting sort with one bucket for 0, and as many
/// others as there are contacts, leaves few out of order.
void ContactMatcher::sort_by_time() {
  const std::size_t count = entries_.size();
  const auto bucket_of = [&](double time) {
    return static_cast<std::size_t>(std::clamp(time, 0.0, 1.0) * static_cast<double>(count)) +
           (time > 0 ? 1 : 0);
  };
  Buffer<std::uint32_t>& ends = bucket_ends_;
  ends.assign(count + 3, 0);
  for (const MatchedContact& entry : entries_) ++ends[bucket_of(entry.time) + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  Buffer<MatchedContact>& sorted = matches_.contacts;
  sorted.resize_for_overwrite(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (i + kEntriesPrefetched < count)
      prefetch_all(sorted.data(), ends[bucket_of(entries_[i + kEntriesPrefetched].time)]);
    sorted[ends[bucket_of(entries_[i].time)]++] = entries_[i];
  }
  const auto earlier = [](const MatchedContact& a, const MatchedContact& b) {
    return a.time != b.time ? a.time < b.time : a.key < b.key;
  };
  for (std::size_t i = ends[0] + 1; i < count; ++i) {
    if (!earlier(sorted[i], sorted[i - 1])) continue;
    const std::size_t bucket = bucket_of(sorted[i].time);
    std::sort(sorted.data() + ends[bucket - 1], sorted.data() + ends[bucket], earlier);
    i = ends[bucket];
  }
  JOSTLE_ASSERT(std::ranges::is_sorted(sorted, {}, &MatchedContact::time));
}

}  // namespace jostle::detail
