#include "world/terrain/wall_set.hpp"

#include "geometry/corner.hpp"
#include "geometry/segment.hpp"
#include "world/bodies/tolerance.hpp"
#include "world/terrain/one_way.hpp"

#include <algorithm>
#include <tuple>

namespace jostle::detail {
namespace {

/// A polygon slides past a corner that it catches by less than this share of its width. It is well under the
/// tolerance, so slipping never leaves a body inside a wall.
constexpr double kSlipShare = 0.001;
/// A slide that has not settled after turning this often is wedged, and the mover stays where it is.
constexpr int kMostSlideRounds = 6;
/// Faces that are level with each other to within this share of the tolerance count as flush.
constexpr double kSeamShare = 0.25;

/// Rounding could take a mover of no width through a wall of no width. So a mover is made at least as wide
/// as the rounding.
Hull with_skin(const Mover& mover, std::uint32_t part, Vec2 from, const Obstacle& obstacle) {
  Hull hull = mover.parts[part];
  const double noise = obstacle.noise(coordinate_noise(from));
  hull.radius += std::max(0.0, noise - mover.width) / 2;
  return hull;
}

std::optional<Separation> plane_past(const Hull& hull, const Obstacle& obstacle, Vec2 heading, double slack) {
  return obstacle.with_hull(
      [&](const Hull& other, Vec2 offset) { return plane_past_corner(hull, other, offset, heading, slack); });
}

/// A box that catches a corner by no more than a rounding, as it does in a passage that it just fits, should
/// slide past. This gives the plane that it would slide along.
std::optional<Approach> slip_past(const Hull& hull, const Wall& wall, Vec2 displacement, double slack) {
  const std::optional<Separation> past = plane_past(hull, wall.obstacle, wall.normal, slack);
  if (!past) return std::nullopt;
  const bool leans = dot(past->normal, displacement) > 0;
  if (leans && (wall.gap > slack || std::abs(past->normal.y) <= std::abs(wall.normal.y))) return std::nullopt;
  return Approach{past->normal, past->gap, 0, leans};
}

/// No two walls may tie, or the result would depend on the order of the index. The images of one obstacle in
/// a wrapping world differ only in their place, so that is the last part of the key.
void sort_by_time(Buffer<Wall>& walls) {
  const auto key = [](const Wall& wall) {
    const Obstacle& obstacle = wall.obstacle;
    return std::tuple(!wall.hit, wall.t, wall.gap, obstacle.owner->handle, obstacle.part, obstacle.a.x,
                      obstacle.a.y, wall.mover_part);
  };
  std::sort(walls.begin(), walls.end(), [&](const Wall& a, const Wall& b) { return key(a) < key(b); });
}

/// An obstacle that begins this far along the normal of a wall is out of reach while that wall's plane holds.
/// A mover that is already past the plane is held only where it is. So static geometry, which it must never
/// enter, has to lie further behind by as much as the mover is in beyond the tolerance.
double hiding_level(const Wall& wall, bool is_fixed, double tolerance) {
  const double slack = kSeamShare * tolerance;
  const double entered = is_fixed ? -wall.gap - (tolerance - slack) : 0;
  return wall.obstacle.start_along(wall.normal) + std::max(entered, 0.0) - slack;
}

/// Whether all of `other` lies behind the plane of `wall`.
bool hides(const Wall& wall, const Wall& other, double tolerance) {
  return wall.mover_part == other.mover_part &&
         other.obstacle.start_along(wall.normal) >=
             hiding_level(wall, other.obstacle.owner->is(flag::kFixed), tolerance);
}

/// No two may tie, or the result would depend on the order of the index.
Obstacle* nearest_segment(Buffer<Obstacle>& segments, Vec2 point) {
  const auto name = [](const Obstacle& segment) {
    return std::tuple(segment.owner->handle, segment.part, segment.a.x, segment.a.y);
  };
  Obstacle* nearest = segments.begin();
  double least = HUGE_VAL;
  for (Obstacle& segment : segments) {
    const Vec2 along = segment.b - segment.a;
    const double share = std::clamp(dot(point - segment.a, along) / length_squared(along), 0.0, 1.0);
    const double square = length_squared(segment.a + along * share - point);
    if (square > least || (square == least && name(*nearest) < name(segment))) continue;
    nearest = &segment;
    least = square;
  }
  return nearest;
}

}  // namespace

Wall wall_of(const Mover& mover, std::uint32_t part, Vec2 from, Vec2 displacement, const Obstacle& obstacle) {
  const Hull hull = with_skin(mover, part, from, obstacle);
  const Wall wall{obstacle.with_hull([&](const Hull& other, Vec2 offset) {
                    return approach(hull, other, offset, displacement);
                  }),
                  obstacle, part};
  if (wall.hit && mover.graze > 0 && displacement != Vec2{}) {
    if (const std::optional<Separation> past =
            plane_past(hull, obstacle, normalized(displacement), mover.graze))
      return {{past->normal, past->gap, wall.t}, obstacle, part};
  }
  if (!wall.hit || hull.points.size() == 1 || mover.width == 0 || wall.gap < -kSlipShare * mover.width)
    return wall;
  return {slip_past(hull, wall, displacement, kSlipShare * mover.width).value_or(wall), obstacle, part};
}

void WallSet::add_walls(const WallQuery& query, const Obstacle& obstacle) {
  for (std::uint32_t part = 0; part < query.mover.parts.size(); ++part) {
    const Wall wall = wall_of(query.mover, part, query.from, query.displacement, obstacle);
    if (wall.hit || wall.gap - wall.t * dot(wall.normal, query.displacement) <= query.margin)
      walls_.push_back(wall);
  }
}

/// A finely drawn outline has many segments near a body, and nearly all lie behind the plane of the nearest.
/// To drop those first spares finding their walls.
void WallSet::screen_segments(const WallQuery& query) {
  constexpr std::size_t kMostUnscreened = 8;
  constexpr std::size_t kMostScreens = 4;
  const Vec2 center = middle(query.mover.parts);
  const double touching = tolerance(query.mover.width, query.from);
  while (segments_.size() > kMostUnscreened && screens_.size() < kMostScreens) {
    std::swap(*nearest_segment(segments_, center), segments_.back());
    const std::size_t known = walls_.size();
    add_walls(query, segments_.pop_back());
    if (walls_.size() == known) return;
    const Wall& screen = screens_.emplace_back(walls_.back());
    const double level = hiding_level(screen, /*is_fixed=*/true, touching);
    const Obstacle* end = std::remove_if(segments_.begin(), segments_.end(), [&](const Obstacle& segment) {
      return segment.owner == screen.obstacle.owner &&
             std::min(dot(segment.a, screen.normal), dot(segment.b, screen.normal)) >= level;
    });
    segments_.resize(static_cast<std::size_t>(end - segments_.begin()));
  }
}

void WallSet::find_walls(const WallQuery& query, std::span<const Obstacle> others, bool may_screen) {
  JOSTLE_ASSERT(terrain_ != nullptr);
  const Mover& mover = query.mover;
  walls_.clear();
  segments_.clear();
  screens_.clear();
  bool selective = false;
  const auto consider = [&](const Obstacle& obstacle) {
    if (mover.passes(*bodies_, *obstacle.owner)) return;
    selective |= obstacle.owner->is(flag::kSelective);
    if (may_screen && obstacle.kind == Obstacle::Kind::kSegment) return segments_.push_back(obstacle);
    add_walls(query, obstacle);
  };
  terrain_->for_each_obstacle(
      {query.from, expanded(bounds(mover.parts), query.margin), query.displacement, mover.layers}, consider);
  for (const Obstacle& obstacle : others) consider(obstacle);
  if (!selective) screen_segments(query);
  for (const Obstacle& segment : segments_) add_walls(query, segment);
  if (selective && mover.one_ways != OneWays::kAlways)
    drop_unmet_one_ways(mover, query.from, query.displacement);
  sort_by_time(walls_);
}

std::span<const Wall> WallSet::gather_all(const Mover& mover, Vec2 from, Vec2 displacement, double margin,
                                          std::span<const Obstacle> others) {
  find_walls({mover, from, displacement, margin}, others, /*may_screen=*/false);
  return walls_;
}

/// A mover that is partway through one platform must not catch on the corner of the next.
void WallSet::drop_unmet_one_ways(const Mover& mover, Vec2 from, Vec2 displacement) {
  const double touching = tolerance(mover.width, from);
  const auto is_entered = [&](const Wall& wall) {
    return wall.gap < -touching && bodies_->one_way(*wall.obstacle.owner);
  };
  const std::span entered(walls_.begin(), std::partition(walls_.begin(), walls_.end(), is_entered));
  const auto is_seam = [&](const Wall& wall) {
    if (is_on_face(wall.obstacle, wall.normal)) return false;
    const Vec2 corner = wall_point(mover.parts, wall, displacement);
    return std::ranges::any_of(entered, [&](const Wall& other) {
      return other.obstacle.separation_from(circle_hull(0), corner).gap <= touching;
    });
  };
  spare_.clear();
  for (const Wall& wall : walls_) {
    const std::optional<Side> open = bodies_->one_way(*wall.obstacle.owner);
    if (!open || (mover.one_ways == OneWays::kFromOpenSide &&
                  one_way_holds(wall.obstacle, normal_of(*open, terrain_->up()), {wall.normal, wall.gap},
                                one_way_depth(OneWayContact::kRigid, mover.width, from)) &&
                  !is_seam(wall))) {
      spare_.push_back(wall);
    }
  }
  walls_.swap(spare_);
}

std::span<const Wall> WallSet::gather(const Mover& mover, Vec2 from, Vec2 displacement, double margin,
                                      std::span<const Obstacle> others) {
  const auto find = [&](bool may_screen) {
    find_walls({mover, from, displacement, margin}, others, may_screen);
    if (walls_.size() <= 1) return;
    if (length(displacement) <= margin) aim_along_touching_walls(mover, from, displacement);
    drop_hidden(mover, from);
  };
  const auto is_kept = [&](const Wall& screen) {
    return std::ranges::any_of(walls_, [&](const Wall& wall) {
      return wall.obstacle.owner == screen.obstacle.owner && wall.obstacle.a == screen.obstacle.a &&
             wall.normal == screen.normal;
    });
  };
  find(mover.parts.is_convex());
  // Only a wall that is kept may hide others.
  if (!std::ranges::all_of(screens_, is_kept)) find(false);
  return walls_;
}

/// A body that leans on a wall will slide along it, so this finds the other walls' planes again for the
/// slide. A plane made for the lean would catch the body at the mouth of a passage that it just fits.
void WallSet::aim_along_touching_walls(const Mover& mover, Vec2 from, Vec2 displacement) {
  const double touching = tolerance(mover.width, from);
  spare_.clear();
  for (const Wall& wall : walls_) {
    if (wall.gap <= touching && wall.hit) spare_.push_back(wall);
  }
  if (spare_.empty() || spare_.size() == walls_.size()) return;
  const Vec2 along = clip_to_walls(displacement, spare_, 0);
  for (Wall& wall : walls_) {
    if (!wall.hit && dot(wall.normal, along) > wall.gap)
      wall = wall_of(mover, wall.mover_part, from, along, wall.obstacle);
  }
}

/// A seam is the corner of one solid lying in the face of another. The solid with the corner is then behind
/// the plane of the one with the face, and can go.
///
/// The first pass marks each wall that another hides without being hidden by it in turn. The second keeps the
/// unmarked walls, and then those marked ones that no kept wall hides, so no wall is dropped for one that
/// goes.
void WallSet::drop_hidden(const Mover& mover, Vec2 from) {
  const double touching = tolerance(mover.width, from);
  maybe_hidden_.assign(walls_.size(), 0);
  for (std::size_t i = 0; i < walls_.size(); ++i) {
    maybe_hidden_[i] = std::any_of(walls_.begin(), walls_.end(), [&](const Wall& other) {
      return &other != &walls_[i] && hides(other, walls_[i], touching) && !hides(walls_[i], other, touching);
    });
  }
  // Only a wall that is kept may hide another. Flush faces of different owners are all real contacts.
  spare_.clear();
  for (const bool maybe_hidden : {false, true}) {
    for (std::size_t i = 0; i < walls_.size(); ++i) {
      if ((maybe_hidden_[i] != 0) != maybe_hidden) continue;
      const bool hidden = std::any_of(spare_.begin(), spare_.end(), [&](const Wall& kept) {
        return (maybe_hidden || kept.obstacle.owner == walls_[i].obstacle.owner) &&
               hides(kept, walls_[i], touching);
      });
      if (!hidden) spare_.push_back(walls_[i]);
    }
  }
  walls_.swap(spare_);
  sort_by_time(walls_);
}

Vec2 WallSet::slide(const Mover& mover, Vec2 from, Vec2 displacement) {
  const double most_lift = kMostLift * tolerance(mover.width, from);
  // Clipping turns the motion, perhaps towards walls not yet found. Each round starts from the last one's.
  for (int round = 0; round < kMostSlideRounds; ++round) {
    const double room = margin(mover.traits->radius, length(displacement)) + most_lift;
    const Vec2 allowed = clip_to_walls(displacement, gather(mover, from, displacement, room), most_lift);
    if (passes_within(displacement, allowed, room)) return allowed;
    displacement = allowed;
  }
  return {};
}

Vec2 wall_point(const Parts& mover, const Wall& wall, Vec2 displacement) {
  const Vec2 moved = displacement * wall.t;
  const Separation apart{wall.normal, wall.gap - dot(wall.normal, moved)};
  return moved + wall.obstacle.with_hull([&](const Hull& other, Vec2 offset) {
    return contact_point(mover[wall.mover_part], other, offset - moved, apart);
  });
}

}  // namespace jostle::detail
