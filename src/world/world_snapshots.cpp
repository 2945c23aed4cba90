#include <jostle/world/world.hpp>

#include "world/snapshot/snapshot.hpp"
#include "world/world_state.hpp"

namespace jostle {

using namespace detail;

std::vector<std::byte> World::snapshot() const { return write_snapshot(state()); }

void World::restore(std::span<const std::byte> snapshot) {
  check_free_to_be("restored");
  WorldState& old = *state_;
  SnapshotReader reader(snapshot);
  auto world = std::make_unique<WorldState>(reader.read_config(old.config), old.executor);
  reader.read_contents(*world);
  world->index.take_spare_memory(old.index);
  world->index.index_in_place(*world->executor);

  // Nothing can fail from here on. A game that rolls back does so often, so the old memory is kept.
  if (!old.has_failed) {
    world->index.keep_as_spare(old.index);
    std::swap(world->stages, old.stages);
    world->stages.events.forget_identities();
  }
  const Recycling recycling;
  state_ = std::move(world);
}

}  // namespace jostle
