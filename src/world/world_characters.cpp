#include <jostle/world/world.hpp>

#include "world/character/walker.hpp"
#include "world/placement.hpp"
#include "world/world_checks.hpp"

#include <algorithm>

namespace jostle {

using namespace detail;

namespace {

void check_options(const MoveOptions& options) {
  constexpr double kQuarterTurn = std::numbers::pi / 2;
  if (!(options.max_slope >= 0 && options.max_slope < kQuarterTurn))
    reject("max_slope", to_text(options.max_slope), "be in radians, from 0 to below a quarter turn (1.57)");
  check_size("step_height", options.step_height);
  if (options.snap_distance) check_size("snap_distance", *options.snap_distance);
  check_range("max_push_mass", options.max_push_mass, 0, HUGE_VAL);
}

MovePlan checked_plan(const WorldState& world, BodyId id, Vec2 displacement, const MoveOptions& options) {
  const std::uint32_t handle = checked_body(world, id);
  if (world.bodies.type(handle) != PhysicsType::kKinematic)
    reject_id("id", id, "name a kinematic body, to move as a character");
  if (world.bodies.traits(handle).is(flag::kFollower))
    reject_id("id", id, "not be a follower, to move as a character");
  check_vector("displacement", displacement);
  check_options(options);
  return plan_move(world, handle, displacement, options);
}

void remember_touches(Character& character, const std::vector<Encounter>& encounters, Vec2 displacement) {
  for (const auto& [hit, surface, depth] : encounters) {
    Touch& touch = character.touches[{hit.body.index, hit.side}];
    if (touch.other != hit.body)
      touch = {hit.body, hit.normal, hit.point, depth, dot(displacement, hit.normal), hit.cell};
  }
}

/// Whether a hull at `position` is in nothing solid, or no deeper than the body is already.
bool has_room(Surroundings& around, const Hull& hull, Vec2 position) {
  const Hull old_hull = std::exchange(around.mover().hull, hull);
  const Vec2 old_position = around.world().bodies.motion(around.body().handle).position;
  around.mover().one_ways = OneWays::kNever;
  return std::ranges::none_of(around.all_walls(position, {}), [&](const Wall& wall) {
    const bool is_soft = !wall.obstacle.owner->is(flag::kFixed | flag::kKinematic);
    const double old_gap = is_soft ? wall.obstacle.separation_from(old_hull, old_position - position).gap : 0;
    return wall.gap < std::min(old_gap, 0.0) - around.tolerance_at(position) / 2;
  });
}

}  // namespace

MoveResult World::preview_move(BodyId id, Vec2 displacement, const MoveOptions& options) const {
  return checked_plan(state(), id, displacement, options).result;
}

MoveResult World::move_and_slide(BodyId id, Vec2 displacement, const MoveOptions& options) {
  WorldState& world = state();
  MovePlan plan = checked_plan(world, id, displacement, options);
  Character& character = world.characters[id.index];
  character.stance = stance_of(options);
  character.passed = std::move(plan.passed);
  remember_touches(character, plan.encounters, displacement);
  plan.shoved.push_back({id.index, plan.result.position});
  for (const auto& [handle, position] : plan.shoved) {
    if (position != world.bodies.motion(handle).position) teleport(world, handle, position);
  }
  return std::move(plan.result);
}

Footing World::footing(BodyId id) const {
  const std::uint32_t handle = checked_body(state(), id);
  return state().bodies.traits(handle).is(flag::kInert) ? Footing{} : footing_of(state(), handle);
}

bool World::try_resize(BodyId id, const Shape& shape, Side anchor) {
  WorldState& world = state();
  const std::uint32_t handle = checked_body(world, id);
  check_side("anchor", anchor);
  const ShapeHull resized(shape, angle(id));
  const std::vector<Placing> none;
  Surroundings around(world, handle, none);
  recall_last_move(around);
  const Vec2 outward = normal_of(anchor, world.config.up);
  const Vec2 place =
      position(id) + outward * (extent(around.mover().hull, outward) - extent(resized.view(), outward));
  around.mover().width = narrowest_width(resized.view());
  if (!has_room(around, resized.view(), place)) return false;
  set_position(id, place);
  set_shape(id, shape);
  return true;
}

}  // namespace jostle
