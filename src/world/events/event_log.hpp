#pragma once

#include <jostle/world/event.hpp>

#include "core/buffer.hpp"
#include "core/parallel.hpp"

#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

namespace jostle::detail {

/// One step's events, followed by the contacts that go on unreported. It is also the record of what was in
/// contact, from which the next step tells begins from stays and makes the ends.
struct EventRecords {
  Buffer<CollisionEvent> events;
  Buffer<std::uint8_t> features;  ///< For each event, its `TouchingPair::feature`.
  std::size_t visible = 0;        ///< How many of the events a user sees.
  Range ends;                     ///< Events that are known to be ends, which spares reading them.
};

class EventLog {
 public:
  EventRecords current;
  EventRecords previous;

  [[nodiscard]] std::span<const CollisionEvent> events() const {
    return {current.events.data(), current.visible};
  }
  /// Makes the current records the previous ones.
  void turn_over();

  /// With `contacts`, gives the hidden records too, and leaves out the ends.
  [[nodiscard]] std::vector<CollisionEvent> of(BodyId id, bool contacts) const;
  [[nodiscard]] std::vector<CollisionEvent> between(int src_layer, int dst_layer) const;

 private:
  /// Events grouped by a small key. It is built by the first reader after a step, since most steps have none.
  class Lookup {
   public:
    /// `keys_of(event)` gives an event's two keys, which may be the same.
    template <class KeysOf>
    std::span<const std::uint32_t> find(std::uint32_t key, std::span<const CollisionEvent> events,
                                        const KeysOf& keys_of);
    void invalidate() { built_ = false; }

   private:
    template <class KeysOf>
    void build(std::span<const CollisionEvent> events, const KeysOf& keys_of);

    std::mutex mutex_;
    std::atomic<bool> built_ = false;
    Buffer<std::uint32_t> starts_;
    Buffer<std::uint32_t> members_;
  };

  mutable Lookup by_body_;
  mutable Lookup by_layers_;
};

}  // namespace jostle::detail
