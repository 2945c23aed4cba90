#pragma once

#include "world/broad_phase/body_index.hpp"
#include "world/terrain/terrain.hpp"

namespace jostle::detail {

/// What a query reads of a world.
struct WorldView {
  const BodyStore& bodies;
  const Terrain& terrain;
  const BodyIndex& index;
  const Torus& torus;
};

}  // namespace jostle::detail
