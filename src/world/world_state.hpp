#pragma once

#include "world/character/character_world.hpp"
#include "world/snapshot/world_data.hpp"
#include "world/step.hpp"

#include <atomic>
#include <memory>

namespace jostle::detail {

struct SharedSave;

/// Everything behind a `World`. Only `World`'s members and the step see it whole.
struct WorldState : WorldData {
  WorldState(WorldConfig settings, std::shared_ptr<Executor> threads)
      : WorldData(std::move(settings)), executor(std::move(threads)) {}

  [[nodiscard]] WorldView view() const { return {bodies, terrain, index, torus}; }
  [[nodiscard]] CharacterWorld character_world() const {
    return {view(), filter(), characters, config.up, running_filters};
  }

  std::shared_ptr<Executor> executor;
  Stages stages;
  std::shared_ptr<const SharedSave> last_save;  ///< Null before the first.
  mutable std::atomic<int> running_filters = 0;
  /// A step has failed halfway, so nothing else here can be trusted.
  bool has_failed = false;
};

[[noreturn]] void reject_failed_world();
[[noreturn]] void reject_write_from_filter();

}  // namespace jostle::detail

namespace jostle {

inline const detail::WorldState& World::state() const {
  if (state_->has_failed) detail::reject_failed_world();
  return *state_;
}

inline detail::WorldState& World::state() {
  if (state_->has_failed) detail::reject_failed_world();
  if (state_->running_filters > 0) detail::reject_write_from_filter();
  return *state_;
}

}  // namespace jostle
