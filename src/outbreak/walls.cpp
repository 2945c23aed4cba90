#include "outbreak/walls.hpp"

#include <jostle/outbreak/city.hpp>

#include "outbreak/sight.hpp"

namespace jostle::outbreak {

bool Walls::is_in_sight(Vec2 from, Vec2 to) const {
  if (city_ != nullptr) return outbreak::is_in_sight(*city_, from, to);
  return !town_->raycast(from, to, {.layers = {kTerrainLayer}});
}

// A town has walls of no thickness, which a look at the walk's end alone would miss.
bool Walls::is_in_the_way(Vec2 from, Vec2 to) const {
  return city_ != nullptr ? is_blocked(*city_, to) : !is_in_sight(from, to);
}

}  // namespace jostle::outbreak
