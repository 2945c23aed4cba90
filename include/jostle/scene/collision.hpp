#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/geometry/side.hpp>
#include <jostle/world/event.hpp>

#include <string_view>

namespace jostle {

class Entity;

/// A contact as one entity sees it. Its pointers last as long as their entities do.
struct Collision {
  Entity* src = nullptr;   ///< The entity that is being told. Never null.
  Entity* dst = nullptr;   ///< Null for terrain, and for a body that was added straight to the world.
  Vec2 normal{};           ///< Unit vector from `src` to `dst`.
  double depth = 0;        ///< The overlap found before the response.
  Side side = Side::kTop;  ///< The face of `src` that was hit.
  Phase phase = Phase::kBegin;
  Vec2 point{};            ///< Where they met.
  CollisionEvent event{};  ///< The rest, also as `src` sees it: ids, tags, layers, impulse, tile.

  /// Whether `dst` is an entity of that name.
  [[nodiscard]] bool is_with(std::string_view name) const;
};

}  // namespace jostle
