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

/// What a world's bounds do.
enum class EdgeMode : std::uint8_t {
  kSolid,  ///< They are walls.
  kOpen,   ///< Bodies pass out.
  kWrap,   ///< Opposite edges are joined: bodies pass, collide and are found across them.
};

/// "solid", "open" or "wrap".
[[nodiscard]] constexpr std::string_view to_string(EdgeMode mode) {
  if (mode == EdgeMode::kSolid) return "solid";
  return mode == EdgeMode::kOpen ? "open" : "wrap";
}

/// A world's settings. Only the gravity can be changed later.
struct WorldConfig {
  Vec2 gravity{};                        ///< The acceleration of dynamic bodies.
  Vec2 up{0, -1};                        ///< Where `Side::kTop` faces.
  std::optional<Aabb> bounds{};          ///< Without bounds the world is endless.
  EdgeMode edges_x = EdgeMode::kSolid;   ///< The bounds at `min.x` and `max.x`.
  EdgeMode edges_y = EdgeMode::kSolid;   ///< The bounds at `min.y` and `max.y`.
  Index index = Index::kGrid;            ///< Changes the speed, never the result.
  int threads = 0;                       ///< 0: one for each core. Changes the speed, never the result.
  std::shared_ptr<Executor> executor{};  ///< Your own job system, used instead of `threads`.
  bool sleep = false;  ///< Lets bodies that have come to rest sleep, so that steps spend no time on them.
};

}  // namespace jostle
