#pragma once

#include <jostle/scene/collision.hpp>
#include <jostle/scene/entity.hpp>
#include <jostle/world/event.hpp>

#include "scene/roster.hpp"

#include <exception>
#include <span>
#include <utility>
#include <vector>

namespace jostle::detail {

[[nodiscard]] Collision make_collision(Entity* src, Entity* dst, const CollisionEvent& event);

/// Calls the hooks. One that throws does not keep the others from being called, so begins and ends balance.
class Dispatcher {
 public:
  explicit Dispatcher(Roster& roster) : roster_(roster) {}

  void update(double dt);
  void deliver(std::span<const CollisionEvent> events);
  /// The first exception since the last call, if there was one.
  [[nodiscard]] std::exception_ptr take_failure() { return std::exchange(failure_, nullptr); }

 private:
  void deliver(CollisionEvent event);
  [[nodiscard]] bool admit(CollisionEvent& event, bool both_active);
  void tell(const Collision& collision);
  template <class Call>
  void call_behaviors(Entity& entity, const Call& call);

  Roster& roster_;
  std::exception_ptr failure_;
  // Kept between steps only for their memory.
  std::vector<Entity*> updated_;
  std::vector<const CollisionEvent*> ended_;
  std::vector<const CollisionEvent*> at_start_;
  std::vector<const CollisionEvent*> later_;
};

}  // namespace jostle::detail
