#include "world/character/make_way.hpp"

#include "world/character/senses.hpp"
#include "world/terrain/one_way.hpp"
#include "world/terrain/way_out.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

class WayMaker {
 public:
  WayMaker(Surroundings& around, Vec2 from, Vec2 wanted, FunctionRef<Vec2(const Traits&)> travel_of)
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
    for (int round = 0; round < 4; ++round) {
      moved = give_way();
      if (!add_pushers(moved)) break;
    }
    return {moved, std::move(pushers_)};
  }

 private:
  /// Returns whether there were any more.
  bool add_pushers(Vec2 moved) {
    const std::size_t known = pushers_.size();
    const Mover& mover = around_.mover();
    const Region path{from_, expanded(bounds(mover.hull), touching_), moved, mover.layers};
    for (const Obstacle& obstacle : around_.bodies_in(path, /*solid_only=*/true)) {
      const Traits& body = *obstacle.owner;
      const auto is_same = [&](const Wall& wall) { return wall.obstacle.owner == &body; };
      if (!pushes_characters(world_, body) || mover.passes(world_.bodies, body) ||
          std::ranges::any_of(pushers_, is_same))
        continue;
      if (const std::optional<Wall> wall = pushing_wall(obstacle, moved)) pushers_.push_back(*wall);
    }
    std::ranges::sort(pushers_, {}, [](const Wall& wall) { return wall.obstacle.owner->handle; });
    return pushers_.size() > known;
  }

  [[nodiscard]] std::optional<Wall> pushing_wall(const Obstacle& arrived, Vec2 moved) const {
    const Vec2 travel = travel_of_(*arrived.owner);
    Obstacle before = arrived;
    before.a -= travel;
    const Wall wall = wall_of(around_.mover(), from_, moved - travel, before);
    if (dot(wall.normal, moved - travel) - wall.gap <= around_.slack_at(from_)) return std::nullopt;
    if (const std::optional<Side> open = world_.bodies.one_way(*arrived.owner)) {
      if (wall.gap < -touching_ || dot(wall.normal, moved - travel) <= 0 ||
          !comes_at_open_side(before, wall.normal, normal_of(*open, world_.config.up)))
        return std::nullopt;
    }
    return Wall{{wall.normal, wall.gap + dot(wall.normal, travel), 0, true}, arrived};
  }

  /// The walls' planes hold only nearby, so a long way is gone in parts, with the pushers coming in step.
  Vec2 give_way() {
    const double distance = length(lift_from_walls(wanted_, pushers_).value_or(wanted_));
    const int parts = 1 + static_cast<int>(std::min(distance / (around_.mover().width / 2 + 1e-300), 31.0));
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
    // Pushed at a slope, it must go up the slope by as much as the pusher needs. Out of a narrow wedge that
    // would be a leap, and then it is crushed instead.
    const double reach = 4 * length(*clear - wanted) + touching_;
    const std::span terrain = around_.wall_set().gather(around_.mover(), from, *clear, reach);
    planes.insert(planes.end(), terrain.begin(), terrain.end());
    const std::optional<Vec2> both = lift_from_walls(wanted, planes);
    return both && length(*both - *clear) <= reach ? *both : *clear;
  }

  Surroundings& around_;
  const WorldState& world_;
  Vec2 from_;
  Vec2 wanted_;
  FunctionRef<Vec2(const Traits&)> travel_of_;
  double touching_;
  std::vector<Wall> pushers_;
};

}  // namespace

Yielding make_way(Surroundings& around, Vec2 from, Vec2 wanted, FunctionRef<Vec2(const Traits&)> travel_of) {
  return WayMaker(around, from, wanted, travel_of).run();
}

Vec2 free_position(Surroundings& around, Vec2 position) {
  const WorldState& world = around.world();
  position = way_out(world.terrain, world.bodies, around.wall_set(), around.mover(), position);
  // What is left is within the tolerance, and must not add up over many moves.
  const std::span near =
      around.wall_set().gather(around.mover(), position, {}, 2 * around.tolerance_at(position));
  if (std::ranges::any_of(near, [&](const Wall& wall) { return wall.gap < -2 * around.slack_at(position); }))
    position += clip_to_walls({}, near, 2 * around.tolerance_at(position));
  return position + make_way(around, position, {}, [](const Traits&) { return Vec2{}; }).displacement;
}

}  // namespace jostle::detail
