#include "world/query/rays.hpp"

#include "geometry/directions.hpp"
#include "geometry/rounding.hpp"

namespace jostle::detail {
namespace {

/// A point this share of the noise from a line could be on either side of it. A hit's point is put twice as
/// far.
constexpr double kUnsureShare = 1.0 / 8;
/// To tell whether a ray leads into a closed outline, it is followed until it is this many noises deep.
constexpr double kProbeDepth = 16;
/// A hit's point is rounded by about this share of the `coordinate_noise` of the ray that led to it.
constexpr double kBlurShare = 0.25;
/// A ray is cast again from this many times its rounding before its hit, so that even a shallow one starts
/// clear.
constexpr double kRecastInBlurs = 64;
/// A hit within this many noises of a ray's start is at the start.
constexpr double kSeamNoises = 8;
/// Two unit vectors at right angles to one ray are equal or opposite, so any cosine between tells them apart.
constexpr double kSameSide = 0.5;

/// One obstacle as a ray's start sees it.
struct Target {
  const Obstacle& obstacle;
  const Hull& hull;
  Vec2 from;  ///< The ray's start, from the hull's origin.
  double noise = 0;

  [[nodiscard]] bool is_line() const { return is_flat(hull) && !hull.normals.empty(); }
  [[nodiscard]] double height() const { return dot(hull.normals[0], from - hull.points[0]); }
  [[nodiscard]] bool touches_start() const {
    if (is_line() && std::abs(height()) > noise) return false;
    return std::abs(separation(hull, circle_hull(0), from).gap) <= noise;
  }
};

template <class Use>
auto with_target(const WorldRay& ray, const Obstacle& obstacle, const Use& use) {
  return obstacle.with_hull([&](const Hull& hull, Vec2 offset) {
    const double noise = query_noise(circle_hull(0), ray.origin + ray.start, obstacle);
    return use(Target{obstacle, hull, ray.start - offset, noise});
  });
}

const Outline* closed_outline(const WorldView& world, const Obstacle& obstacle) {
  const Outline* outline = world.terrain.outline(obstacle.owner->handle);
  return outline != nullptr && outline->closed() ? outline : nullptr;
}

/// Whether a closed outline holds the point that is `offset` from the start of a ray on one of its segments.
bool holds(const Outline& outline, const WorldRay& ray, const Obstacle& segment, Vec2 offset) {
  return outline.encloses(outline.points()[segment.part] - segment.a + ray.start + offset);
}

/// The normal of the side of a line that a ray starts on. On a closed outline that is the outside. A start
/// that could be on either side of any other line is taken to lie on top of it, as a resting body does.
Vec2 side_of_start(const WorldRay& ray, const Target& line) {
  const Vec2 normal = line.hull.normals[0];
  if (const Outline* outline = closed_outline(ray.world, line.obstacle)) {
    const Vec2 to_middle = middle(line.hull) - ray.start;
    return holds(*outline, ray, line.obstacle, to_middle + normal * (kProbeDepth * line.noise)) ? -normal
                                                                                                : normal;
  }
  const double lead = std::abs(line.height()) > kUnsureShare * line.noise
                          ? line.height()
                          : dot(normal, ray.world.terrain.up());
  return lead >= 0 ? normal : -normal;
}

bool runs_along(const WorldRay& ray, const Target& line) {
  const Vec2 across = perpendicular(polar(ray.displacement).unit);
  return std::ranges::all_of(line.hull.points,
                             [&](Vec2 end) { return std::abs(dot(across, end - line.from)) <= line.noise; });
}

/// For a ray that starts on a line and does not run along it.
std::optional<Hit> hit_from_line(const WorldRay& ray, const Target& line) {
  const Vec2 side = side_of_start(ray, line);
  if (!leads_into(side, ray.displacement, line.noise)) return std::nullopt;
  // From the end of a line, a ray may pass beside it.
  if (const Outline* outline = closed_outline(ray.world, line.obstacle)) {
    const Vec2 probe = ray.displacement * (kProbeDepth * line.noise / -dot(side, ray.displacement));
    if (!holds(*outline, ray, line.obstacle, probe)) return std::nullopt;
  } else if (std::abs(line.height()) > kUnsureShare * line.noise &&
             !raycast(line.from, ray.displacement, line.hull, 0)) {
    return std::nullopt;
  }
  return Hit{0, ray.start, side, false};
}

/// The side on which a ray runs along a surface that it starts on, if it does.
std::optional<Vec2> side_run_along(const WorldRay& ray, const Target& target) {
  if (!target.touches_start()) return std::nullopt;
  if (!target.is_line()) return grazed_side(target.from, ray.displacement, target.hull, target.noise);
  return runs_along(ray, target) ? std::optional(side_of_start(ray, target)) : std::nullopt;
}

/// Whether a graze only continues the surface that a ray starts along. `side` is zero for a line.
bool continues_start(const WorldRay& ray, Vec2 side, double noise) {
  std::optional<Vec2> first;
  bool in_seam = false;
  const Region start{ray.origin, expanded({ray.start, ray.start}, noise)};
  for_each_candidate(ray.world, start, ray.filter, [&](const Obstacle& obstacle) {
    const std::optional<Vec2> along =
        with_target(ray, obstacle, [&](const Target& target) { return side_run_along(ray, target); });
    if (!along) return;
    in_seam |= first && dot(*first, *along) < kSameSide;
    first = along;
  });
  return first && !in_seam && (side == Vec2{} || dot(*first, side) > kSameSide);
}

/// Whether a hit is no more than a graze that continues the surface that the ray starts along.
bool is_slide(const WorldRay& ray, const Target& target) {
  const std::optional<Vec2> side = grazed_side(target.from, ray.displacement, target.hull, target.noise);
  return side &&
         continues_start(ray, target.is_line() && runs_along(ray, target) ? Vec2{} : *side, target.noise);
}

std::optional<Hit> hit_on_target(const WorldRay& ray, const Target& target) {
  if (target.is_line() && target.touches_start() && !runs_along(ray, target))
    return hit_from_line(ray, target);
  std::optional<Hit> hit = raycast(target.from, ray.displacement, target.hull, target.noise);
  if (!hit || (!hit->started_inside && is_slide(ray, target))) return std::nullopt;
  hit->point += ray.start - target.from;
  // A ray from beside a seam grazes the solid that it starts on, and enters the next a rounding later.
  if (hit->t * magnitude(ray.displacement) <= kSeamNoises * target.noise)
    *hit = {0, ray.start, hit->normal, hit->started_inside};
  return hit;
}

/// A long ray's hit is blurred by the rounding of its whole length. This casts its last `reach` again, from
/// nearby, and returns the way from `point` to where that meets a surface.
Vec2 way_to_surface(const WorldRay& ray, Vec2 point, double reach) {
  const Vec2 half = polar(ray.displacement).unit * reach;
  const WorldRay last{ray.world, ray.filter, point, -half, half * 2};
  std::optional<Hit> first;
  for_each_candidate(ray.world, {point, expanded({}, reach)}, ray.filter, [&](const Obstacle& obstacle) {
    const std::optional<Hit> hit = last.hit_on(obstacle);
    if (hit && hit->t > 0 && (!first || hit->t < first->t)) first = hit;
  });
  return first ? last.start + last.displacement * first->t : Vec2{};
}

}  // namespace

std::optional<Hit> WorldRay::hit_on(const Obstacle& obstacle) const {
  return with_target(*this, obstacle, [&](const Target& target) { return hit_on_target(*this, target); });
}

Vec2 WorldRay::point_in_world(const Hit& hit, const Obstacle& obstacle) const {
  Vec2 point = world.torus.folded(origin + hit.point);
  if (hit.t == 0) return point;
  Obstacle seen_from_point = obstacle;
  seen_from_point.a -= hit.point;
  seen_from_point.b -= hit.point;
  const double noise = query_noise(circle_hull(0), point, seen_from_point);
  const double blur = coordinate_noise(origin) + coordinate_noise(hit.point);
  const bool two_sided = obstacle.with_hull([](const Hull& hull, Vec2) { return is_flat(hull); }) &&
                         closed_outline(world, obstacle) == nullptr;
  const bool is_under = two_sided && dot(hit.normal, world.terrain.up()) <= 0;
  if (kBlurShare * blur > (two_sided ? kUnsureShare : 1) * noise)
    point += way_to_surface(*this, point, kRecastInBlurs * (blur + noise));
  return is_under ? point + hit.normal * (2 * kUnsureShare * noise + kBlurShare * coordinate_noise(point))
                  : point;
}

}  // namespace jostle::detail
