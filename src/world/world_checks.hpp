#pragma once

#include <jostle/world/world.hpp>

#include "core/check.hpp"
#include "world/world_state.hpp"

#include <cstdint>

// Checks of a world's arguments. Each throws an `Error` that names the argument and its value.

namespace jostle::detail {

void check_config(const WorldConfig& config);
void check_layer(Name name, int layer);
void check_material(Material material);
void check_mass(double mass);
void check_priority(int priority);
void check_type(PhysicsType type);
void check_side(Name name, Side side);
/// That a moving body of this radius fits a wrapping world. Each search would go round it many times.
void check_reach(const WorldState& world, double radius);
/// The same for a body of any type.
void check_fit(const WorldState& world, PhysicsType type, const Shape& shape);
/// All but `ignore` and the fit.
void check_def_values(const BodyDef& def);
void check_def(const WorldState& world, const BodyDef& def);
/// That the world can take `more` bodies.
void check_room(const WorldState& world, std::size_t more);

[[noreturn]] void reject_id(Name name, BodyId id, const char* requirement);

/// The handle of a body or of terrain.
[[nodiscard]] inline std::uint32_t checked_handle(const WorldState& world, BodyId id, Name name = "id") {
  if (!world.bodies.contains(id))
    reject_id(name, id, "name something in this world; it is stale or was never added");
  return id.index;
}

/// The handle of a body.
[[nodiscard]] inline std::uint32_t checked_body(const WorldState& world, BodyId id, Name name = "id") {
  const std::uint32_t handle = checked_handle(world, id, name);
  if (!world.bodies.is_moving(handle) && world.bodies.traits(handle).is(flag::kTerrain)) {
    reject_id(name, id, "name a body, not terrain");
  }
  return handle;
}

}  // namespace jostle::detail
