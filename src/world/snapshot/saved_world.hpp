#pragma once

#include "world/bodies/saved_bodies.hpp"
#include "world/snapshot/world_data.hpp"
#include "world/terrain/saved_terrain.hpp"

#include <memory>

namespace jostle::detail {

/// What a world keeps of its last save or rollback, for the next save to share.
struct SharedSave {
  std::shared_ptr<const SharedBodies> bodies = std::make_shared<const SharedBodies>();
  std::shared_ptr<const SavedTerrain> terrain = std::make_shared<const SavedTerrain>();
};

/// A world as it was, in memory. It holds what a snapshot does, and never changes.
class SavedWorld {
 public:
  SavedWorld(const WorldData& world, const SharedSave& earlier);

  [[nodiscard]] SharedSave shared() const { return {bodies_.shared(), terrain_}; }
  /// The saved settings. The index and the threads stay those of `machine`.
  [[nodiscard]] WorldConfig config(const WorldConfig& machine) const;

  /// Fills a new world that has those settings, and calls `index` once its moving bodies are there. It then
  /// takes what is unchanged from `donor`, which must not be used again. If it throws, `donor` is as it was.
  void fill(WorldData& world, WorldData& donor, FunctionRef<void()> index) const;

 private:
  WorldConfig config_;
  SavedBodies bodies_;
  std::shared_ptr<const SavedTerrain> terrain_;
  RuleTable rules_;
  Followers followers_;
  Characters characters_;
  Pushes pushes_;
  JointStore joints_;
  ContactCache contacts_;
  RigidContactCache rigid_contacts_;
  Islands islands_;
  EventRecords events_;
  StepStats stats_;
  SceneBacklog backlog_;
};

}  // namespace jostle::detail
