#include <jostle/world/world.hpp>

#include "core/check.hpp"
#include "world/snapshot/saved_world.hpp"
#include "world/snapshot/snapshot.hpp"
#include "world/world_state.hpp"

namespace jostle {

using namespace detail;

namespace {

/// A world that rolls back does so often, so the new state takes over the old one's memory where it can.
void index_bodies(WorldState& world, WorldState& old) {
  world.index.take_spare_memory(old.index);
  world.index.index_in_place(*world.executor);
}

/// It cannot fail.
void replace(std::unique_ptr<WorldState>& old, std::unique_ptr<WorldState> world) {
  if (!old->has_failed) {
    world->index.keep_as_spare(old->index);
    std::swap(world->stages, old->stages);
    world->stages.events.forget_identities();
  }
  const Recycling recycling;
  old = std::move(world);
}

}  // namespace

std::vector<std::byte> World::snapshot() const { return write_snapshot(state()); }

void World::restore(std::span<const std::byte> snapshot) {
  check_free_to_be("restored");
  SnapshotReader reader(snapshot);
  auto world = std::make_unique<WorldState>(reader.read_config(state_->config), state_->executor);
  reader.read_contents(*world);
  index_bodies(*world, *state_);
  replace(state_, std::move(world));
}

WorldSave World::save() {
  WorldState& world = state();
  WorldSave save;
  save.saved_ = std::make_shared<const SavedWorld>(world, world.last_save ? *world.last_save : SharedSave{});
  world.last_save = std::make_shared<const SharedSave>(save.saved_->shared());
  return save;
}

void World::rollback(const WorldSave& save) {
  check_free_to_be("rolled back");
  if (!save) reject("save", "empty", "come from World::save");
  auto world = std::make_unique<WorldState>(save.saved_->config(state_->config), state_->executor);
  world->last_save = std::make_shared<const SharedSave>(save.saved_->shared());
  // No step writes to the terrain, and one that turns a body gives its details a new revision. So even a
  // failed world can give them.
  save.saved_->fill(*world, *state_, [&] { index_bodies(*world, *state_); });
  replace(state_, std::move(world));
}

}  // namespace jostle
