#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/executor.hpp>
#include <jostle/core/vec2.hpp>
#include <jostle/spatial/find_pairs.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

namespace jostle {

/// What happens at the edges of a world's bounds.
enum class EdgeMode : std::uint8_t {
  kSolid,  ///< The edges are walls.
  kOpen,   ///< Bodies can leave the bounds.
  kWrap,   ///< Opposite edges are joined. Movement, collisions and queries all reach across them.
};

/// "solid", "open" or "wrap".
[[nodiscard]] constexpr std::string_view to_string(EdgeMode mode) {
  if (mode == EdgeMode::kSolid) return "solid";
  return mode == EdgeMode::kOpen ? "open" : "wrap";
}

/// A world's settings. Only the gravity can be changed later.
struct WorldConfig {
  Vec2 gravity{};                        ///< The acceleration of dynamic bodies.
  Vec2 up{0, -1};                        ///< The direction that `Side::kTop` faces.
  std::optional<Aabb> bounds{};          ///< Without bounds the world is endless.
  EdgeMode edges_x = EdgeMode::kSolid;   ///< What happens at `min.x` and `max.x` of the bounds.
  EdgeMode edges_y = EdgeMode::kSolid;   ///< What happens at `min.y` and `max.y` of the bounds.
  Index index = Index::kGrid;            ///< The spatial index. It changes only the speed.
  int threads = 0;                       ///< 0 means one for each core. It changes only the speed.
  std::shared_ptr<Executor> executor{};  ///< Your own job system, used instead of `threads`.
  bool sleep = false;  ///< Lets bodies that have come to rest sleep, so that steps spend no time on them.
};

}  // namespace jostle
