#include "world/character/drop_through.hpp"

#include "world/terrain/one_way.hpp"

#include <algorithm>

namespace jostle::detail {

std::vector<BodyId> platforms_being_left(Surroundings& around, Vec2 position) {
  const CharacterWorld& world = around.world();
  const auto character = world.characters.find(around.body().handle);
  if (character == world.characters.end()) return {};
  std::vector<BodyId> platforms = character->second.passed;
  std::erase_if(platforms, [&](BodyId id) {
    return !world.bodies.contains(id) || !world.bodies.one_way(world.bodies.traits(id.index));
  });
  if (platforms.empty()) return {};

  Mover mover = around.mover();
  mover.one_ways = OneWays::kAlways;
  const std::span bodies = around.bodies_in(
      {position, expanded(bounds(mover.parts), mover.width), {}, mover.layers}, /*solid_only=*/true);
  const std::span walls = around.wall_set().gather_all(mover, position, {}, mover.width, bodies);
  std::erase_if(platforms, [&](BodyId id) {
    const Vec2 open = normal_of(world.bodies.details(id.index).one_way.value_or(Side::kTop), world.up);
    // Walls come nearest first.
    const auto nearest =
        std::ranges::find(walls, id.index, [](const Wall& wall) { return wall.obstacle.owner->handle; });
    return nearest == walls.end() ||
           !one_way_holds(nearest->obstacle, open, {nearest->normal, nearest->gap},
                          one_way_depth(OneWayContact::kLeaving, mover.width, position));
  });
  if (platforms.empty()) return {};
  // It also passes adjoining platforms that are level with its feet or higher, such as the next plank of a
  // bridge.
  const Vec2 down = -normalized(world.up);
  for (const Wall& wall : walls) {
    const BodyId id = world.bodies.id(wall.obstacle.owner->handle);
    const bool is_level =
        wall.obstacle.start_along(down) <= extent(mover.parts, down) + around.tolerance_at(position);
    if (is_level && world.bodies.one_way(*wall.obstacle.owner) == Side::kTop &&
        std::ranges::find(platforms, id) == platforms.end())
      platforms.push_back(id);
  }
  return platforms;
}

}  // namespace jostle::detail
