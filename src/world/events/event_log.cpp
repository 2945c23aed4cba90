#include "world/events/event_log.hpp"

#include <jostle/world/layers.hpp>

#include <algorithm>
#include <numeric>

namespace jostle {

CollisionEvent swapped(const CollisionEvent& event) {
  CollisionEvent result = event;
  std::swap(result.src, result.dst);
  std::swap(result.src_tag, result.dst_tag);
  std::swap(result.src_layer, result.dst_layer);
  std::swap(result.src_crushed, result.dst_crushed);
  std::swap(result.src_part, result.dst_part);
  result.normal = Vec2{} - event.normal;
  result.side = opposite(event.side);
  return result;
}

namespace detail {
namespace {

std::uint32_t layer_key(int a, int b) {
  return static_cast<std::uint32_t>(std::min(a, b) * kLayerCount + std::max(a, b));
}

}  // namespace

void EventLog::turn_over() {
  std::swap(current, previous);
  current.events.clear();
  current.features.clear();
  current.visible = 0;
  current.ends = {};
  by_body_.invalidate();
  by_layers_.invalidate();
}

template <class KeysOf>
void EventLog::Lookup::build(std::span<const CollisionEvent> events, const KeysOf& keys_of) {
  const auto for_each_key = [&](const auto& visit) {
    for (std::uint32_t i = 0; i < events.size(); ++i) {
      const auto [first, second] = keys_of(events[i]);
      visit(first, i);
      if (second != first) visit(second, i);
    }
  };
  std::uint32_t key_count = 0;
  for_each_key([&](std::uint32_t key, std::uint32_t) { key_count = std::max(key_count, key + 1); });
  starts_.assign(std::size_t{key_count} + 2, 0);
  for_each_key([&](std::uint32_t key, std::uint32_t) { ++starts_[key + 2]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  members_.resize(starts_.back());
  for_each_key([&](std::uint32_t key, std::uint32_t event) { members_[starts_[key + 1]++] = event; });
}

template <class KeysOf>
std::span<const std::uint32_t> EventLog::Lookup::find(std::uint32_t key,
                                                      std::span<const CollisionEvent> events,
                                                      const KeysOf& keys_of) {
  if (!built_) {
    const std::lock_guard lock(mutex_);
    if (!built_) build(events, keys_of);
    built_ = true;
  }
  if (std::size_t{key} + 2 >= starts_.size()) return {};
  return {members_.data() + starts_[key], members_.data() + starts_[key + 1]};
}

std::vector<CollisionEvent> EventLog::of(BodyId id, bool contacts) const {
  const auto indexes = [](const CollisionEvent& event) {
    return std::pair(event.src.index, event.dst.index);
  };
  std::vector<CollisionEvent> found;
  for (const std::uint32_t i : by_body_.find(id.index, current.events, indexes)) {
    const CollisionEvent& event = current.events[i];
    if (contacts ? event.phase == Phase::kEnd : i >= current.visible) continue;
    if (event.src == id) found.push_back(event);
    if (event.dst == id) found.push_back(swapped(event));
  }
  std::stable_sort(found.begin(), found.end(), [](const auto& a, const auto& b) { return a.time < b.time; });
  return found;
}

std::vector<CollisionEvent> EventLog::between(int src_layer, int dst_layer) const {
  const auto layers = [](const CollisionEvent& event) {
    const std::uint32_t key = layer_key(event.src_layer, event.dst_layer);
    return std::pair(key, key);
  };
  const std::span members = by_layers_.find(layer_key(src_layer, dst_layer), events(), layers);
  std::vector<CollisionEvent> found;
  found.reserve(members.size());
  for (const std::uint32_t i : members) {
    found.push_back(events()[i].src_layer == src_layer ? events()[i] : swapped(events()[i]));
  }
  return found;
}

}  // namespace detail
}  // namespace jostle
