#include "steering/navigator_snapshot.hpp"

#include "world/bodies/checks.hpp"
#include "world/snapshot/envelope.hpp"

#include <map>

namespace jostle::detail {
namespace {

constexpr SnapshotKind kNavigatorSnapshot{{'J', 'O', 'S', 'T', 'L', 'E', 'N', '\n'}, 1, "a navigator"};
static_assert(sizeof(Target) == 40 && sizeof(Crowding::Patch) == 24 && sizeof(NodeRoute) == 48 &&
                  sizeof(RouteEnd) == 48,
              "these are written whole");

void write_optional(const std::optional<double>& value, ByteWriter& out) {
  out.put(static_cast<std::uint8_t>(value ? 1 : 0), value.value_or(0));
}

std::optional<double> read_optional(ByteReader& in) {
  const bool is_there = in.get<std::uint8_t>() != 0;
  const auto value = in.get<double>();
  return is_there ? std::optional(value) : std::nullopt;
}

void write_value(const Goal& goal, ByteWriter& out) {
  out.put_list<Vec2>(goal.points);
  out.put_list<Aabb>(goal.areas);
  out.put_list<BodyId>(goal.bodies);
  out.put(goal.within);
  write_optional(goal.flee_distance, out);
}

void read_value(ByteReader& in, Goal& goal) {
  in.get_list(goal.points);
  in.get_list(goal.areas);
  in.get_list(goal.bodies);
  goal.within = in.get<double>();
  goal.flee_distance = read_optional(in);
  check_goal(goal);
}

void write_value(const std::vector<Target>& targets, ByteWriter& out) { out.put_list<Target>(targets); }

void read_value(ByteReader& in, std::vector<Target>& targets) {
  in.get_list(targets);
  for (const Target& target : targets) {
    if (target.box != kLostTarget.box) check_box("a target", target.box);
    check_size("half of a target's radius", target.skin / 4);
  }
}

void write_value(const Crowding& crowding, ByteWriter& out) {
  out.put(crowding.cell);
  out.put_list<Crowding::Patch>(crowding.patches);
}

void read_value(ByteReader& in, Crowding& crowding) {
  crowding.cell = in.get<double>();
  in.get_list(crowding.patches);
  require(crowding.cell > 0 && std::isfinite(crowding.cell) &&
              std::ranges::is_sorted(crowding.patches, {}, &Crowding::Patch::place),
          "the jams are out of order");
  for (const Crowding::Patch& patch : crowding.patches) check_range("a jam", patch.jam, 0, 1);
  crowding.index();
}

void write_value(const RouteTable& table, ByteWriter& out) {
  out.put(table.kind.walls, table.kind.origin, table.kind.cell, table.tree.radius);
  out.put_list<NodeRoute>(table.tree.nodes);
  out.put_list<std::array<Vec2, 4>>(table.tree.bends);
  out.put_list<RouteEnd>(table.tree.ends);
}

void read_value(ByteReader& in, RouteTable& table) {
  // No map has a point further out than this, in cells.
  constexpr double kFurthest = 1e30;
  table.kind = {in.get<LayerBits>(), in.get<Vec2>(), in.get<double>()};
  RouteTree& tree = table.tree;
  tree.radius = in.get<double>();
  in.get_list(tree.nodes);
  in.get_list(tree.bends);
  in.get_list(tree.ends);
  const auto is_in_map = [](Vec2 point) { return length(point) < kFurthest; };
  const auto is_among = [](std::uint32_t number, const auto& list) {
    return number == kNothing || number < list.size();
  };
  bool is_sound = tree.radius > 0 && tree.radius <= kAmpleClearance;
  for (const NodeRoute& node : tree.nodes) {
    is_sound &= is_in_map(node.point) && node.cost >= 0 && node.ground_cost >= 1 &&
                node.end < tree.ends.size() && is_among(node.next, tree.nodes) &&
                is_among(node.corner, tree.nodes) && is_among(node.bends, tree.bends);
  }
  for (const std::array<Vec2, 4>& bends : tree.bends) is_sound &= std::ranges::all_of(bends, is_in_map);
  for (const auto& [target, source] : tree.ends)
    is_sound &= is_in_map(target.box.min) && is_in_map(target.box.max) && target.box.contains(target.box.min);
  require(is_sound && table.is_in_order(), "the table of a route does not add up");
}

/// Values that several routes share. Each is written where it is first used, and is known by its number after
/// that.
template <class Value>
class SharedValues {
 public:
  void write(const std::shared_ptr<const Value>& value, ByteWriter& out) {
    if (!value) return out.put(kNothing);
    const auto [entry, is_new] = numbers_.emplace(value.get(), static_cast<std::uint32_t>(numbers_.size()));
    out.put(entry->second);
    if (is_new) write_value(*value, out);
  }

  std::shared_ptr<const Value> read(ByteReader& in) {
    const auto number = in.get<std::uint32_t>();
    if (number == kNothing) return nullptr;
    require(number <= values_.size(), "a route names what is not there");
    if (number == values_.size()) {
      Value value;
      read_value(in, value);
      values_.push_back(std::make_shared<const Value>(std::move(value)));
    }
    return values_[number];
  }

 private:
  std::map<const Value*, std::uint32_t> numbers_;
  std::vector<std::shared_ptr<const Value>> values_;
};

struct Shared {
  SharedValues<Goal> goals;
  SharedValues<std::vector<Target>> targets;
  SharedValues<Crowding> crowdings;
  SharedValues<RouteTable> tables;
};

void write_route(const Route& route, Shared& shared, ByteWriter& out) {
  shared.goals.write(route.goal, out);
  if (!route.goal) return;
  out.put(route.group, route.layer, route.asked_at, route.question->radius, route.question->focus);
  shared.targets.write(route.question->targets, out);
  shared.crowdings.write(route.question->crowding, out);
  shared.tables.write(route.table, out);
  out.put(route.tabled_at);
}

Route read_route(ByteReader& in, Shared& shared, const NavigatorConfig& config) {
  Route route{shared.goals.read(in)};
  if (!route.goal) return route;
  route.group = in.get<std::uint32_t>();
  route.layer = in.get<std::uint32_t>();
  route.asked_at = in.get<double>();
  RouteQuestion question{
      .crowding_cost = config.crowding_cost, .radius = in.get<double>(), .focus = in.get<Aabb>()};
  question.targets = shared.targets.read(in);
  question.crowding = shared.crowdings.read(in);
  route.table = shared.tables.read(in);
  route.tabled_at = in.get<std::uint64_t>();
  const auto is_of_goal = [&](const RouteEnd& end) { return end.source < target_count(*route.goal); };
  require(!route.table || std::ranges::all_of(route.table->tree.ends, is_of_goal),
          "a table leads to no target");
  check_box("the focus of a route", question.focus);
  require(route.layer < kLayerCount && std::isfinite(route.asked_at) && question.radius >= kLeastLedRadius &&
              is_coordinate(question.radius / 4) && question.targets &&
              question.targets->size() == target_count(*route.goal),
          "a route has a value out of range");
  route.question = std::make_shared<const RouteQuestion>(std::move(question));
  return route;
}

NavigatorConfig read_config(ByteReader& in) {
  NavigatorConfig config{.avoid = in.get<std::uint8_t>() != 0,
                         .crowding_cost = in.get<double>(),
                         .headway = in.get<double>(),
                         .max_acceleration = read_optional(in),
                         .route_interval = read_optional(in)};
  in.get_list(config.speed_by_density);
  check_navigator_config(config);
  return config;
}

void check_agent(const Agent& agent, std::span<const Route> routes) {
  using namespace agent_flag;
  const bool has_route = agent.route != kNothing;
  require(has_route ? agent.route < routes.size() && !agent.is(kWalks)
                    : agent.is(kWalks) && !agent.is(kSeesEnd | kKeepsFormation | kQueues),
          "a body's order names no route");
  require(std::isfinite(agent.aim.x + agent.aim.y) && is_coordinate(length(agent.desired()) / 4) &&
              agent.speed > 0 && is_coordinate(agent.speed / 4) && !std::isnan(agent.until_plan),
          "a body's order has a value out of range");
}

Orders read_content(ByteReader in) {
  Orders orders{.config = read_config(in),
                .costs = in.get<GroundCosts>(),
                .steps = in.get<std::uint64_t>(),
                .time = in.get<double>(),
                .crowding_counted_at = in.get<double>(),
                .next_to_renew = in.get<std::uint32_t>()};
  for (const float cost : orders.costs) check_range("a cost", cost, 1, kMostGroundCost);
  require(std::isfinite(orders.time + orders.crowding_counted_at) && orders.next_to_renew < kNothing,
          "the time is out of range");
  Shared shared;
  orders.crowding = shared.crowdings.read(in);
  for (std::uint32_t left = in.get_count(sizeof(std::uint32_t)); left > 0; --left)
    orders.routes.push_back(read_route(in, shared, orders.config));
  for (const Route& route : orders.routes) {
    require(
        !route.goal || (route.group < orders.routes.size() && orders.routes[route.group].goal == route.goal &&
                        orders.routes[route.group].group == route.group),
        "the routes of a goal do not add up");
  }
  in.get_list(orders.agents);
  for (const Agent& agent : orders.agents) {
    if (agent.generation != 0) check_agent(agent, orders.routes);
  }
  require(in.at_end(), "bytes are left over");
  return orders;
}

}  // namespace

std::vector<std::byte> write_orders(const Orders& orders) {
  constexpr std::size_t kRoomForTheRest = 65536;
  ByteWriter out(sizeof(Agent) * orders.agents.size() + kRoomForTheRest);
  const NavigatorConfig& config = orders.config;
  out.put(SnapshotHeader{}, static_cast<std::uint8_t>(config.avoid ? 1 : 0), config.crowding_cost,
          config.headway);
  write_optional(config.max_acceleration, out);
  write_optional(config.route_interval, out);
  out.put_list<SpeedAtDensity>(config.speed_by_density);
  out.put(orders.costs, orders.steps, orders.time, orders.crowding_counted_at, orders.next_to_renew);
  Shared shared;
  shared.crowdings.write(orders.crowding, out);
  out.put(static_cast<std::uint32_t>(orders.routes.size()));
  for (const Route& route : orders.routes) write_route(route, shared, out);
  out.put_list<Agent>(orders.agents);
  return seal_envelope(out, kNavigatorSnapshot, kNavigatorSnapshot.latest_version);
}

Orders read_orders(std::span<const std::byte> snapshot) {
  const ByteReader in(open_envelope(snapshot, kNavigatorSnapshot));
  try {
    return read_content(in);
  } catch (const Error& error) {
    throw Error(std::string("the snapshot holds impossible orders: ") + error.what());
  }
}

}  // namespace jostle::detail
