#include "world/step/write_stays.hpp"

#include "world/step/pair_events.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

/// A log of more events than this would not stay in the cache.
constexpr std::size_t kMostCachedEvents = 32768;

/// Writes the stays of one kind, a block at a time.
class StayWriter {
 public:
  StayWriter(WorldState& world, const Chunk& chunk, Stay kind, std::uint32_t first_record)
      : world_(world), chunk_(chunk), kind_(kind), record_(first_record), meetings_(world) {
    events_.fill({.phase = Phase::kStay});
  }

  void write(std::uint32_t count) {
    EventRecords& log = world_.log.current;
    std::fill_n(log.features.data() + record_, count, kWholePair);
    for (const std::uint32_t end = record_ + count; record_ < end; record_ += pairs_.size) {
      take_pairs(std::min(kBlockSize, end - record_));
      const std::uint64_t others = pairs_.all() & ~describe_usual_pairs();
      if (others != 0) describe(others);
      if (log.events.size() > kMostCachedEvents) {
        stream_events({events_.data(), pairs_.size}, &log.events[record_]);
      } else {
        std::copy_n(events_.data(), pairs_.size, &log.events[record_]);
      }
      for_each_bit(others, [&](std::uint32_t i) { events_[i].src_crushed = events_[i].dst_crushed = false; });
    }
  }

 private:
  void take_pairs(std::uint32_t count) {
    const Pair* pairs = chunk_.pairs.data();
    const Stay* stays = chunk_.stays.data();
    const float* pushes = world_.step.total_pushes.data() + chunk_.first_entry;
    std::uint32_t* records = world_.history.records.data() + chunk_.first_entry;
    const std::uint32_t first_record = record_;
    std::uint32_t place = next_place_;
    const Stay kind = kind_;
    for (std::uint32_t i = 0; i < count; ++place) {
      if (stays[place] != kind) continue;
      places_[i] = place;
      pairs_.set(i, pairs[place], pushes[place]);
      records[place] = first_record + i++;
    }
    next_place_ = place;
    pairs_.size = count;
  }

  std::uint64_t describe_usual_pairs() {
    if (world_.torus.wraps()) return 0;
    const unsigned unusual = flag::kShaped | (world_.config.gravity == Vec2{} ? 0 : kOwnGravity);
    return describe_stays({world_.bodies.moving.traits.data(), world_.step.starts.data(),
                           world_.step.identities.data(), world_.config.up, unusual},
                          pairs_, events_.data());
  }

  void describe(std::uint64_t chosen) {
    std::uint32_t count = 0;
    for_each_bit(chosen, [&](std::uint32_t i) { places_[count++] = places_[i]; });
    find_meetings(world_, chunk_, {places_.data(), count}, meetings_);
    count = 0;
    for_each_bit(chosen, [&](std::uint32_t i) {
      events_[i] = pair_event(world_, meetings_.pairs.pair(count), meetings_[count]);
      events_[i].phase = Phase::kStay;
      ++count;
    });
  }

  WorldState& world_;
  const Chunk& chunk_;
  Stay kind_;
  std::uint32_t record_;
  std::uint32_t next_place_ = 0;
  Column<std::uint32_t> places_{};
  PairBlock pairs_;
  Meetings meetings_;
  Column<CollisionEvent> events_;
};

}  // namespace

void write_stays(WorldState& world, const Chunk& chunk) {
  if (chunk.visible_stays > 0)
    StayWriter(world, chunk, Stay::kVisible, chunk.first_visible).write(chunk.visible_stays);
  if (chunk.hidden_stays > 0)
    StayWriter(world, chunk, Stay::kHidden, chunk.first_hidden).write(chunk.hidden_stays);
  finish_streaming();
}

}  // namespace jostle::detail
