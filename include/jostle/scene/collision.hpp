#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/geometry/side.hpp>
#include <jostle/world/event.hpp>

#include <string_view>

namespace jostle {

class Entity;

/// A contact from the point of view of one entity. Its pointers are valid for as long as those entities
/// exist.
struct Collision {
  Entity* src = nullptr;  ///< The entity that this collision is reported to. Never null.
  /// The other entity. It is null for terrain, and for a body that was added straight to the world.
  Entity* dst = nullptr;
  Vec2 normal{};           ///< Unit vector from `src` to `dst`.
  double depth = 0;        ///< Their overlap before they were pushed apart.
  Side side = Side::kTop;  ///< The face of `src` that was hit.
  Phase phase = Phase::kBegin;
  Vec2 point{};  ///< Where they met.
  /// The full event, with the same `src`. It adds ids, tags, layers, the impulse and the tile.
  CollisionEvent event{};

  /// Whether `dst` is an entity of that name.
  [[nodiscard]] bool is_with(std::string_view name) const;
};

}  // namespace jostle
