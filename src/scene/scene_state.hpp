#pragma once

#include <jostle/scene/scene.hpp>

#include "scene/dispatcher.hpp"
#include "scene/roster.hpp"
#include "scene/step_clock.hpp"

#include <cstdint>

namespace jostle::detail {

struct SceneState {
  explicit SceneState(const SceneConfig& config)
      : clock(config.step, config.max_steps), world(config.world) {}

  StepClock clock;
  World world;
  Roster roster{world};
  Dispatcher dispatcher{roster};
  std::uint64_t steps = 0;
  bool running = false;
};

}  // namespace jostle::detail
