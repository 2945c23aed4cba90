#pragma once

#include "world/bodies/swept_bodies.hpp"
#include "world/narrow_phase/touching_pair.hpp"

namespace jostle::detail {

/// Whether some terrain may report a body on this layer without stopping it.
[[nodiscard]] inline bool may_sense_terrain(const RuleTable& rules, const Terrain& terrain, int layer,
                                            bool is_kinematic) {
  const LayerBits passed = is_kinematic ? kEveryLayer : ~rules.solid(layer);
  return (rules.report(layer) & passed & terrain.layers()) != 0;
}

/// Lists a body's contacts with the terrain that does not stop it: sensors, and all terrain for a kinematic
/// body. It sweeps each leg of the path that the body really took, so call it once the body has moved.
void sense_terrain(const SweptBodies& bodies, std::uint32_t slot, WallSet& walls, TouchingPairs& touching);

}  // namespace jostle::detail
