#pragma once

#include <jostle/world/world.hpp>

#include "world/bodies/collision_filter.hpp"
#include "world/bodies/pushes.hpp"
#include "world/broad_phase/placement.hpp"
#include "world/character/character.hpp"
#include "world/events/event_log.hpp"
#include "world/joints/joint_store.hpp"
#include "world/narrow_phase/contact_cache.hpp"
#include "world/narrow_phase/rigid_contact.hpp"
#include "world/sleep/islands.hpp"
#include "world/snapshot/scene_backlog.hpp"

namespace jostle::detail {

/// All that lasts from one step to the next, which is what a snapshot or a `SavedWorld` restores. Its parts
/// refer to each other, so it never moves.
struct WorldData {
  /// `settings` must have been checked.
  explicit WorldData(WorldConfig settings)
      : config(std::move(settings)),
        torus(config.bounds ? Torus(*config.bounds, config.edges_x == EdgeMode::kWrap,
                                    config.edges_y == EdgeMode::kWrap)
                            : Torus()),
        terrain(bodies, config, torus),
        index(bodies, config.index, torus) {}

  [[nodiscard]] CollisionFilter filter() const { return {rules, bodies, followers}; }
  [[nodiscard]] Placement placement() { return {bodies, followers, terrain, index, torus}; }

  WorldConfig config;
  Torus torus;
  RuleTable rules;
  BodyStore bodies;
  Followers followers;
  Characters characters;
  Pushes pushes;
  Terrain terrain;
  BodyIndex index;
  JointStore joints;
  ContactCache contacts;
  RigidContactCache rigid_contacts;
  Islands islands;
  EventLog log;
  StepStats stats;
  SceneBacklog backlog;
};

}  // namespace jostle::detail
