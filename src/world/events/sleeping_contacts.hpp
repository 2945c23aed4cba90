#pragma once

#include "world/events/event_log.hpp"
#include "world/narrow_phase/touching_pair.hpp"

namespace jostle::detail {

/// A sleeper's contacts go on, though no stage finds them. This lists them again, from the last step's
/// events.
class SleepingContacts {
 public:
  const TouchingPairs& list(const BodyStore& bodies, const EventRecords& last) {
    touching_.clear();
    for (std::size_t i = 0; i < last.events.size() && bodies.asleep.size() > 0; ++i) {
      CollisionEvent event = last.events[i];
      if (event.phase == Phase::kEnd || !bodies.contains(event.src) || !bodies.contains(event.dst)) continue;
      if (!bodies.traits(event.src.index).is(flag::kAsleep) &&
          !bodies.traits(event.dst.index).is(flag::kAsleep))
        continue;
      event.src_tag = bodies.record(event.src.index).tag;
      event.dst_tag = bodies.record(event.dst.index).tag;
      event.time = event.approach_speed = 0;
      touching_.push_back({.event = event, .feature = last.features[i]});
    }
    return touching_;
  }

 private:
  TouchingPairs touching_;
};

}  // namespace jostle::detail
