#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/executor.hpp>
#include <jostle/core/vec2.hpp>
#include <jostle/spatial/find_pairs.hpp>

#include <cstdint>
#include <memory>
#include <optional>

namespace jostle {

/// What a world's bounds do.
enum class Edge : std::uint8_t {
  kSolid,  ///< They are walls.
  kOpen,   ///< Bodies pass out.
  kWrap,   ///< Opposite edges are joined: bodies pass, collide and are found across them.
};

struct WorldConfig {
  Vec2 gravity;
  Vec2 up{0, -1};                      ///< Where `Side::kTop` faces.
  std::optional<Aabb> bounds;          ///< Without bounds the world is endless.
  Index index = Index::kGrid;          ///< Changes the speed, never the result.
  int threads = 0;                     ///< 0: one for each core. Changes the speed, never the result.
  Edge edges_x = Edge::kSolid;         ///< The bounds at `min.x` and `max.x`.
  Edge edges_y = Edge::kSolid;         ///< The bounds at `min.y` and `max.y`.
  std::shared_ptr<Executor> executor;  ///< Your own job system, used instead of `threads`.
};

}  // namespace jostle
