#include "world/snapshot/saved_world.hpp"

namespace jostle::detail {

SavedWorld::SavedWorld(const WorldData& world, const SharedSave& earlier)
    : config_(world.config),
      bodies_(world.bodies, *earlier.bodies),
      terrain_(std::make_shared<const SavedTerrain>(world.terrain, *earlier.terrain)),
      rules_(world.rules),
      followers_(world.followers),
      characters_(world.characters),
      pushes_(world.pushes),
      joints_(world.joints),
      contacts_(world.contacts),
      rigid_contacts_(world.rigid_contacts),
      islands_(world.islands),
      events_(world.log.current),
      stats_(world.stats),
      backlog_(world.backlog) {
  config_.executor = nullptr;  // A save must not keep threads alive.
}

WorldConfig SavedWorld::config(const WorldConfig& machine) const {
  WorldConfig config = config_;
  config.index = machine.index;
  config.threads = machine.threads;
  config.executor = machine.executor;
  return config;
}

void SavedWorld::fill(WorldData& world, WorldData& donor, FunctionRef<void()> index) const {
  SavedBodies::Patch details = bodies_.prepare_rollback(world.bodies, donor.bodies);
  SavedTerrain::Patch pieces = terrain_->prepare_rollback(donor.terrain, world.bodies.handle_count());
  world.rules = rules_;
  world.followers = followers_;
  world.characters = characters_;
  world.pushes = pushes_;
  world.joints = joints_;
  world.contacts = contacts_;
  world.rigid_contacts = rigid_contacts_;
  world.islands = islands_;
  world.log.current = events_;
  world.stats = stats_;
  world.backlog = backlog_;
  index();

  // Nothing can fail from here on.
  bodies_.finish_rollback(world.bodies, donor.bodies, std::move(details));
  terrain_->finish_rollback(world.terrain, donor.terrain, std::move(pieces));
}

}  // namespace jostle::detail
