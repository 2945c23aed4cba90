#include "geometry/hull_pair.hpp"
#include "world/query/search.hpp"

#include <algorithm>

namespace jostle::detail {

void for_each_candidate(const WorldView& world, Region region, const QueryFilter& filter,
                        FunctionRef<void(const Obstacle&)> visit) {
  const BodyStore& bodies = world.bodies;
  const std::uint32_t ignored = bodies.contains(filter.ignore) ? filter.ignore.index : kNothing;
  region.layers = filter.layers.bits();
  region.origin = world.torus.folded(region.origin);
  world.index.for_each_near(region, [&](std::uint32_t slot, const Region& image) {
    const BodyTraits& body = bodies.moving.traits[slot];
    if (body.handle != ignored)
      visit(body_obstacle(bodies, body, bodies.moving.motions[slot].position - image.origin));
  });
  world.terrain.for_each_obstacle(region, [&](const Obstacle& obstacle) {
    if (obstacle.owner->handle != ignored) visit(obstacle);
  });
}

void find_overlaps(const WorldView& world, const Hull& hull, Vec2 position, bool touching,
                   const QueryFilter& filter, std::vector<BodyId>& out) {
  const auto first = static_cast<std::ptrdiff_t>(out.size());
  std::vector<std::pair<const BodyTraits*, Vec2>> touched;
  for_each_candidate(world, {position, bounds(hull)}, filter, [&](const Obstacle& obstacle) {
    const auto [normal, gap] = obstacle.separation_from(hull);
    bool overlaps = gap < 0 || (touching && gap == 0);
    if (gap == 0 && obstacle.grid != nullptr && extent(hull, normal) + extent(hull, -normal) == 0) {
      // A flat shape that touches a grid on both sides lies in a seam, and so inside.
      overlaps |=
          std::find(touched.begin(), touched.end(), std::pair(obstacle.owner, -normal)) != touched.end();
      touched.emplace_back(obstacle.owner, normal);
    }
    if (overlaps) out.push_back(world.bodies.id(obstacle.owner->handle));
  });
  // A shape that overlaps no side of an outline is wholly inside it or wholly outside.
  world.terrain.for_each_enclosure(world.torus.folded(position + middle(hull)), filter.layers.bits(),
                                   [&](const BodyTraits& owner, const Outline&, Vec2) {
                                     const BodyId id = world.bodies.id(owner.handle);
                                     if (id != filter.ignore) out.push_back(id);
                                   });
  std::sort(out.begin() + first, out.end());
  out.erase(std::unique(out.begin() + first, out.end()), out.end());
}

}  // namespace jostle::detail
