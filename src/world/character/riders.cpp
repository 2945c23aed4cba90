#include "world/character/riders.hpp"

#include "core/turned.hpp"
#include "world/bodies/impulses.hpp"
#include "world/character/make_way.hpp"
#include "world/character/passengers.hpp"
#include "world/character/senses.hpp"
#include "world/character/shove.hpp"
#include "world/narrow_phase/terrain_sensing.hpp"
#include "world/terrain/way_out.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

void lift_out(const CharacterWorld& world, std::uint32_t handle, const Placement& placement) {
  if (!world.bodies.traits(handle).is(flag::kPlaced) && world.terrain.changes().empty()) return;
  Surroundings around(world, handle);
  const Vec2 position = world.bodies.motion(handle).position;
  const Vec2 freed = way_out(around.wall_set(), around.mover(), position);
  if (freed != position) placement.teleport(handle, freed);
}

Vec2 expected_velocity(const CharacterWorld& world, const Rider& rider, double dt) {
  Vec2 carried;
  if (rider.floor != kNothing) {
    carried = velocity_at(world.bodies, world.torus, rider.floor,
                          world.bodies.motion(rider.floor).position + rider.foot);
    // A character is never pushed back, so one that sank with a soft floor would press it down for ever.
    const Vec2 up = normalized(world.up);
    if (!world.bodies.traits(rider.floor).is(flag::kKinematic))
      carried -= up * std::min(0.0, dot(carried, up));
  }
  const Vec2 velocity = within_limits(rider.own.velocity + carried + rider.belt);
  if (velocity == Vec2{}) return {};
  Surroundings around(world, rider.handle);
  const Vec2 wanted = velocity * dt;
  const Vec2 allowed = around.wall_set().slide(around.mover(), rider.own.position, wanted);
  return allowed == wanted ? velocity : within_limits(allowed / dt);
}

/// Makes one body of a character and its dynamic floor for this step, as an inelastic impact along gravity
/// would. So an impulse that the floor has been given since the last step is shared by both masses, as a
/// raft's lift is.
void bear_down(const StepContext& context, const Rider& rider, std::optional<double> sink_speed,
               BodyStore& bodies) {
  BodyTraits& floor = bodies.traits(rider.floor);
  Vec2& velocity = bodies.motion(rider.floor).velocity;
  const double mass = bodies.record(rider.handle).mass;
  const double both = 1 / double{floor.inverse_mass} + mass;
  const Vec2 down = normalized(context.gravity);
  const Vec2 lag = down * (sink_speed.value_or(dot(velocity, down)) - dot(velocity, down));
  const Vec2 missing_gravity = context.gravity * context.dt - context.gravity_gain(bodies, floor);
  velocity = within_limits(velocity + (lag + missing_gravity) * (mass / both));
  floor.inverse_mass = static_cast<float>(1 / both);
}

Rider rider_of(const CharacterWorld& world, std::uint32_t handle, const Character& character) {
  Rider rider{.handle = handle, .own = world.bodies.motion(handle)};
  const std::optional<Encounter> floor = character.stance.top_down ? std::nullopt : floor_of(world, handle);
  if (!floor) return rider;
  rider.belt = belt_velocity(world, floor->hit);
  const std::uint32_t below = floor->hit.body.index;
  if (!world.bodies.is_awake(below)) return rider;
  rider.floor = below;
  rider.foot = world.torus.reduced(floor->hit.point - world.bodies.motion(below).position);
  rider.floor_angle = world.bodies.details(below).geometry.angle;
  rider.bears_down = character.bears_weight && world.bodies.type(below) == PhysicsType::kDynamic &&
                     !world.bodies.traits(below).is(flag::kRigid);
  return rider;
}

bool rides_rigid_body(const BodyStore& bodies, const Rider& rider) {
  if (rider.floor == kNothing) return false;
  const BodyTraits& floor = bodies.traits(rider.floor);
  return floor.is(flag::kRigid) && !floor.is(flag::kUnpushed);
}

/// A move does not shove a body that has a joint. So what a character has walked into is given the
/// character's speed there, unless the character rides it.
void nudge_jointed_bodies(const CharacterWorld& world, const Rider& rider, const Character& character,
                          std::span<const Passenger> ridden, double dt, BodyStore& bodies) {
  for (const auto& [key, touch] : character.touches) {
    const std::uint32_t handle = touch.other.index;
    if (!bodies.contains(touch.other) || std::ranges::count(ridden, handle, &Passenger::floor) > 0 ||
        bodies.rigid_state(handle).joint_count == 0 ||
        bodies.traits(handle).is(flag::kFixed | flag::kUnpushed | flag::kAsleep) ||
        !world.filter.between(bodies.traits(rider.handle), bodies.traits(handle)).solid)
      continue;
    const double lag =
        touch.closing / dt - dot(velocity_at(bodies, world.torus, handle, touch.point), touch.normal);
    const double lever = cross(arm_to(bodies, world.torus, handle, touch.point), touch.normal);
    const double impulse = lag / (1 / bodies.record(handle).mass + 1 / bodies.record(rider.handle).mass +
                                  lever * lever * inverse_inertia(bodies, bodies.traits(handle)));
    if (impulse > 0) apply(kick_of(bodies, handle, touch.normal * impulse, lever * impulse), handle, bodies);
  }
}

/// A character that is past a plane by less than this share of the tolerance has not crossed it.
constexpr double kRoundingShare = 1e-3;

/// Moves characters once the other bodies have moved. It is a view.
struct Carrier {
  const CharacterWorld& world;
  const SweptBodies& bodies;
  const Placement& placement;
  WallSet& walls;
  TouchingPairs& touching;

  /// How far a moving body has come in this step.
  [[nodiscard]] Vec2 travel_of(std::uint32_t handle) const {
    if (!world.bodies.is_awake(handle)) return {};
    return world.bodies.motion(handle).position - bodies.first_leg(world.bodies.slot(handle)).start;
  }

  /// How far the point that a character stands on has come in this step.
  [[nodiscard]] Vec2 travel_of_floor(const Rider& rider) const {
    if (rider.floor == kNothing) return {};
    const double turn = world.bodies.details(rider.floor).geometry.angle - rider.floor_angle;
    return turn == 0 ? travel_of(rider.floor)
                     : travel_of(rider.floor) + (turned(rider.foot, direction(turn)) - rider.foot);
  }

  /// Unlike a teleport, this leaves the folding of a wrapping world to the end of the step.
  void shift(std::uint32_t handle, Vec2 position) const {
    if (!world.bodies.is_awake(handle)) return;
    position = within_limits(position);
    const Vec2 change = position - std::exchange(placement.bodies.motion(handle).position, position);
    if (change == Vec2{}) return;
    placement.place(handle);
    sense_terrain(bodies, world.bodies.slot(handle), walls, touching);
    world.filter.followers.for_each_of(handle, [&](std::uint32_t follower) {
      shift(follower, world.bodies.motion(follower).position + change);
    });
  }

  /// Takes a character along with its floor, and out of the way of kinematic bodies. Returns their planes.
  [[nodiscard]] std::vector<Wall> carry(const Rider& rider) const {
    Surroundings around(world, rider.handle);
    const Vec2 wanted = (rider.own.velocity + rider.belt) * bodies.dt() + travel_of_floor(rider);
    Yielding way = make_way(around, rider.own.position, wanted,
                            [&](const BodyTraits& body) { return travel_of(body.handle); });
    shift(rider.handle, rider.own.position + way.displacement);
    return std::move(way.pushers);
  }

  /// Shoves the crates and characters that a character has been taken into, and takes it back as far as they
  /// do not give.
  void clear_the_way(const Rider& rider) const {
    const Vec2 from = rider.own.position;
    const Vec2 moved = world.bodies.motion(rider.handle).position - from;
    if (moved == Vec2{}) return;
    Surroundings around(world, rider.handle);
    Shover shover(world, rider.handle, {.moves_characters = true});
    std::vector<Wall> holding =
        bodies_run_into(around, from, moved, [&](const BodyTraits& body) { return travel_of(body.handle); });
    if (holding.empty()) return;
    for (Wall& wall : holding) {
      const Vec2 push = wall.normal * (dot(wall.normal, moved) - wall.gap);
      wall.gap += dot(wall.normal, shover.shove(wall.obstacle.owner->handle, push));
    }
    for (const auto& [handle, position] : shover.shoved()) shift(handle, position);
    const Vec2 back = clip_to_walls(moved, holding, 0) - moved;
    Vec2 kept = moved + around.wall_set().slide(around.mover(), from + moved, back);
    // A wall may bar the shortest way back. The character then goes back along the way that it came.
    if (first_crossed(holding, kept, around.tolerance_at(from) * kRoundingShare)) {
      const std::optional<Block> block = first_crossed(holding, moved, 0);
      kept = around.wall_set().slide(around.mover(), from, block ? moved * block->t : moved);
    }
    shift(rider.handle, from + kept);
  }

  void report_pusher(const Rider& rider, const Wall& wall) const {
    const BodyTraits& body = world.bodies.traits(rider.handle);
    const BodyTraits& pusher = *wall.obstacle.owner;
    if (!world.filter.between(body, pusher).report) return;
    const Vec2 from = rider.own.position;
    const Vec2 moved = world.bodies.motion(rider.handle).position - from;
    const double near = tolerance(world.bodies.width(body), from);
    const Separation end{wall.normal, wall.gap - dot(wall.normal, moved)};
    const bool crushed = end.gap < -near;
    if (end.gap > near || (crushed && world.bodies.one_way(pusher))) return;
    const Vec2 point =
        contact_point(world.bodies.parts(body), world.bodies.parts(pusher), wall.obstacle.a - moved, end);
    // It is listed at time 1, so that an earlier contact of the pair describes the event if there is one.
    TouchingPair pushed = ContactDescriber{world.filter, bodies.context()}.of_pair(
        body, pusher, {.normal = wall.normal, .point = from + moved + point, .time = 1});
    (is_source(body, pusher) ? pushed.event.src_crushed : pushed.event.dst_crushed) = crushed;
    touching.push_back(pushed);
  }

  void report_touches(std::uint32_t handle, const Character& character) const {
    const ContactDescriber describer{world.filter, bodies.context()};
    const BodyTraits& body = world.bodies.traits(handle);
    for (const auto& [key, touch] : character.touches) {
      if (!world.bodies.contains(touch.other)) continue;
      const BodyTraits& other = world.bodies.traits(touch.other.index);
      if (other.is(flag::kInert) || !world.filter.between(body, other).report) continue;
      const ContactPoint contact{.normal = touch.normal,
                                 .point = touch.point,
                                 .depth = touch.depth,
                                 .approach_speed = touch.closing / bodies.dt(),
                                 .part = touch.part,
                                 .other_part = touch.other_part};
      touching.push_back(other.is(flag::kFixed) ? describer.of_static(body, other, contact, touch.cell)
                                                : describer.of_pair(body, other, contact));
    }
  }
};

}  // namespace

void Riders::board(const CharacterWorld& world, const StepContext& context, const Placement& placement) {
  riders_.clear();
  passengers_.clear();
  for (const auto& [handle, character] : world.characters) {
    JOSTLE_ASSERT(world.bodies.type(handle) == PhysicsType::kKinematic);
    lift_out(world, handle, placement);
    const Rider rider = rider_of(world, handle, character);
    riders_.push_back(rider);
    if (rider.bears_down) bear_down(context, rider, character.sink_speed, placement.bodies);
    std::span<const Passenger> ridden;
    if (rides_rigid_body(world.bodies, rider)) {
      const bool weighs = character.bears_weight || world.bodies.rigid_state(rider.floor).joint_count > 0;
      const Vec2 weight = weighs ? context.gravity * world.bodies.record(handle).mass : Vec2{};
      ridden = add_passenger(world, {handle, rider.floor, rider.foot, weight}, passengers_);
    }
    nudge_jointed_bodies(world, rider, character, ridden, context.dt, placement.bodies);
  }
  // The lowest go first, since a character can stand on another.
  std::ranges::sort(riders_, {}, [&](const Rider& rider) {
    return std::pair(dot(rider.own.position, world.up), rider.handle);
  });
  for (const Rider& rider : riders_)
    placement.bodies.motion(rider.handle).velocity = expected_velocity(world, rider, context.dt);
}

const TouchingPairs& Riders::carry(const CharacterWorld& world, const SweptBodies& bodies,
                                   const Placement& placement, Characters& characters) {
  touching_.clear();
  const Carrier carrier{world, bodies, placement, walls_.bind(world.terrain), touching_};
  for (auto& [handle, character] : characters) {
    carrier.report_touches(handle, character);
    character.touches.clear();
  }
  std::vector<std::pair<const Rider*, Wall>> pushes;
  for (const Rider& rider : riders_) {
    for (const Wall& pusher : carrier.carry(rider)) pushes.emplace_back(&rider, pusher);
  }
  for (const Rider& rider : riders_) carrier.clear_the_way(rider);
  for (const auto& [rider, pusher] : pushes) carrier.report_pusher(*rider, pusher);
  return touching_;
}

void Riders::alight(const StepContext& context, BodyStore& bodies, Characters& characters) const {
  for (const Rider& rider : riders_) {
    bodies.motion(rider.handle).velocity = rider.own.velocity;
    std::optional<double>& sink_speed = characters.at(rider.handle).sink_speed;
    sink_speed.reset();
    if (!rider.bears_down) continue;
    sink_speed = dot(bodies.motion(rider.floor).velocity, normalized(context.gravity));
    bodies.refresh(rider.floor);
  }
}

}  // namespace jostle::detail
