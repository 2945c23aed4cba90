#include "world/step/phases.hpp"

namespace jostle::detail {

void wrap_around(WorldState& world) {
  if (!world.torus.wraps()) return;
  BodyArray& moving = world.bodies.moving;
  for (std::uint32_t slot = 0; slot < moving.size(); ++slot) {
    const Vec2 folded = world.torus.folded(moving.motions[slot].position);
    if (folded == moving.motions[slot].position) continue;
    moving.motions[slot].position = folded;
    world.index.overlay(moving.traits[slot].handle);
  }
}

}  // namespace jostle::detail
