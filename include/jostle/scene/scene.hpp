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
  NavigatorConfig navigation{};  ///< For `Scene::navigator`.
};

/// A scene as it was at a call of `Scene::save`, kept in memory. It is cheap to copy. It keeps that time's
/// entities and behaviours alive, until it or its scene is destroyed.
class SceneSave {
 public:
  /// False for a default one, which holds nothing.
  explicit operator bool() const noexcept { return saved_ != nullptr; }

 private:
  friend class Scene;
  std::shared_ptr<detail::SavedScene> saved_;
};

/// Entities and their world, run in fixed steps.
class Scene {
 public:
  /// Throws `Error` for a bad setting.
  explicit Scene(const SceneConfig& config = {});
  /// A scene with no entities yet, whose world is restored from `snapshot`. Of `config.world`, only the index
  /// and the threads count. Throws as `World::restore` does, too.
  Scene(const SceneConfig& config, std::span<const std::byte> snapshot);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  ~Scene();

  // Entities

  /// Adds a body to the world, and makes it an entity. Throws as `World::add` does.
  Entity& add(std::string name, const BodyDef& def = {});
  /// Makes an active entity of a body that is already in the world. Contacts that have begun go on, with no
  /// new begin. Throws `Error` if `id` is stale, is terrain, or has an entity.
  Entity& adopt(std::string name, BodyId id);
  /// The entity whose body is `id`. Null if there is none, or it has been removed.
  [[nodiscard]] Entity* find(BodyId id) const;
  /// The first of `entities()` with that name, or null. It looks at each in turn.
  [[nodiscard]] Entity* find(std::string_view name) const;
  /// Those not removed, in order of id. The list is a copy, so a loop over it may add and remove.
  [[nodiscard]] std::vector<Entity*> entities() const;
  /// The number of `entities()`.
  [[nodiscard]] std::size_t size() const;

  /// For rules, terrain, queries and bulk calls. Stepping, restoring, moving or assigning to this world
  /// throws `Error`. Removing an entity's body or setting its type is the same as that call on the entity.
  [[nodiscard]] World& world();
  [[nodiscard]] const World& world() const;

  /// The scene's navigator, which is made on first use and stays valid as long as the scene, rollbacks
  /// included. Each step steers it, so do not call its `steer`, and do not move from it.
  [[nodiscard]] Navigator& navigator();

  // Time

  /// Runs the steps that `elapsed` more time makes due, and returns `interpolation()`. Throws as `step` does,
  /// and `Error` for a time that is negative or not finite.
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
  /// The time that `update` has let go of because of `max_steps_per_update`.
  [[nodiscard]] double dropped_time() const;
  /// The last step's candidate tests and collisions.
  [[nodiscard]] StepStats stats() const;

  // Rollback. Both calls throw `Error` if made from one of this scene's hooks.

  /// The world, the navigator, the entities, their behaviours and `steps()`. Throws `Error` if a behaviour
  /// has members and does not say how to save them: see `Behavior::save_for_rollback`.
  [[nodiscard]] SceneSave save();
  /// Goes back, or forward, to a save of this scene. Its entities and behaviours are the same objects again,
  /// and all others are dropped. If a `roll_back_to` throws, the scene counts as failed until the next
  /// rollback.
  void rollback(const SceneSave& save);

 private:
  friend struct detail::SceneState;

  std::unique_ptr<detail::SceneState> state_;
};

}  // namespace jostle
