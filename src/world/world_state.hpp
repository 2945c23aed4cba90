#pragma once

#include <jostle/world/world.hpp>

#include "spatial/torus.hpp"
#include "world/body_index.hpp"
#include "world/body_store.hpp"
#include "world/character/character.hpp"
#include "world/contact_history.hpp"
#include "world/event_log.hpp"
#include "world/followers.hpp"
#include "world/rule_table.hpp"
#include "world/step/step_data.hpp"
#include "world/terrain/terrain.hpp"

#include <atomic>
#include <map>
#include <memory>

namespace jostle::detail {

/// Everything behind a `World`. Its parts refer to each other, so it never moves.
struct WorldState {
  /// `settings` must have been checked.
  WorldState(WorldConfig settings, std::shared_ptr<Executor> threads)
      : config(std::move(settings)),
        executor(std::move(threads)),
        torus(config.bounds ? Torus(*config.bounds, config.edges_x == EdgeMode::kWrap,
                                    config.edges_y == EdgeMode::kWrap)
                            : Torus()),
        terrain(bodies, config, torus),
        index(bodies, config.index, torus) {}

  /// The rule between two bodies, with all that overrides their layers'.
  [[nodiscard]] Rule rule_between(const Traits& a, const Traits& b) const {
    Rule rule = rules.get(a.layer, b.layer);
    if (a.is(flag::kSelective | flag::kFollower) || b.is(flag::kSelective | flag::kFollower)) {
      if (bodies.ignore_each_other(a, b) || followers.are_tied(a, b)) return {false, false, false};
      rule.solid = rule.solid && !a.is(flag::kFollower) && !b.is(flag::kFollower);
    }
    return rule;
  }

  WorldConfig config;
  std::shared_ptr<Executor> executor;
  Torus torus;
  RuleTable rules;
  BodyStore bodies;
  Followers followers;
  std::map<std::uint32_t, Character> characters;  ///< By handle.
  Terrain terrain;
  BodyIndex index;
  ContactHistory history;
  EventLog log;
  StepStats stats;
  bool terrain_bounces = false;    ///< Whether any static geometry has ever had restitution.
  bool has_placed_bodies = false;  ///< Whether any body may have `flag::kPlaced`.
  mutable std::atomic<int> running_filters = 0;
  StepData step;
};

}  // namespace jostle::detail
