#include "world/addition_mark.hpp"

#include "world/world_state.hpp"

namespace jostle::detail {

AdditionMark::AdditionMark(World& world)
    : world_(world.state()),
      known_handles_(world_.bodies.handle_count()),
      terrain_changes_(world_.terrain.changes().begin(), world_.terrain.changes().end()) {}

void AdditionMark::undo(std::span<const BodyId> added) const noexcept {
  for (std::size_t i = added.size(); i-- > 0;) {
    world_.placement().unplace(added[i].index);
    world_.bodies.undo_add(added[i].index, known_handles_);
  }
  world_.terrain.forget_changes();
  for (const Aabb& box : terrain_changes_) world_.terrain.note_change(box);
}

}  // namespace jostle::detail
