#include "world/character/make_way.hpp"

#include "core/division.hpp"
#include "world/character/senses.hpp"
#include "world/terrain/one_way.hpp"
#include "world/terrain/way_out.hpp"

#include <algorithm>
#include <tuple>

// A kinematic body that runs into a character gives it a plane, which has moved with that body. The character
// takes the nearest place behind all such planes, and slides there along the terrain, so that walls still
// win.

namespace jostle::detail {
namespace {

/// A character that still meets new pushers after this many tries is crushed.
constexpr int kMostRounds = 4;
/// A long way is gone in parts of half the character's width, but in no more than this many.
constexpr double kMostParts = 32;
/// Pushed at a slope, a character goes up it by as much as the pusher needs, up to this many times the push.
/// Out of a narrower wedge that would be a leap, so it is crushed instead.
constexpr double kMostLeverage = 4;
/// Each cast of a move may go one slack into a surface. An overlap of more than this many is a real one.
constexpr double kRoundingInSlacks = 8;

/// The plane of a moving body, if a motion crosses it. A kinematic body is not to be overlapped at all, and
/// the others no further than they are.
std::optional<Wall> plane_crossed(Surroundings& around, std::uint32_t part, Vec2 from, Vec2 moved,
                                  const Obstacle& arrived, Vec2 travel) {
  const CharacterWorld& world = around.world();
  Obstacle before = arrived;
  before.a -= travel;
  const Wall wall = wall_of(around.mover(), part, from, moved - travel, before);
  const double closing = dot(wall.normal, moved - travel);
  const double gap = pushes_characters(world, *arrived.owner) ? wall.gap : std::max(wall.gap, 0.0);
  if (closing - gap <= around.slack_at(from)) return std::nullopt;
  if (const std::optional<Side> open = world.bodies.one_way(*arrived.owner)) {
    if (closing <= 0 || !one_way_holds(before, normal_of(*open, world.up), {wall.normal, wall.gap},
                                       one_way_depth(OneWayContact::kRigid, around.mover().width, from)))
      return std::nullopt;
  }
  return Wall{{wall.normal, gap + dot(wall.normal, travel), 0, true}, arrived, part};
}

std::vector<Wall> planes_crossed(Surroundings& around, Vec2 from, Vec2 moved,
                                 FunctionRef<Vec2(const BodyTraits&)> travel_of) {
  const Mover& mover = around.mover();
  const Region path{from, expanded(bounds(mover.parts), around.tolerance_at(from)), moved, mover.layers};
  std::vector<Wall> planes;
  for (const Obstacle& body : around.bodies_in(path, /*solid_only=*/true)) {
    if (mover.passes(around.world().bodies, *body.owner)) continue;
    for (std::uint32_t part = 0; part < mover.parts.size(); ++part) {
      if (const std::optional<Wall> plane =
              plane_crossed(around, part, from, moved, body, travel_of(*body.owner)))
        planes.push_back(*plane);
    }
  }
  // In a small wrapping world, one body can be met in several places.
  std::ranges::sort(planes, {}, [](const Wall& wall) {
    return std::tuple(wall.obstacle.owner->handle, wall.obstacle.a.x, wall.obstacle.a.y, wall.obstacle.part,
                      wall.mover_part);
  });
  return planes;
}

class WayMaker {
 public:
  WayMaker(Surroundings& around, Vec2 from, Vec2 wanted, FunctionRef<Vec2(const BodyTraits&)> travel_of)
      : around_(around),
        world_(around.world()),
        from_(from),
        wanted_(wanted),
        travel_of_(travel_of),
        touching_(around.tolerance_at(from)) {}

  /// Giving way to one body may lead into another, so the search is repeated along the new way.
  Yielding run() {
    Vec2 moved = wanted_;
    if (!add_pushers(moved) && moved == Vec2{}) return {};
    for (int round = 0; round < kMostRounds; ++round) {
      moved = give_way();
      if (!add_pushers(moved)) break;
    }
    return {moved, std::move(pushers_)};
  }

 private:
  /// Returns whether there were any more.
  bool add_pushers(Vec2 moved) {
    const std::size_t known = pushers_.size();
    for (const Wall& wall : planes_crossed(around_, from_, moved, travel_of_)) {
      const auto is_same = [&](const Wall& other) {
        return other.obstacle.owner == wall.obstacle.owner && other.obstacle.part == wall.obstacle.part &&
               other.mover_part == wall.mover_part;
      };
      if (pushes_characters(world_, *wall.obstacle.owner) && std::ranges::none_of(pushers_, is_same))
        pushers_.push_back(wall);
    }
    return pushers_.size() > known;
  }

  /// The walls' planes hold only nearby, so a long way is gone in parts, with the pushers coming in step.
  Vec2 give_way() {
    const double distance = length(lift_from_walls(wanted_, pushers_).value_or(wanted_));
    const int parts =
        1 + static_cast<int>(std::min(distance / (around_.mover().width / 2 + kTinyDivisor), kMostParts - 1));
    Vec2 moved;
    for (int part = 1; part <= parts; ++part) {
      std::vector<Wall> planes = pushers_;
      for (Wall& plane : planes)
        plane.gap = std::max(plane.gap, plane.gap * part / parts) - dot(plane.normal, moved);
      moved += around_.wall_set().slide(around_.mover(), from_ + moved,
                                        clear_of(planes, from_ + moved, wanted_ / parts));
    }
    return moved;
  }

  Vec2 clear_of(std::vector<Wall>& planes, Vec2 from, Vec2 wanted) {
    const std::optional<Vec2> clear = lift_from_walls(wanted, planes);
    if (!clear) return clip_to_walls(wanted, planes, 0);
    if (planes.empty()) return wanted;
    const double reach = kMostLeverage * std::min(length(*clear - wanted), size_of_bodies()) + touching_;
    const std::span terrain = around_.wall_set().gather(around_.mover(), from, *clear, reach);
    planes.insert(planes.end(), terrain.begin(), terrain.end());
    const std::optional<Vec2> both = lift_from_walls(wanted, planes);
    return both && length(*both - *clear) <= reach ? *both : *clear;
  }

  /// Terrain is searched no further than this allows, or a very fast pusher would bring in the whole level.
  [[nodiscard]] double size_of_bodies() const {
    double size = around_.mover().width;
    for (const Wall& pusher : pushers_) size = std::max(size, pusher.obstacle.owner->radius);
    return size;
  }

  Surroundings& around_;
  const CharacterWorld& world_;
  Vec2 from_;
  Vec2 wanted_;
  FunctionRef<Vec2(const BodyTraits&)> travel_of_;
  double touching_;
  std::vector<Wall> pushers_;
};

}  // namespace

Yielding make_way(Surroundings& around, Vec2 from, Vec2 wanted,
                  FunctionRef<Vec2(const BodyTraits&)> travel_of) {
  return WayMaker(around, from, wanted, travel_of).run();
}

std::vector<Wall> bodies_run_into(Surroundings& around, Vec2 from, Vec2 moved,
                                  FunctionRef<Vec2(const BodyTraits&)> travel_of) {
  std::vector<Wall> planes = planes_crossed(around, from, moved, travel_of);
  // What ran into the character has been stopped by the step already.
  std::erase_if(planes, [&](const Wall& wall) {
    return pushes_characters(around.world(), *wall.obstacle.owner) || dot(wall.normal, moved) <= 0;
  });
  return planes;
}

Vec2 way_off_surfaces(Surroundings& around, Vec2 position) {
  const double rounding = kRoundingInSlacks * around.slack_at(position);
  std::vector<Wall> touched;
  for (const Wall& wall : around.walls(position, {})) {
    if (std::abs(wall.gap) <= rounding) touched.push_back(wall);
  }
  return clip_to_walls({}, touched, rounding);
}

Vec2 free_position(Surroundings& around, Vec2 position) {
  position = way_out(around.wall_set(), around.mover(), position);
  // What is left is within the tolerance, and must not add up over many moves.
  const double most_lift = kMostLift * around.tolerance_at(position);
  const std::span near = around.wall_set().gather(around.mover(), position, {}, most_lift);
  if (std::ranges::any_of(
          near, [&](const Wall& wall) { return wall.gap < -kRoundingInSlacks * around.slack_at(position); }))
    position += clip_to_walls({}, near, most_lift);
  const auto no_travel = [](const BodyTraits&) { return Vec2{}; };
  const Vec2 moved = make_way(around, position, {}, no_travel).displacement;
  if (moved == Vec2{}) return position;
  // Other bodies hold it where it is. The step shoves them aside, if they can go.
  const std::vector<Wall> holding = bodies_run_into(around, position, moved, no_travel);
  if (holding.empty()) return position + moved;
  return position + around.wall_set().slide(around.mover(), position, clip_to_walls(moved, holding, 0));
}

}  // namespace jostle::detail
