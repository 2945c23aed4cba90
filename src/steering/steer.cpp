// One call of `Navigator::steer`. docs/architecture.md describes its parts.

#include "core/division.hpp"
#include "steering/crowd/choice.hpp"
#include "steering/navigator_state.hpp"
#include "steering/planner.hpp"
#include "steering/route_book.hpp"
#include "world/world_editing.hpp"

namespace jostle::detail {
namespace {

/// Jams are counted once in the time that the quickest agent takes for this many typical radii.
constexpr double kCrowdingIntervalInRadii = 12;
constexpr std::size_t kTurnsPerTask = 1024;

bool is_goal(const Orders& orders, BodyId id) {
  return std::ranges::any_of(orders.routes, [&](const Route& route) {
    return route.goal && std::ranges::find(route.goal->bodies, id) != route.goal->bodies.end();
  });
}

void list_doors(const WorldState& world, const Orders& orders, std::vector<Door>& doors) {
  const BodyStore& bodies = world.bodies;
  doors.clear();
  for (std::uint32_t slot = 0; slot < bodies.moving.size(); ++slot) {
    const BodyTraits& body = bodies.moving.traits[slot];
    if (!body.is(flag::kKinematic) || !body.is(flag::kShaped) || body.is(flag::kRemoved | flag::kFollower))
      continue;
    const bool moves =
        bodies.moving.motions[slot].velocity != Vec2{} || bodies.rigid_state(body).angular_velocity != 0;
    if (moves || world.characters.contains(body.handle) || agent_of(bodies, orders, body) != nullptr ||
        is_goal(orders, bodies.id(body.handle)))
      continue;
    doors.push_back({body.handle, body.layer, bodies.bounds_of(body.handle),
                     bodies.details(body).geometry.angle, bodies.width(body)});
  }
  std::ranges::sort(doors, {}, &Door::handle);
}

AgentView view_of(const WorldState& world, const Orders& orders, const AgentCensus& census, const Turn& turn,
                  double dt) {
  const BodyTraits& body = turn.array_in(world.bodies).traits[turn.slot];
  const Motion& motion = turn.array_in(world.bodies).motions[turn.slot];
  const Route* route = turn.draft.route != kNothing ? &orders.routes[turn.draft.route] : nullptr;
  const double radius = leading_radius(body);
  return {.handle = body.handle,
          .position = motion.position,
          .velocity = motion.velocity,
          .radius = radius,
          .solid = world.rules.solid(body.layer),
          .dt = dt,
          .interval = dt * turn.steps,
          .acceleration = acceleration_of(orders.config, turn.draft.speed, radius),
          .looks_far = turn.looks_far,
          .route = route,
          .formation = route != nullptr ? &census.formation_of(*route) : nullptr};
}

/// Plans for the agents that are due to. Those that may search or renew a table go in order. The rest only
/// read a table, and are planned in parallel afterwards.
void plan_turns(NavigatorState& state, double dt, RouteEdits& edits) {
  constexpr std::size_t kPlansPerTask = 64;
  const WorldState& world = std::as_const(state).world();
  const Orders& orders = state.orders;
  Wayfinder wayfinder(state.atlas, world.bodies, orders, state.census, edits);
  const Planner planner{state.atlas, wayfinder, world.bodies, world.torus, state.census, orders.config};
  const auto plan = [&](Turn& turn) {
    planner.plan(view_of(world, orders, state.census, turn, dt), turn.draft);
  };
  Buffer<Turn*>& later = state.parallel_plans;
  later.clear();
  for (Turn& turn : state.census.turns()) {
    if (!turn.plans) continue;
    Agent& agent = turn.draft;
    const BodyTraits& body = turn.array_in(world.bodies).traits[turn.slot];
    const Vec2 position = turn.array_in(world.bodies).motions[turn.slot].position;
    // A body's size or layer may have changed since it was sent.
    if (const Route& old = orders.routes[agent.route]; !old.suits(body.layer, leading_radius(body)))
      agent.route = RouteFinder(*old.goal, orders, world.bodies, edits).route_for(body, {position, position});
    if (!orders.routes[agent.route].goal->flee_distance && wayfinder.is_settled(agent.route)) {
      later.push_back(&turn);
    } else {
      plan(turn);
    }
  }
  parallel_blocks(*world.executor, later.size(), kPlansPerTask, [&](std::size_t, Range range) {
    for (std::size_t i = range.begin; i < range.end; ++i) plan(*later[i]);
  });
}

/// Finds the walls around all whose turn it is.
void find_near_blocks(NavigatorState& state) {
  const WorldState& world = std::as_const(state).world();
  const Orders& orders = state.orders;
  state.near_blocks.assign(state.census.turns().size(), {});
  if (!orders.config.avoid) return;
  NearBlock* near = state.near_blocks.data();
  for (const Turn& turn : state.census.turns()) {
    const std::uint32_t route = turn.draft.route;
    const BodyArray& array = turn.array_in(world.bodies);
    const BodyTraits& body = array.traits[turn.slot];
    NavMap& map = route != kNothing ? state.atlas.map_of(route, orders.routes[route])
                                    : state.atlas.map_for(leading_radius(body), body.layer);
    const BlockPlace place = BlockPlace::of(map.kind().to_map(array.motions[turn.slot].position));
    *near++ = {map.domain().contains(place) ? &map.surveyed(place) : nullptr, &map.kind()};
  }
}

void choose_velocities(NavigatorState& state, double dt) {
  constexpr std::size_t kTurnsAhead = 4;
  const WorldState& world = std::as_const(state).world();
  const Chooser chooser{state.census.grid(), state.census.headings(), world.torus, state.orders.config,
                        state.census.has_one_goal()};
  const std::span turns = state.census.turns();
  parallel_blocks(*world.executor, turns.size(), kTurnsPerTask, [&](std::size_t, Range range) {
    for (std::size_t i = range.begin; i < range.end; ++i) {
      prefetch(state.near_blocks[std::min(i + kTurnsAhead, turns.size() - 1)].block);
      const auto [block, kind] = state.near_blocks[i];
      const AgentView view = view_of(world, state.orders, state.census, turns[i], dt);
      turns[i].draft.set(agent_flag::kIsNew, false);
      const bool has_walls = block != nullptr && !block->walls.empty();
      chooser.choose(
          view,
          has_walls ? NearWalls{block->walls, kind->to_map(view.position) - block->place.corner(), kind->cell}
                    : NearWalls{},
          turns[i].draft);
    }
  });
}

void keep_drafts(const BodyStore& bodies, std::span<const Turn> turns, Orders& orders,
                 std::span<Drive> drives) {
  for (const Turn& turn : turns) {
    orders.agents[turn.array_in(bodies).traits[turn.slot].handle] = turn.draft;
    Drive& drive = drives[turn.slot + (turn.is_asleep ? bodies.moving.size() : 0)];
    drive = {turn.draft.desired_x, turn.draft.desired_y, drive.most_change};
  }
}

void apply_drives(std::span<const Drive> drives, WorldState& world) {
  for (BodyArray* array : {&world.bodies.moving, &world.bodies.asleep}) {
    for (std::uint32_t slot = 0; slot < array->size(); ++slot) {
      const Drive& drive = drives[slot];
      if (drive.most_change < 0) continue;
      const Vec2 desired{drive.desired_x, drive.desired_y};
      Vec2& velocity = array->motions[slot].velocity;
      const Vec2 change = desired - velocity;
      // What is left of the change is exactly 0 once the body can make it all.
      velocity = desired - change * std::max(0.0, 1 - drive.most_change / (length(change) + kTinyDivisor));
      if (velocity != Vec2{}) stir(world, array->traits[slot].handle);
    }
    drives = drives.subspan(array->size());
  }
}

/// The routes of a goal are dropped once no body has that. A body that does not move for now keeps its order.
void drop_unused_routes(const BodyStore& bodies, AgentCensus& census, Orders& orders, Atlas& atlas) {
  const auto is_unused = [&](const Route& route) { return route.goal && !census.has_members(route); };
  if (std::ranges::none_of(orders.routes, is_unused)) return;
  for (const BodyTraits& body : bodies.fixed.traits) {
    const Agent* agent = agent_of(bodies, orders, body);
    if (agent != nullptr && agent->route != kNothing) census.add_member(orders.routes[agent->route]);
  }
  for (std::uint32_t number = 0; number < orders.routes.size(); ++number) {
    if (!is_unused(orders.routes[number])) continue;
    orders.routes[number] = {};
    atlas.drop_route(number);
  }
}

void drop_unused_tables(std::span<const Tally> tallies, Orders& orders) {
  for (std::size_t route = 0; route < tallies.size(); ++route) {
    if (tallies[route].count < kLeastTabledCrowd) orders.routes[route].table.reset();
  }
}

bool is_time_to_count(const Orders& orders, const AgentCensus& census) {
  double top_speed = 0;
  for (const Tally& tally : census.tallies()) top_speed = std::max(top_speed, tally.top_speed);
  return orders.config.crowding_cost > 0 && (orders.time - orders.crowding_counted_at) * top_speed >
                                                kCrowdingIntervalInRadii * census.typical_radius();
}

}  // namespace

void follow_world(NavigatorState& state) {
  const WorldState& world = std::as_const(state).world();
  list_doors(world, state.orders, state.doors);
  state.atlas.follow(world.terrain, world.torus, world.rules, state.doors, state.orders.costs);
}

void steer_agents(NavigatorState& state, double dt) {
  WorldState& world = state.world();
  Orders& orders = state.orders;
  // The clock starts with the first order, so a navigator that has had none is like a new one.
  if (orders.agents.empty()) return;
  state.census.take(world.bodies, world.torus, orders, dt);
  const bool counts = is_time_to_count(orders, state.census);
  const std::shared_ptr crowding =
      counts ? count_crowding(world.bodies, orders, state.census.typical_radius()) : orders.crowding;
  RouteEdits edits(orders.routes);
  const std::uint32_t next_to_renew =
      renew_routes(world.bodies, orders, state.census.tallies(), crowding, edits);
  with_atlas(state, [&] {
    plan_turns(state, dt, edits);
    find_near_blocks(state);
  });
  choose_velocities(state, dt);

  // Nothing can fail from here on.
  edits.keep();
  keep_drafts(world.bodies, state.census.turns(), orders, state.census.drives());
  apply_drives(state.census.drives(), world);
  drop_unused_routes(world.bodies, state.census, orders, state.atlas);
  drop_unused_tables(state.census.tallies(), orders);
  orders.crowding = crowding;
  if (counts) orders.crowding_counted_at = orders.time;
  orders.next_to_renew = next_to_renew;
  orders.time += dt;
  ++orders.steps;
}

}  // namespace jostle::detail
