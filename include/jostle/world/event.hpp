#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/geometry/side.hpp>
#include <jostle/world/body.hpp>
#include <jostle/world/terrain.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace jostle {

/// A reporting pair gets `kBegin`, then `kStay` each step, then exactly one `kEnd`.
enum class Phase : std::uint8_t { kBegin, kStay, kEnd };

/// "begin", "stay" or "end".
[[nodiscard]] constexpr std::string_view to_string(Phase phase) {
  if (phase == Phase::kBegin) return "begin";
  return phase == Phase::kStay ? "stay" : "end";
}

/// One pair's contact in one step. Terrain and static bodies are `dst`; a bullet is `src`. An end event
/// repeats the last contact's ids, tags, layers, normal, side, point and cell, and its other figures are 0.
struct CollisionEvent {
  BodyId src{};
  BodyId dst{};
  std::uint64_t src_tag = 0;
  std::uint64_t dst_tag = 0;
  Vec2 normal{};               ///< Unit vector from `src` to `dst`.
  Vec2 point{};                ///< Where they met.
  double depth = 0;            ///< The overlap found before the response; 0 if they met during the step.
  double time = 0;             ///< When they met, as a fraction of the step; 0 if they began it in contact.
  double approach_speed = 0;   ///< How fast the gap was closing before the response; 0 if it was opening.
  double impulse = 0;          ///< What the contact gave along the normal in this step.
  std::optional<Cell> cell{};  ///< The tile, if the terrain is a tile grid.
  int src_layer = 0;
  int dst_layer = 0;
  Side side = Side::kTop;  ///< The face of `src` that was hit.
  Phase phase = Phase::kBegin;
  bool src_crushed = false;  ///< `dst` pushes `src`, which has nowhere to go.
  bool dst_crushed = false;  ///< `src` pushes `dst`, which has nowhere to go.
  int src_part = 0;  ///< Of a `Compound`: the part that met first or, once they are in contact, the deepest.
  int dst_part = 0;
};

/// The same event as `dst` sees it.
[[nodiscard]] CollisionEvent swapped(const CollisionEvent& event);

}  // namespace jostle
