#include "world/world_owner.hpp"

#include "world/world_state.hpp"

namespace jostle::detail {

void WorldOwner::step_world(double dt) { detail::step_world(world_.state(), dt); }

SceneBacklog& WorldOwner::backlog() { return world_.state_->backlog; }

void WorldOwner::reserve_deactivations(std::size_t count) { world_.state().bodies.fixed.reserve_more(count); }

std::size_t WorldOwner::index_limit() const { return world_.state().bodies.handle_count(); }

void WorldOwner::mark_failed() { world_.state_->has_failed = true; }

}  // namespace jostle::detail
