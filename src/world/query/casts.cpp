#include "geometry/rounding.hpp"
#include "world/query/rays.hpp"
#include "world/query/search.hpp"

#include <algorithm>
#include <tuple>

namespace jostle::detail {
namespace {

/// The solver works in floats, so a body comes to rest up to this share of its radius above a surface.
constexpr double kRestingShare = 0x1p-24;

/// A cast may start a rounding behind a surface. The search looks this share of its length further each way.
constexpr double kBehindShare = 0x1p-36;

/// A point would graze both sides of a seam and hit neither, so it is cast as a ray.
std::optional<WorldRay> ray_of(const WorldView& world, const Cast& cast, const QueryFilter& filter) {
  if (cast.hull == nullptr) return WorldRay{world, filter, cast.from, {}, cast.displacement};
  if (cast.hull->points.size() > 1 || cast.hull->radius > 0) return std::nullopt;
  return WorldRay{world, filter, cast.from, cast.hull->points[0], cast.displacement};
}

std::optional<Hit> shape_hit(const Cast& cast, const Obstacle& obstacle) {
  const double noise = query_noise(*cast.hull, cast.from, obstacle);
  return obstacle.with_hull([&](const Hull& target, Vec2 offset) -> std::optional<Hit> {
    std::optional<Approach> plane = real_approach(*cast.hull, target, offset, cast.displacement, noise);
    if (!plane) return std::nullopt;
    if (plane->t > 0 && plane->gap <= kRestingShare * bounding_radius(*cast.hull) &&
        separation(*cast.hull, target, offset).gap <= kRestingShare * bounding_radius(*cast.hull))
      plane->t = 0;
    const Vec2 moved = cast.displacement * plane->t;
    const double gap = std::min(plane->gap, 0.0);
    const Vec2 point = moved + contact_point(*cast.hull, target, offset - moved, {plane->normal, gap}) +
                       plane->normal * (gap / 2);
    return Hit{plane->t, point, Vec2{} - plane->normal, plane->gap < 0};
  });
}

/// At a seam, one solid is hit on its face and the other on a corner, where the normal along y wins. So of
/// two hits at once, the one nearer to x is the real face.
bool comes_first(const CastHit& a, const CastHit& b) {
  const auto key = [](const CastHit& hit) {
    const Cell cell = hit.cell.value_or(Cell{});
    return std::tuple(hit.t, !hit.started_inside, -std::abs(hit.normal.x), hit.body.index, cell.row,
                      cell.column, hit.normal.x, hit.normal.y, hit.point.x, hit.point.y, hit.part);
  };
  return key(a) < key(b);
}

/// About the distance between bodies, which decides how a cast is cut into parts. In a wrapping world the cut
/// can change which images of a long obstacle are met. So there the spacing must not come from the index,
/// which a restored world builds in another way.
double body_spacing(const WorldView& world) {
  if (!world.torus.wraps()) return world.index.typical_size();
  const Vec2 size = world.torus.domain().size();
  return std::sqrt(size.x * size.y / static_cast<double>(world.bodies.body_count() + 1));
}

/// Whether an obstacle is only the piece of a larger solid that lies near the region. It gives the right
/// point and normal only to the part of a cast in which it is hit.
bool is_cut_to_region(const WorldView& world, const Obstacle& obstacle) {
  return obstacle.grid != nullptr || obstacle.owner->handle == world.terrain.edges();
}

bool falls_in_part(double t, int part, int parts) {
  constexpr double kRounding = 1e-9;  // A hit on the border between two parts must fall in at least one.
  return std::abs(t * parts - (part + 0.5)) <= 0.5 + kRounding;
}

/// Visits the hits, about in order. It stops early once `done(t)` says that none after `t` matters.
template <class Visit, class Done>
void for_each_hit(const WorldView& world, const Cast& cast, const QueryFilter& filter, const Visit& visit,
                  const Done& done) {
  const BodyStore& bodies = world.bodies;
  const Vec2 anchor = world.torus.folded(cast.from + (cast.hull != nullptr ? middle(*cast.hull) : Vec2{}));
  world.terrain.for_each_enclosure(
      anchor, filter.layers.bits(), [&](const BodyTraits& owner, const Outline& outline, Vec2 at) {
        if (bodies.id(owner.handle) == filter.ignore || !is_well_inside(outline, at)) return;
        visit({{0, anchor, normalized(outline.way_to_border(at)), true},
               bodies.id(owner.handle),
               bodies.record(owner.handle).tag,
               {}});
      });

  const std::optional<WorldRay> ray = ray_of(world, cast, filter);
  const Region whole{cast.from,
                     expanded(cast.hull != nullptr ? bounds(*cast.hull) : Aabb{},
                              kBehindShare * magnitude(cast.displacement)),
                     cast.displacement};
  const double typical = body_spacing(world);
  const int parts =
      whole.part_count(std::min(typical > 0 ? typical : HUGE_VAL, world.terrain.typical_size()));
  for (int part = 0; part < parts && !done(static_cast<double>(part - 1) / parts); ++part) {
    for_each_candidate(world, whole.part(part, parts), filter, [&](const Obstacle& obstacle) {
      std::optional<Hit> hit = ray ? ray->hit_on(obstacle) : shape_hit(cast, obstacle);
      if (!hit || (is_cut_to_region(world, obstacle) && !falls_in_part(hit->t, part, parts))) return;
      const std::optional<Cell> cell = obstacle.cell_at(hit->point);
      hit->point = ray ? ray->point_in_world(*hit, obstacle) : world.torus.folded(cast.from + hit->point);
      visit({*hit, bodies.id(obstacle.owner->handle), bodies.record(obstacle.owner->handle).tag, cell,
             obstacle.compound_part()});
    });
  }
}

}  // namespace

std::optional<CastHit> find_first_hit(const WorldView& world, const Cast& cast, const QueryFilter& filter) {
  std::optional<CastHit> first;
  const auto keep_first = [&](const CastHit& hit) {
    if (!first || comes_first(hit, *first)) first = hit;
  };
  for_each_hit(world, cast, filter, keep_first, [&](double t) { return first && first->t <= t; });
  return first;
}

std::optional<CastHit> find_first_hit(const WorldView& world, const Parts& shape, Vec2 from,
                                      Vec2 displacement, const QueryFilter& filter) {
  std::optional<CastHit> first;
  for (std::uint32_t part = 0; part < shape.size(); ++part) {
    const Hull hull = shape[part];
    const std::optional<CastHit> hit = find_first_hit(world, {&hull, from, displacement}, filter);
    if (hit && (!first || comes_first(*hit, *first))) first = hit;
  }
  return first;
}

void find_all_hits(const WorldView& world, const Cast& cast, const QueryFilter& filter,
                   std::vector<CastHit>& out) {
  const auto first = static_cast<std::ptrdiff_t>(out.size());
  for_each_hit(
      world, cast, filter, [&](const CastHit& hit) { out.push_back(hit); }, [](double) { return false; });
  std::sort(out.begin() + first, out.end(), [](const CastHit& a, const CastHit& b) {
    return a.body != b.body ? a.body.index < b.body.index : comes_first(a, b);
  });
  out.erase(std::unique(out.begin() + first, out.end(),
                        [](const CastHit& a, const CastHit& b) { return a.body == b.body; }),
            out.end());
  std::sort(out.begin() + first, out.end(), comes_first);
}

}  // namespace jostle::detail
