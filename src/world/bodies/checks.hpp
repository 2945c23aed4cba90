#pragma once

#include <jostle/world/body.hpp>
#include <jostle/world/config.hpp>

#include "core/check.hpp"
#include "spatial/torus.hpp"
#include "world/bodies/body_store.hpp"

#include <cstdint>

// Checks of a world's arguments. Each throws an `Error` that names the argument and its value.

namespace jostle::detail {

void check_config(const WorldConfig& config);
void check_layer(Name name, int layer);
void check_material(const Material& material);
void check_mass(double mass);
void check_inertia(double inertia);
void check_priority(int priority);
void check_type(PhysicsType type);
void check_side(Name name, Side side);
/// Checks that a moving body of this radius fits a wrapping world. With a larger one, each search would go
/// round the world many times.
void check_reach(const Torus& torus, double radius);
/// The same for a body of any type.
void check_fit(const Torus& torus, PhysicsType type, const Shape& shape);
/// Checks all of `def` but `ignore` and the fit.
void check_def_values(const BodyDef& def);
void check_def(const BodyStore& bodies, const Torus& torus, const BodyDef& def);
/// Checks that the world can take `more` bodies.
void check_room(const BodyStore& bodies, std::size_t more);

[[noreturn]] void reject_id(Name name, BodyId id, const char* requirement);

/// The handle of a body or of terrain.
[[nodiscard]] inline std::uint32_t checked_handle(const BodyStore& bodies, BodyId id, Name name = "id") {
  if (!bodies.contains(id))
    reject_id(name, id, "name something in this world; it is stale or was never added");
  return id.index;
}

/// The handle of a body.
[[nodiscard]] inline std::uint32_t checked_body(const BodyStore& bodies, BodyId id, Name name = "id") {
  const std::uint32_t handle = checked_handle(bodies, id, name);
  if (!bodies.is_moving(handle) && bodies.traits(handle).is(flag::kTerrain)) {
    reject_id(name, id, "name a body, not terrain");
  }
  return handle;
}

inline void check_vectors(const char* name, std::span<const Vec2> vectors) {
  for (std::size_t i = 0; i < vectors.size(); ++i) check_vector({name, i}, vectors[i]);
}

/// Checks the ids of a bulk call, and that its other list is as long.
inline void check_ids(const BodyStore& bodies, std::span<const BodyId> ids, Name other,
                      std::size_t other_length) {
  check_same_length(other, other_length, "ids", ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) static_cast<void>(checked_body(bodies, ids[i], {"ids", i}));
}

}  // namespace jostle::detail
