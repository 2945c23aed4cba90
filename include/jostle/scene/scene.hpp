#pragma once

#include <jostle/scene/entity.hpp>
#include <jostle/steering/navigator.hpp>
#include <jostle/world/body.hpp>
#include <jostle/world/config.hpp>
#include <jostle/world/world.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jostle {

namespace detail {
struct SavedScene;
struct SceneState;
}  // namespace detail

/// A scene's settings.
struct SceneConfig {
  WorldConfig world{};
  double time_step = 1.0 / 60;   ///< The duration of each step.
  int max_steps_per_update = 8;  ///< The most steps that one `update` runs to catch up. At least 1.
  NavigatorConfig navigation{};  ///< The settings of `Scene::navigator`.
};

/// A scene's state in memory, made by `Scene::save`. It is cheap to copy. It keeps the saved entities and
/// behaviours alive until either it or its scene is destroyed.
class SceneSave {
 public:
  /// False for a default-constructed save, which is empty.
  explicit operator bool() const noexcept { return saved_ != nullptr; }

 private:
  friend class Scene;
  std::shared_ptr<detail::SavedScene> saved_;
};

/// A world with entities and callbacks, run in fixed time steps. Add entities, and call `update` once a
/// frame.
class Scene {
 public:
  /// Throws `Error` for a bad setting.
  explicit Scene(const SceneConfig& config = {});
  /// Makes a scene whose world is restored from `snapshot`. It has no entities until you `adopt` its bodies.
  /// Only the index and the threads are taken from `config.world`. It also throws for bytes that
  /// `World::restore` would refuse.
  Scene(const SceneConfig& config, std::span<const std::byte> snapshot);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  ~Scene();

  // Entities

  /// Adds a body to the world, and makes it an entity. Throws as `World::add` does.
  Entity& add(std::string name, const BodyDef& def = {});
  /// Makes an active entity of a body that is already in the world. Its existing contacts continue, with no
  /// new begin event. Throws `Error` if `id` is stale, is terrain, or already has an entity.
  Entity& adopt(std::string name, BodyId id);
  /// The entity whose body is `id`. Null if there is none, or it has been removed.
  [[nodiscard]] Entity* find(BodyId id) const;
  /// The first of `entities()` with that name, or null. It is a linear search.
  [[nodiscard]] Entity* find(std::string_view name) const;
  /// The entities that have not been removed, in order of id. The list is a copy, so you can add and remove
  /// entities while you loop over it.
  [[nodiscard]] std::vector<Entity*> entities() const;
  /// The number of `entities()`.
  [[nodiscard]] std::size_t size() const;

  /// The scene's world, for rules, terrain, queries and bulk calls.
  ///
  /// Stepping, restoring, moving or assigning to this world throws `Error`. Calling its `remove` or
  /// `set_type` on an entity's body is the same as calling the entity's own.
  [[nodiscard]] World& world();
  [[nodiscard]] const World& world() const;

  /// The scene's navigator, which is made on first use. The scene steers it in each step, so do not call its
  /// `steer`. The reference is valid for as long as the scene, even across rollbacks. Do not move from it.
  [[nodiscard]] Navigator& navigator();

  // Time

  /// Call this once a frame, with the time since the last frame. It runs the fixed steps that are due, and
  /// returns `interpolation()`. Throws as `step` does, and throws `Error` if `elapsed` is negative or not
  /// finite.
  double update(double elapsed);
  /// Runs one step: `on_update`, the navigator, the world's step, then the collision hooks. Throws as
  /// `World::step` does.
  ///
  /// If hooks throw, the step is completed all the same, and the first exception is then rethrown. Both
  /// `step` and `update` throw `Error` if called from one of this scene's hooks.
  void step();

  /// How far time has gone past the last step, as a fraction of a step, from 0 up to 1.
  [[nodiscard]] double interpolation() const;
  /// The duration of each step.
  [[nodiscard]] double time_step() const;
  /// How many times this scene has stepped its world.
  [[nodiscard]] std::uint64_t steps() const;
  /// The total time that `update` has skipped because of `max_steps_per_update`.
  [[nodiscard]] double dropped_time() const;
  /// The last step's candidate tests and collisions.
  [[nodiscard]] StepStats stats() const;

  // Rollback. Both calls throw `Error` if made from one of this scene's hooks.

  /// Saves the world, the navigator, the entities, their behaviours and `steps()`. Throws `Error` if a
  /// behaviour has members and does not say how to save them: see `Behavior::save_for_rollback`.
  [[nodiscard]] SceneSave save();
  /// Goes back or forward to a save of this scene. The saved entities and behaviours return as the same
  /// objects, and all others are dropped.
  ///
  /// If a behaviour's `roll_back_to` throws, that exception is passed on. The scene and its world then throw
  /// `Error`, as they do after a failed step, until a later rollback succeeds.
  void rollback(const SceneSave& save);

 private:
  friend struct detail::SceneState;

  std::unique_ptr<detail::SceneState> state_;
};

}  // namespace jostle
