#include <jostle/world/world.hpp>

#include "world/character/resize.hpp"
#include "world/character/walker.hpp"
#include "world/placement.hpp"
#include "world/world_checks.hpp"

#include <cmath>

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
  const std::uint32_t handle = checked_body(state(), id);
  check_side("anchor", anchor);
  check_fit(state(), type(id), shape);
  const std::optional<Vec2> place = place_for(state(), handle, ShapeHull(shape, angle(id)).view(), anchor);
  if (!place) return false;
  set_position(id, *place);
  set_shape(id, shape);
  return true;
}

}  // namespace jostle
