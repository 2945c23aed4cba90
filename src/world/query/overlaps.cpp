#include "geometry/rounding.hpp"
#include "world/query/search.hpp"

#include <algorithm>

namespace jostle::detail {

void for_each_candidate(const WorldView& world, Region region, const QueryFilter& filter,
                        FunctionRef<void(const Obstacle&)> visit) {
  const BodyStore& bodies = world.bodies;
  const std::uint32_t ignored = bodies.contains(filter.ignore) ? filter.ignore.index : kNothing;
  region.layers = filter.layers.bits();
  region.origin = world.torus.folded(region.origin);
  world.index.for_each_near(region, [&](const BodyTraits& body, Vec2 position, const Region& image) {
    if (body.handle != ignored)
      for_each_part(bodies, body, position - image.origin, image.local_bounds(), visit);
  });
  world.terrain.for_each_obstacle(region, [&](const Obstacle& obstacle) {
    if (obstacle.owner->handle != ignored) visit(obstacle);
  });
}

double query_noise(const Hull& hull, Vec2 position, const Obstacle& obstacle) {
  const double of_place = coordinate_noise(position);
  // Runs of tiles and the world's edges are cut to fit the search, so their own sizes mean nothing.
  if (const TileGrid* grid = obstacle.grid) {
    return surface_noise(hull, circle_hull(magnitude(grid->cell_size())), {},
                         of_place + coordinate_noise(grid->bounds().min));
  }
  if (obstacle.kind == Obstacle::Kind::kBox)
    return std::max(of_place, surface_noise(hull, circle_hull(0), {}, of_place));
  return obstacle.with_hull(
      [&](const Hull& target, Vec2 offset) { return surface_noise(hull, target, offset, of_place); });
}

bool is_well_inside(const Outline& outline, Vec2 point) {
  const BoxHull whole(translated(outline.bounds(), -point));
  return length(outline.way_to_border(point)) >
         surface_noise(circle_hull(0), whole.view(), {}, coordinate_noise(point));
}

namespace {

/// It may append an id more than once.
void add_overlaps(const WorldView& world, const Hull& hull, Vec2 position, bool touching,
                  const QueryFilter& filter, std::vector<BodyId>& out) {
  std::vector<std::pair<const BodyTraits*, Vec2>> touched;
  for_each_candidate(world, {position, bounds(hull)}, filter, [&](const Obstacle& obstacle) {
    const auto [normal, gap] = obstacle.separation_from(hull);
    const bool has_seams = obstacle.grid != nullptr || obstacle.owner->is(flag::kCompound);
    const double noise = gap <= 0 || has_seams ? query_noise(hull, position, obstacle) : 0;
    bool overlaps = touching ? gap <= 0 : gap < -noise;
    if (std::abs(gap) <= noise && has_seams && extent(hull, normal) + extent(hull, -normal) == 0) {
      // A flat shape that touches a grid or a compound on both sides lies in a seam, and so inside.
      overlaps |=
          std::find(touched.begin(), touched.end(), std::pair(obstacle.owner, -normal)) != touched.end();
      touched.emplace_back(obstacle.owner, normal);
    }
    if (overlaps) out.push_back(world.bodies.id(obstacle.owner->handle));
  });
  // A shape that overlaps no side of an outline is wholly inside it or wholly outside.
  world.terrain.for_each_enclosure(world.torus.folded(position + middle(hull)), filter.layers.bits(),
                                   [&](const BodyTraits& owner, const Outline& outline, Vec2 at) {
                                     const BodyId id = world.bodies.id(owner.handle);
                                     if (id != filter.ignore && (touching || is_well_inside(outline, at)))
                                       out.push_back(id);
                                   });
}

}  // namespace

void find_overlaps(const WorldView& world, const Parts& shape, Vec2 position, bool touching,
                   const QueryFilter& filter, std::vector<BodyId>& out) {
  const auto first = static_cast<std::ptrdiff_t>(out.size());
  for (std::uint32_t part = 0; part < shape.size(); ++part)
    add_overlaps(world, shape[part], position, touching, filter, out);
  std::sort(out.begin() + first, out.end());
  out.erase(std::unique(out.begin() + first, out.end()), out.end());
}

}  // namespace jostle::detail
