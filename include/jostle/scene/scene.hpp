#pragma once

#include <jostle/scene/entity.hpp>
#include <jostle/world/body.hpp>
#include <jostle/world/config.hpp>
#include <jostle/world/world.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace jostle {

namespace detail {
struct SceneState;
}

struct SceneConfig {
  WorldConfig world;
  double step = 1.0 / 60;  ///< The duration of each step.
  int max_steps = 8;       ///< The most steps that one `update` runs to catch up.
};

/// Entities and their world, run in fixed steps.
class Scene {
 public:
  /// Throws `Error` for a bad setting.
  explicit Scene(const SceneConfig& config = {});
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  ~Scene();

  // Entities

  Entity& add(std::string name, const BodyDef& def = {});
  /// The entity whose body is `id`. Null if there is none, or it has been removed.
  [[nodiscard]] Entity* find(BodyId id) const;
  /// The first of `entities()` with that name, or null. It looks at each in turn.
  [[nodiscard]] Entity* find(std::string_view name) const;
  /// Those not removed, in order of id. The list is a copy, so a loop over it may add and remove.
  [[nodiscard]] std::vector<Entity*> entities() const;
  [[nodiscard]] std::size_t size() const;

  /// For rules, terrain, queries and bulk calls. Leave it to the scene to step the world, and to the entities
  /// to remove their bodies and set their types.
  [[nodiscard]] World& world();
  [[nodiscard]] const World& world() const;

  // Time

  /// Runs the steps that `elapsed` more time makes due, and returns `interpolation()`.
  double update(double elapsed);
  /// Runs one step: `on_update`, the world's step, then the collision hooks.
  ///
  /// If hooks throw, the step is completed all the same, and the first exception is then rethrown. Both
  /// `step` and `update` throw `Error` if called from one of this scene's hooks.
  void step();
  /// Makes the running `update` return after this step, and forgets the steps that were still due.
  void interrupt();
  /// Whether `update` or `step` is running.
  [[nodiscard]] bool running() const;

  /// How far time has gone past the last step, as a fraction of a step, from 0 up to 1.
  [[nodiscard]] double interpolation() const;
  [[nodiscard]] double step_duration() const;
  /// How many times the world has been stepped.
  [[nodiscard]] std::uint64_t steps() const;
  /// The time that `update` has let go of because of `max_steps`.
  [[nodiscard]] double dropped_time() const;
  /// The last step's candidate tests and collisions.
  [[nodiscard]] StepStats stats() const;

 private:
  friend class Entity;

  std::unique_ptr<detail::SceneState> state_;
};

}  // namespace jostle
