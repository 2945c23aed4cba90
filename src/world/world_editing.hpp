#pragma once

#include "world/world_state.hpp"

#include <span>

// The writes that touch several parts of a world, on input that has been checked. If memory runs out, the
// world is as it was. So each write first makes all the room that it needs, or else can be undone without
// allocating.

namespace jostle::detail {

/// Wakes what a write to a body or to terrain may move. Make one before the write: it notes where the body
/// is, and acts when it goes out of scope, unless an exception has undone the write. It allocates nothing.
class Disturbance {
 public:
  Disturbance(WorldState& world, std::uint32_t handle);
  Disturbance(const Disturbance&) = delete;
  Disturbance& operator=(const Disturbance&) = delete;
  ~Disturbance();

 private:
  WorldState& world_;
  std::uint32_t handle_;
  std::uint32_t key_ = kNothing;  // Of its island, if it sleeps.
  Aabb box_;
  int exceptions_ = 0;
};

/// For a write that changes only how a body itself moves.
inline void stir(WorldState& world, std::uint32_t handle) {
  if (world.config.sleep && handle != kNothing) stir(handle, world.bodies, world.islands);
}

/// Adds a body for each of `ids`, from `def_at(i)`.
void add_bodies(WorldState& world, FunctionRef<const BodyDef&(std::size_t)> def_at, std::span<BodyId> ids);

/// Adds the entry in the body store that gives terrain its id and properties. `add_pieces(handle)` then adds
/// the terrain itself.
BodyId add_terrain(WorldState& world, const BodyDef& owner, FunctionRef<void(std::uint32_t)> add_pieces);

/// Makes room, so that this many calls of `remove_body` cannot fail.
void reserve_removals(WorldState& world, std::size_t count);
/// Removes a body or terrain.
void remove_body(WorldState& world, std::uint32_t handle);

/// Teleports a body and its followers. A follower keeps its new offset. Call `Placement::reserve` first.
void move_body(WorldState& world, std::uint32_t handle, Vec2 position);
/// Does all that can fail in giving a body a new shape or angle, and in placing it.
[[nodiscard]] Geometry prepare_geometry(WorldState& world, std::uint32_t handle, Shape shape, double angle);
void change_type(WorldState& world, std::uint32_t handle, PhysicsType type);

/// Whether a body is an awake shape, and turning it cannot lift anything that stands on it.
[[nodiscard]] bool turns_alone(const WorldState& world, std::uint32_t handle);

}  // namespace jostle::detail
