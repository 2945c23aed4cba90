#pragma once

#include <jostle/outbreak/simulation.hpp>

#include "viewer/painter.hpp"

#include <cstdint>
#include <span>

namespace jostle::cli {

enum class Cells : std::uint8_t { kNone, kGrid, kQuadtree };

struct Overlays {
  Cells cells = Cells::kNone;
  bool normals = false;
};

inline constexpr Color kCellColor{110, 150, 230};

/// Draws the overlays for the agents in view. Returns false, and draws none, if those are too many.
[[nodiscard]] bool draw_overlays(Painter& painter, const outbreak::Simulation& simulation,
                                 std::span<const outbreak::Agent> agents, const Overlays& overlays);

}  // namespace jostle::cli
