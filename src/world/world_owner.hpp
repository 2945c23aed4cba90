#pragma once

#include <jostle/world/world.hpp>

#include "world/snapshot/scene_backlog.hpp"

#include <optional>
#include <utility>

namespace jostle::detail {

/// Holds a world that others may use, but may not step, restore or move. It has the first say on removals and
/// changes of type.
class WorldOwner {
 public:
  WorldOwner(const WorldOwner&) = delete;
  WorldOwner& operator=(const WorldOwner&) = delete;

  /// Makes room, so that this many calls of `take_over_removal` cannot fail.
  virtual void reserve_removals(std::size_t count) = 0;
  /// What `World::remove` is to return, or nothing to leave the body to the world.
  virtual std::optional<bool> take_over_removal(BodyId id) = 0;
  /// False to leave the body to the world.
  virtual bool take_over_set_type(BodyId id, PhysicsType type) = 0;

  [[nodiscard]] World& world() { return world_; }

  // The world's own calls, for the owner.

  /// `dt` must have been checked.
  void step_world(double dt);
  void rollback_world(const WorldSave& save) {
    const StandAside aside(world_);
    world_.rollback(save);
  }
  /// The reference lasts until the next rollback.
  [[nodiscard]] SceneBacklog& backlog();
  void set_body_type(BodyId id, PhysicsType type) {
    const StandAside aside(world_);
    world_.set_type(id, type);
  }
  /// Makes room, so that this many bodies can be made `kNone` without failing.
  void reserve_deactivations(std::size_t count);
  /// No id's index is as high as this.
  [[nodiscard]] std::size_t index_limit() const;
  /// Marks the world as one whose step has failed halfway.
  void mark_failed();

 protected:
  explicit WorldOwner(World world) : world_(std::move(world)) { world_.owner_ = this; }
  ~WorldOwner() = default;

 private:
  /// While it lives, the world has no owner.
  class StandAside {
   public:
    explicit StandAside(World& world) : world_(world), owner_(std::exchange(world.owner_, nullptr)) {}
    StandAside(const StandAside&) = delete;
    StandAside& operator=(const StandAside&) = delete;
    ~StandAside() { world_.owner_ = owner_; }

   private:
    World& world_;
    WorldOwner* owner_;
  };

  World world_;
};

}  // namespace jostle::detail
