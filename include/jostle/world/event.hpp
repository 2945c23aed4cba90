#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/geometry/side.hpp>
#include <jostle/world/body.hpp>
#include <jostle/world/terrain.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace jostle {

/// The stage of a contact. A pair whose rule has `report` gets one `kBegin`, a `kStay` in each later step,
/// and then exactly one `kEnd`.
enum class Phase : std::uint8_t { kBegin, kStay, kEnd };

/// "begin", "stay" or "end".
[[nodiscard]] constexpr std::string_view to_string(Phase phase) {
  if (phase == Phase::kBegin) return "begin";
  return phase == Phase::kStay ? "stay" : "end";
}

/// A contact between two bodies, `src` and `dst`, in one step. Terrain and static bodies are `dst`, and a
/// bullet is `src`.
///
/// An end event repeats the ids, tags, layers, normal, side, point and cell of the last contact. Its other
/// figures are 0.
struct CollisionEvent {
  BodyId src{};
  BodyId dst{};
  std::uint64_t src_tag = 0;
  std::uint64_t dst_tag = 0;
  Vec2 normal{};               ///< Unit vector from `src` to `dst`.
  Vec2 point{};                ///< Where they met.
  double depth = 0;            ///< Their overlap before they were pushed apart; 0 if they met in mid-step.
  double time = 0;             ///< When they met, as a fraction of the step; 0 if they already touched.
  double approach_speed = 0;   ///< How fast they were approaching before the impact; 0 if they were parting.
  double impulse = 0;          ///< The impulse along the normal in this step.
  std::optional<Cell> cell{};  ///< The tile, if the terrain is a tile grid.
  int src_layer = 0;
  int dst_layer = 0;
  Side side = Side::kTop;  ///< The face of `src` that was hit.
  Phase phase = Phase::kBegin;
  bool src_crushed = false;  ///< Whether `dst` is pushing `src`, which has nowhere to go.
  bool dst_crushed = false;  ///< Whether `src` is pushing `dst`, which has nowhere to go.
  /// If `src` is a `Compound`, the part that touched first. In later steps it is the deepest part.
  int src_part = 0;
  int dst_part = 0;  ///< The same for `dst`.
};

/// The same event from the point of view of `dst`, which becomes its `src`.
[[nodiscard]] CollisionEvent swapped(const CollisionEvent& event);

}  // namespace jostle
