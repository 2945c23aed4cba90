#pragma once

#include <jostle/scene/entity.hpp>
#include <jostle/world/world.hpp>

#include "scene/saved_scene.hpp"
#include "world/world_owner.hpp"

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace jostle::detail {

/// Owns a scene's world and its entities, each at the index of its body's id. A removed entity keeps its
/// body, as `kNone`, until its end events are out. So it can still be read, and no newcomer takes its place.
class Roster final : public WorldOwner {
 public:
  /// If the world is from a scene's snapshot, this takes over that scene's backlog.
  explicit Roster(World world);

  void reserve_removals(std::size_t count) override;
  std::optional<bool> take_over_removal(BodyId id) override;
  bool take_over_set_type(BodyId id, PhysicsType type) override;

  /// Makes an entity of the body that `get_body` returns, which must have none. That is called after all that
  /// can fail here, so that a body is never added in vain.
  Entity& add(Scene& scene, std::string name, FunctionRef<BodyId()> get_body);
  /// Removed entities too, until they are destroyed.
  [[nodiscard]] Entity* find(BodyId id) const;
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Visits those not removed, until `visit` returns false.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const std::shared_ptr<Entity>& entity : entities_) {
      if (entity && !entity->is_removed() && !visit(*entity)) return;
    }
  }

  void add_hooks(BodyId id, Hooks hooks);
  [[nodiscard]] bool hears_collisions(BodyId id) const {
    return id.index < hooks_.size() && hooks_[id.index].collision;
  }
  void list_updated(std::vector<Entity*>& list) const;

  void note_removal(Entity& entity);
  /// If memory runs out, `behavior` is not moved from.
  void discard(Attached&& behavior) { discarded_.push_back(std::move(behavior)); }
  /// Call this just before the world's step, which will end the contacts of all those removed so far.
  void see_off_removed();
  /// Call this once that step's events have been delivered.
  void destroy_departed();
  /// Call this before the scene is destroyed, so that a behaviour's destructor finds it whole.
  void destroy_behaviors();

  /// Throws `Error` if a behaviour cannot be saved.
  [[nodiscard]] SavedRoster save() const;
  /// Call this once the world has been rolled back. It allocates nothing, and leaves in `saved` what has
  /// gone, so that no destructor runs before the scene is whole.
  void exchange_with(SavedRoster& saved);

 private:
  [[nodiscard]] bool is_orphan(BodyId id) const;
  /// Keeps a body that was to go.
  void reprieve(BodyId id);

  std::vector<std::shared_ptr<Entity>> entities_;
  std::vector<Hooks> hooks_;  ///< Apart from the entities, so that a step can pass most of them by.
  std::size_t size_ = 0;
  /// In order, the bodies of the entities that had just been removed when a snapshot was taken. They go after
  /// the next step, as they did in the scene that was saved.
  std::vector<BodyId> orphans_;
  std::vector<Attached> discarded_;
};

}  // namespace jostle::detail
