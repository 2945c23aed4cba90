#include "scene/dispatcher.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

/// Terrain always is.
bool is_in_play(const Entity* entity) { return entity == nullptr || entity->is_active(); }

}  // namespace

Collision make_collision(Entity* src, Entity* dst, const CollisionEvent& event) {
  return {src, dst, event.normal, event.depth, event.side, event.phase, event.point, event};
}

template <class Call>
void Dispatcher::call_behaviors(Entity& entity, const Call& call) {
  std::erase_if(entity.behaviors_, [](const Attached& one) { return !one.behavior; });
  // NOLINTNEXTLINE(modernize-loop-convert): a hook may add behaviours, which wait for the next call
  for (std::size_t i = 0, count = entity.behaviors_.size(); i < count; ++i) {
    try {
      if (entity.behaviors_[i].behavior) call(*entity.behaviors_[i].behavior);
    } catch (...) {
      if (!failure_) failure_ = std::current_exception();
    }
  }
}

void Dispatcher::update(double dt) {
  roster_.list_updated(updated_);
  for (Entity* const entity : updated_) {
    call_behaviors(*entity, [&](Behavior& behavior) {
      if (entity->is_active()) behavior.on_update(*entity, dt);
    });
  }
}

// In time order, so that a bullet that removes itself does so at the first thing in its way.
void Dispatcher::deliver(std::span<const CollisionEvent> events) {
  for (auto* const list : {&ended_, &at_start_, &later_}) list->clear();
  for (const CollisionEvent& event : events) {
    if (!roster_.hears_collisions(event.src) && !roster_.hears_collisions(event.dst)) continue;
    if (event.phase == Phase::kEnd) {
      ended_.push_back(&event);
    } else {
      (event.time > 0 ? later_ : at_start_).push_back(&event);
    }
  }
  std::ranges::stable_sort(later_, {}, &CollisionEvent::time);
  for (const auto* const list : {&ended_, &at_start_, &later_}) {
    for (const CollisionEvent* const event : *list) deliver(*event);
  }
}

// Both are told or neither, whatever the first one's hooks do, so it does not matter which is first.
void Dispatcher::deliver(CollisionEvent event) {
  Entity* const first = roster_.find(event.src);
  Entity* const second = roster_.find(event.dst);
  if (!admit(event, is_in_play(first) && is_in_play(second))) return;
  if (first != nullptr && roster_.hears_collisions(event.src)) tell(make_collision(first, second, event));
  if (second != nullptr && roster_.hears_collisions(event.dst))
    tell(make_collision(second, first, swapped(event)));
}

/// Whether to pass `event` on. A withheld contact has no end, or begins late if both are back in play.
bool Dispatcher::admit(CollisionEvent& event, bool both_active) {
  const std::pair<BodyId, BodyId> pair = std::minmax(event.src, event.dst);
  auto& withheld_pairs = roster_.backlog().withheld;
  if (event.phase == Phase::kBegin) {
    if (!both_active) withheld_pairs.insert(pair);
    return both_active;
  }
  if (event.phase == Phase::kStay && !both_active) return false;
  const auto withheld = withheld_pairs.find(pair);
  if (withheld == withheld_pairs.end()) return true;
  withheld_pairs.erase(withheld);
  if (event.phase == Phase::kEnd) return false;
  event.phase = Phase::kBegin;
  return true;
}

void Dispatcher::tell(const Collision& collision) {
  Entity& entity = *collision.src;
  if (collision.phase == Phase::kBegin)
    call_behaviors(entity, [&](Behavior& behavior) { behavior.on_collision_begin(collision); });
  if (collision.phase == Phase::kEnd) {
    call_behaviors(entity, [&](Behavior& behavior) { behavior.on_collision_end(collision); });
  } else {
    call_behaviors(entity, [&](Behavior& behavior) { behavior.on_collision(collision); });
  }
}

}  // namespace jostle::detail
