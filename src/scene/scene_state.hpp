#pragma once

#include <jostle/scene/scene.hpp>

#include "scene/dispatcher.hpp"
#include "scene/roster.hpp"
#include "scene/scene_navigation.hpp"
#include "scene/step_clock.hpp"

#include <cstdint>
#include <utility>

namespace jostle::detail {

struct SceneState {
  SceneState(const SceneConfig& config, World world)
      : clock(config.time_step, config.max_steps_per_update),
        roster(std::move(world)),
        navigation(roster.world(), config.navigation) {}

  [[nodiscard]] static SceneState& of(const Scene& scene) { return *scene.state_; }

  /// Makes the running `update` return after this step, and forgets the steps that were still due.
  void interrupt() { clock.forget_due_steps(); }

  StepClock clock;
  Roster roster;
  Dispatcher dispatcher{roster};
  SceneNavigation navigation;
  std::uint64_t steps = 0;
  bool running = false;  ///< Whether a member that calls behaviours is.
  /// The saves made so far. The scene empties them as it ends, since no entity may outlive it.
  std::vector<std::weak_ptr<SavedScene>> saves;
};

}  // namespace jostle::detail
