#include <jostle/steering/navigator.hpp>

#include "steering/navigator_snapshot.hpp"
#include "steering/navigator_state.hpp"
#include "steering/planner.hpp"
#include "steering/route_book.hpp"
#include "world/bodies/checks.hpp"

#include <bit>
#include <map>

namespace jostle {

using namespace detail;
using namespace detail::agent_flag;

namespace {

/// An order for this many bodies has its map made at once, so that the steps after it are not held up.
constexpr std::size_t kManyBodies = 1024;

void check_movers(const BodyStore& bodies, std::span<const BodyId> ids) {
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const Name name = ids.size() == 1 ? Name("id") : Name("ids", i);
    if (!bodies.is_moving(checked_body(bodies, ids[i], name)))
      reject_id(name, ids[i], "name a dynamic or a kinematic body");
  }
}

void check_goal_in(const BodyStore& bodies, const Goal& goal) {
  check_goal(goal);
  for (std::size_t i = 0; i < goal.bodies.size(); ++i)
    static_cast<void>(checked_body(bodies, goal.bodies[i], {"goal.bodies", i}));
}

/// The body's agent, which is blank if it had none. There must be room for it.
Agent& enlist(BodyId id, Orders& orders) {
  while (orders.agents.size() <= id.index) orders.agents.push_back({});
  Agent& agent = orders.agents[id.index];
  if (orders.find(id) == nullptr) agent = {.generation = id.generation};
  return agent;
}

/// The routes that take over from those that the bodies have, or else `kNothing`.
std::vector<std::uint32_t> find_successors(std::span<const BodyId> ids, const Orders& orders,
                                           RouteFinder& finder, Atlas& atlas) {
  std::vector<std::uint32_t> routes(ids.size(), kNothing);
  std::map<std::uint32_t, std::optional<std::uint32_t>> successors;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const Agent* agent = orders.find(ids[i]);
    if (agent == nullptr || agent->route == kNothing) continue;
    std::optional<std::uint32_t>& successor = successors[agent->route];
    if (!successor) {
      successor = finder.successor_of(agent->route);
      if (*successor != kNothing) atlas.share_search(agent->route, *successor);
    }
    routes[i] = *successor;
  }
  return routes;
}

std::vector<std::uint32_t> find_routes(std::span<const BodyId> ids, const Goal& goal, const BodyStore& bodies,
                                       const Orders& orders, RouteEdits& edits, Atlas& atlas) {
  // The bits of a radius that are left after this shift tell sizes apart to a sixteenth.
  constexpr unsigned kSizeShift = 48;
  RouteFinder finder(goal, orders, bodies, edits);
  std::vector routes = find_successors(ids, orders, finder, atlas);
  Aabb focus{bodies.motion(ids[0].index).position, bodies.motion(ids[0].index).position};
  std::map<std::uint64_t, const BodyTraits*, std::greater<>> largest_by_size;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (routes[i] != kNothing) continue;
    const Vec2 position = bodies.motion(ids[i].index).position;
    focus = merged(focus, {position, position});
    const BodyTraits& body = bodies.traits(ids[i].index);
    const BodyTraits*& largest = largest_by_size[std::bit_cast<std::uint64_t>(body.radius) >> kSizeShift];
    if (largest == nullptr || body.radius > largest->radius) largest = &body;
  }
  for (const auto& [size, largest] : largest_by_size) static_cast<void>(finder.route_for(*largest, focus));
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (routes[i] == kNothing) routes[i] = finder.route_for(bodies.traits(ids[i].index), focus);
  }
  return routes;
}

/// Gives an agent another route. If its goal has only been nudged, it does not start afresh.
void redirect(std::uint32_t route, const Orders& orders, Agent& agent) {
  const std::uint32_t former = std::exchange(agent.route, route);
  const Route& fresh = orders.routes[route];
  // A snapshot keeps targets shared, but not questions.
  const bool keeps_ways =
      former != kNothing && fresh.question->targets == orders.routes[former].question->targets;
  if (keeps_ways && !agent.is(kSeesEnd | kResting | kArrived)) return;
  agent.until_plan = 0;
  if (keeps_ways && !agent.is(kResting)) return agent.set(kArrived, false);
  agent.set_stall(0);
  agent.flags = kIsNew;
}

/// Makes the blocks that the bodies' ways will lead through, for maps that have none yet.
void prepare_maps(std::span<const BodyId> ids, std::span<const std::uint32_t> routes, NavigatorState& state) {
  const BodyStore& bodies = std::as_const(state).world().bodies;
  std::vector<std::uint8_t> is_fresh(state.orders.routes.size());
  for (const std::uint32_t number : routes)
    is_fresh[number] = state.atlas.map_of(number, state.orders.routes[number]).empty() ? 1 : 0;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const Route& route = state.orders.routes[routes[i]];
    NavMap& map = state.atlas.map_of(routes[i], route);
    if (is_fresh[routes[i]] == 0 || map.domain().area() == 0 || route.goal->flee_distance) continue;
    RouteSearch& search = state.atlas.search_for(routes[i], route);
    if (const auto foothold = map.foothold(
            map.into_domain(map.kind().to_map(bodies.motion(ids[i].index).position)), search.radius()))
      static_cast<void>(search.settle(foothold->node));
  }
}

template <class SpeedAt>
void send_bodies(std::span<const BodyId> ids, const Goal& goal, const SpeedAt& speed_at,
                 NavigatorState& state) {
  const BodyStore& bodies = std::as_const(state).world().bodies;
  Orders& orders = state.orders;
  check_movers(bodies, ids);
  check_goal_in(bodies, goal);
  if (ids.empty()) return;
  orders.agents.reserve(bodies.handle_count());
  RouteEdits edits(orders.routes);
  const std::vector routes = find_routes(ids, goal, bodies, orders, edits, state.atlas);
  if (ids.size() >= kManyBodies && !orders.routes[routes[0]].table)
    with_atlas(state, [&] { prepare_maps(ids, routes, state); });

  // Nothing can fail from here on.
  edits.keep();
  for (std::size_t i = 0; i < ids.size(); ++i) {
    Agent& agent = enlist(ids[i], orders);
    agent.speed = static_cast<float>(speed_at(i));
    if (agent.route != routes[i]) redirect(routes[i], orders, agent);
  }
}

/// A body that stands makes room at the speed that it last had, or else at this many radii in unit time.
constexpr double kStandingSpeedInRadii = 6;

void have_walk(BodyId id, Vec2 velocity, const BodyStore& bodies, Orders& orders) {
  Agent& agent = enlist(id, orders);
  const double speed = length(velocity);
  const bool stands = speed < 1 / limits::kMaxCoordinate;
  const unsigned flags = kWalks | (stands ? kResting : 0U);
  if ((agent.flags & (kWalks | kResting)) != flags) agent.flags = static_cast<std::uint16_t>(flags | kIsNew);
  if (agent.route != kNothing) agent.set_stall(0);
  agent.route = kNothing;
  agent.aim = stands ? Vec2{} : velocity / speed;
  if (!stands) agent.speed = static_cast<float>(speed);
  if (agent.speed == 0)
    agent.speed = static_cast<float>(kStandingSpeedInRadii * leading_radius(bodies.traits(id.index)));
}

}  // namespace

Navigator::Navigator(World& world, const NavigatorConfig& config)
    : state_(std::make_unique<NavigatorState>()) {
  check_navigator_config(config);
  state_->owner = &world;
  state_->orders.config = config;
  state_->orders.costs.fill(1);
}

Navigator::Navigator(Navigator&& other) noexcept = default;
Navigator& Navigator::operator=(Navigator&& other) noexcept = default;
Navigator::~Navigator() = default;

void Navigator::steer(double dt) {
  check_range("dt", dt, limits::kMinStep, limits::kMaxStep);
  steer_agents(*state_, dt);
}

void Navigator::send(std::span<const BodyId> ids, const Goal& goal, double speed) {
  check_speed("speed", speed);
  send_bodies(
      ids, goal, [&](std::size_t) { return speed; }, *state_);
}

void Navigator::send(std::span<const BodyId> ids, Vec2 goal, double speed) {
  send(ids, Goal::point(goal), speed);
}
void Navigator::send(BodyId id, const Goal& goal, double speed) { send(std::span(&id, 1), goal, speed); }
void Navigator::send(BodyId id, Vec2 goal, double speed) { send(id, Goal::point(goal), speed); }

void Navigator::send(std::span<const BodyId> ids, const Goal& goal, std::span<const double> speeds) {
  check_same_length("speeds", speeds.size(), "ids", ids.size());
  for (std::size_t i = 0; i < speeds.size(); ++i) check_speed({"speeds", i}, speeds[i]);
  send_bodies(
      ids, goal, [&](std::size_t i) { return speeds[i]; }, *state_);
}

void Navigator::walk(std::span<const BodyId> ids, std::span<const Vec2> velocities) {
  const BodyStore& bodies = std::as_const(*state_).world().bodies;
  check_same_length("velocities", velocities.size(), "ids", ids.size());
  check_movers(bodies, ids);
  check_vectors("velocities", velocities);
  state_->orders.agents.reserve(bodies.handle_count());
  for (std::size_t i = 0; i < ids.size(); ++i) have_walk(ids[i], velocities[i], bodies, state_->orders);
}

void Navigator::stop(std::span<const BodyId> ids) { walk(ids, std::vector<Vec2>(ids.size())); }

void Navigator::release(std::span<const BodyId> ids) {
  for (const BodyId id : ids) {
    if (state_->orders.find(id) != nullptr) state_->orders.agents[id.index] = {};
  }
}

void Navigator::set_priority(std::span<const BodyId> ids, int priority) {
  constexpr int kMostPriority = 255;
  check_range("priority", priority, 0, kMostPriority);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (status(ids[i]) == NavigationStatus::kNone)
      reject_id({"ids", i}, ids[i], "name a body that has an order");
  }
  for (const BodyId id : ids) state_->orders.agents[id.index].priority = static_cast<std::uint8_t>(priority);
}

void Navigator::set_cost(int layer, double cost) {
  check_layer("layer", layer);
  check_range("cost", cost, 1, kMostGroundCost);
  state_->orders.costs[static_cast<std::size_t>(layer)] = static_cast<float>(cost);
}

double Navigator::cost(int layer) const {
  check_layer("layer", layer);
  return state_->orders.costs[static_cast<std::size_t>(layer)];
}

NavigationStatus Navigator::status(BodyId id) const {
  const Agent* agent = state_->owner->contains(id) ? state_->orders.find(id) : nullptr;
  if (agent == nullptr) return NavigationStatus::kNone;
  if (agent->is(kUnreachable)) return NavigationStatus::kUnreachable;
  if (agent->is(kArrived)) return NavigationStatus::kArrived;
  return agent->is(kWalks) && agent->is(kResting) ? NavigationStatus::kIdle : NavigationStatus::kMoving;
}

bool Navigator::has_arrived(BodyId id) const { return status(id) == NavigationStatus::kArrived; }

void Navigator::statuses(std::span<const BodyId> ids, std::span<NavigationStatus> out) const {
  check_same_length("out", out.size(), "ids", ids.size());
  std::ranges::transform(ids, out.begin(), [&](BodyId id) { return status(id); });
}

std::optional<Goal> Navigator::goal(BodyId id) const {
  const Orders& orders = state_->orders;
  if (status(id) == NavigationStatus::kNone || orders.agents[id.index].route == kNothing) return std::nullopt;
  return *orders.routes[orders.agents[id.index].route].goal;
}

const NavigatorConfig& Navigator::config() const { return state_->orders.config; }

Path Navigator::find_path(Vec2 from, const Goal& goal, double radius, int layer) {
  const WorldState& world = std::as_const(*state_).world();
  check_vector("from", from);
  check_goal_in(world.bodies, goal);
  if (goal.flee_distance) reject("goal", "one to flee", "be one to reach");
  if (!(radius > 0 && radius <= limits::kMaxCoordinate))
    reject("radius", to_text(radius), "be above 0, up to 1e15");
  check_layer("layer", layer);
  const RouteQuestion question{
      .targets = targets_of(goal, world.bodies), .radius = radius, .focus = {from, from}};
  return with_atlas(*state_, [&] {
    RouteSearch search(state_->atlas.map_for(radius, static_cast<std::uint32_t>(layer)),
                       std::make_shared<const RouteQuestion>(question), world.torus);
    return path_from(search, from);
  });
}

Path Navigator::find_path(Vec2 from, Vec2 goal, double radius, int layer) {
  return find_path(from, Goal::point(goal), radius, layer);
}

std::vector<std::byte> Navigator::snapshot() const { return write_orders(state_->orders); }

void Navigator::restore(std::span<const std::byte> snapshot) { state_->orders = read_orders(snapshot); }

NavigatorSave Navigator::save() const {
  NavigatorSave save;
  save.saved_ = std::make_shared<const Orders>(state_->orders);
  return save;
}

void Navigator::rollback(const NavigatorSave& save) {
  rollback_after(save, [] {});
}

void Navigator::rollback_after(const NavigatorSave& save, FunctionRef<void()> first) {
  if (!save) reject("save", "empty", "come from Navigator::save");
  Orders orders = *save.saved_;
  first();
  state_->orders = std::move(orders);
}

}  // namespace jostle
