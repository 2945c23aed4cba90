#include <jostle/world/world.hpp>

#include "world/bodies/checks.hpp"
#include "world/character/resize.hpp"
#include "world/character/walker.hpp"
#include "world/world_editing.hpp"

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
  const std::uint32_t handle = checked_body(world.bodies, id);
  if (world.bodies.type(handle) != PhysicsType::kKinematic)
    reject_id("id", id, "name a kinematic body, to move as a character");
  if (world.bodies.traits(handle).is(flag::kFollower))
    reject_id("id", id, "not be a follower, to move as a character");
  check_vector("displacement", displacement);
  check_options(options);
  return plan_move(world.character_world(), handle, displacement, options);
}

/// The hits of a move that are not among the `known` ones. The first on each side of each thing counts.
Touches new_touches(const Touches& known, const std::vector<Encounter>& encounters, Vec2 displacement) {
  Touches touches;
  for (const auto& [hit, surface, depth, own_part] : encounters) {
    const std::pair key(hit.body.index, hit.side);
    if (const auto old = known.find(key); old != known.end() && old->second.other == hit.body) continue;
    touches.try_emplace(key, Touch{hit.body, hit.normal, hit.point, depth, dot(displacement, hit.normal),
                                   hit.cell, own_part, hit.part});
  }
  return touches;
}

/// The shifts of the bodies that a move displaces, with that move added.
VectorsByHandle new_shifts(const WorldState& world, std::span<const Placing> placings) {
  VectorsByHandle shifts;
  for (const auto& [handle, position] : placings) {
    const Vec2 shift = world.torus.shortest(position - world.bodies.motion(handle).position);
    const auto old = world.pushes.shifts.find(handle);
    if (shift != Vec2{})
      shifts[handle] = within_limits(old != world.pushes.shifts.end() ? old->second + shift : shift);
  }
  return shifts;
}

}  // namespace

MoveResult World::preview_move(BodyId id, Vec2 displacement, const MoveOptions& options) const {
  return checked_plan(state(), id, displacement, options).result;
}

MoveResult World::move_and_slide(BodyId id, Vec2 displacement, const MoveOptions& options) {
  WorldState& world = state();
  MovePlan plan = checked_plan(world, id, displacement, options);
  const auto known = world.characters.find(id.index);
  const Touches none;
  Touches touches = new_touches(known != world.characters.end() ? known->second.touches : none,
                                plan.encounters, displacement);
  plan.shoved.push_back({id.index, plan.result.position});
  VectorsByHandle shifts = new_shifts(world, plan.shoved);
  world.placement().reserve(plan.shoved.size(), /*statics=*/false);
  Character& character = world.characters[id.index];

  // Nothing can fail from here on.
  if (world.bodies.rigid_state(id.index).angular_velocity != 0)
    world.bodies.edit_rigid_state(id.index, [](RigidState& state) { state.angular_velocity = 0; });
  character.stance = stance_of(options);
  character.bears_weight = options.bears_weight;
  if (!options.bears_weight) character.sink_speed.reset();
  character.passed = std::move(plan.passed);
  for (const auto& [key, touch] : touches)
    character.touches.erase(key);  // Of a removed body with that handle.
  character.touches.merge(touches);
  for (const auto& [handle, shift] : shifts) world.pushes.shifts.erase(handle);
  world.pushes.shifts.merge(shifts);
  for (const auto& [handle, position] : plan.shoved) {
    if (position == world.bodies.motion(handle).position) continue;
    const Disturbance disturbance(world, handle);
    world.placement().teleport(handle, position);
  }
  return std::move(plan.result);
}

Footing World::footing(BodyId id) const {
  const std::uint32_t handle = checked_body(state().bodies, id);
  return state().bodies.traits(handle).is(flag::kInert) ? Footing{}
                                                        : footing_of(state().character_world(), handle);
}

bool World::try_resize(BodyId id, const Shape& shape, Side anchor) {
  const std::uint32_t handle = checked_body(state().bodies, id);
  check_side("anchor", anchor);
  check_fit(state().torus, type(id), shape);
  const std::optional<Vec2> place =
      place_for(state().character_world(), handle, ShapeParts(shape, angle(id)).view(), anchor);
  if (!place) return false;
  check_vector("position", *place);
  Geometry geometry = prepare_geometry(state(), handle, shape, angle(id));
  move_body(state(), handle, *place);
  state().bodies.set_geometry(handle, std::move(geometry));
  state().placement().place(handle);
  return true;
}

}  // namespace jostle
