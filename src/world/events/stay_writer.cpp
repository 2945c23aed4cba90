#include "world/events/stay_writer.hpp"

#include "world/events/shape_stays.hpp"
#include "world/events/stay_kernels.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

/// A log of more events than this would not stay in the cache, so it is written past it.
constexpr std::size_t kMostCachedEvents = 32768;

/// Writes the stays of one kind, a block at a time.
class StayWriter {
 public:
  StayWriter(const SolvedPairs& pairs, const Stay* stays, Stay kind)
      : pairs_(pairs), stays_(stays), kind_(kind), contacts_(pairs.bodies) {
    events_.fill({.phase = Phase::kStay});
  }

  void write(Range places, EventRecords& log, std::uint32_t* event_of_pair) {
    JOSTLE_ASSERT(places.end <= log.events.size());
    std::fill_n(log.features.data() + places.begin, places.size(), kWholePair);
    for (; places.size() > 0; places.begin += block_.size) {
      take_pairs(std::min(kPairsInBlock, places.size()), places.begin, event_of_pair);
      const std::uint64_t irregular = block_.all() & ~describe_regular();
      if (irregular != 0) describe_exactly(irregular);
      if (log.events.size() > kMostCachedEvents) {
        stream_events({events_.data(), block_.size}, &log.events[places.begin]);
      } else {
        std::copy_n(events_.data(), block_.size, &log.events[places.begin]);
      }
      // The kernel does not write these fields.
      for_each_bit(irregular,
                   [&](std::uint32_t i) { events_[i].src_crushed = events_[i].dst_crushed = false; });
    }
  }

 private:
  /// Fills the block with the next `count` stays.
  void take_pairs(std::uint32_t count, std::uint32_t first_event, std::uint32_t* event_of_pair) {
    // Local copies, which the compiler knows that no store can change.
    const Pair* pairs = pairs_.chunk.pairs.data();
    const float* impulses = pairs_.impulses;
    const Stay* stays = stays_;
    const Stay kind = kind_;
    std::uint32_t pair = next_pair_;
    for (std::uint32_t i = 0; i < count; ++pair) {
      if (stays[pair] != kind) continue;
      chosen_[i] = pair;
      block_.set(i, pairs[pair], impulses[pair]);
      event_of_pair[pair] = first_event + i++;
    }
    next_pair_ = pair;
    block_.size = count;
  }

  /// Returns a bit for each pair that the kernel could describe.
  std::uint64_t describe_regular() {
    const StepContext& context = pairs_.bodies.context();
    if (context.torus.wraps()) return 0;
    const BodyColumns columns = pairs_.bodies.columns();
    const bool has_shapes = (pairs_.bodies.census().pair_flags & flag::kShaped) != 0;
    if (has_shapes) find_shape_stays(pairs_, {chosen_.data(), block_.size}, shapes_);
    const unsigned irregular = context.accelerates() ? flag::kOwnGravity : 0;
    return describe_stays({columns.traits, columns.starts, pairs_.identities, context.up, irregular,
                           has_shapes ? &shapes_ : nullptr},
                          block_, events_.data());
  }

  void describe_exactly(std::uint64_t which) {
    std::uint32_t count = 0;
    for_each_bit(which, [&](std::uint32_t i) { chosen_[count++] = chosen_[i]; });
    pairs_.find_contacts({chosen_.data(), count}, contacts_);
    count = 0;
    for_each_bit(which, [&](std::uint32_t i) {
      events_[i] = pairs_.event_of(contacts_, count++);
      events_[i].phase = Phase::kStay;
    });
  }

  const SolvedPairs& pairs_;
  const Stay* stays_;
  Stay kind_;
  std::uint32_t next_pair_ = 0;
  Column<std::uint32_t> chosen_{};  // The block's pairs, by their numbers in the chunk.
  PairBlock block_;
  ContactBlock contacts_;
  ShapeStays shapes_;
  Column<CollisionEvent> events_;
};

}  // namespace

void write_stays(const SolvedPairs& pairs, const ChunkEvents& stays, EventRecords& log,
                 std::uint32_t* event_of_pair) {
  const auto write = [&](Stay kind, std::uint32_t first, std::uint32_t count) {
    if (count > 0)
      StayWriter(pairs, stays.stays.data(), kind).write({first, first + count}, log, event_of_pair);
  };
  write(Stay::kVisible, stays.first_visible, stays.visible_count);
  write(Stay::kHidden, stays.first_hidden, stays.hidden_count);
  finish_streaming();
}

}  // namespace jostle::detail
