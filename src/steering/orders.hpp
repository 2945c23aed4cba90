#pragma once

#include <jostle/steering/navigator.hpp>

#include "core/buffer.hpp"
#include "core/check.hpp"
#include "steering/routes/lead.hpp"
#include "steering/routes/route_table.hpp"

namespace jostle::detail {

/// The bits of `Agent::flags`.
namespace agent_flag {
inline constexpr unsigned kArrived = 1U << 0U;
inline constexpr unsigned kResting = 1U << 1U;  ///< It stands, at its `aim`, and only makes room.
inline constexpr unsigned kUnreachable = 1U << 2U;
inline constexpr unsigned kSeesEnd = 1U << 3U;  ///< Its `aim` is the end of its way.
inline constexpr unsigned kKeepsFormation = 1U << 4U;
inline constexpr unsigned kYields = 1U << 5U;       ///< It backs out of a passage, to let another through.
inline constexpr unsigned kIsNew = 1U << 6U;        ///< It has not planned for its order yet.
inline constexpr unsigned kWalks = 1U << 7U;        ///< It has no route, and its `aim` is a direction.
inline constexpr unsigned kMeetsStream = 1U << 8U;  ///< Others come the opposite way, some way ahead.
inline constexpr unsigned kIsClear = 1U << 9U;      ///< Nothing was in its way at its last turn.
inline constexpr unsigned kWaits = 1U << 10U;       ///< It stands until its way is known.
/// It rests short of its goal, behind the one at its `heading`.
inline constexpr unsigned kQueues = 1U << 11U;
/// It rests within its goal's range, and its `aim` is the nearest that it could come to its target.
inline constexpr unsigned kIsInRange = 1U << 12U;
}  // namespace agent_flag

/// The low 32 bits of the whole number at or below a value. Tables that wrap round take their indices from
/// it.
[[nodiscard]] inline std::uint32_t wrapped_floor(double value) {
  constexpr double kFurthest = 0x1p62;
  return static_cast<std::uint32_t>(floor_to_integer(std::clamp(value, -kFurthest, kFurthest)));
}

/// A direction in two bytes.
struct Heading {
  static constexpr float kUnit = 127;

  std::int8_t x = 0;
  std::int8_t y = 0;

  [[nodiscard]] static Heading of(Vec2 unit) {
    return {static_cast<std::int8_t>(unit.x * kUnit), static_cast<std::int8_t>(unit.y * kUnit)};
  }
  [[nodiscard]] Vec2 vector() const { return {x * (1.0 / kUnit), y * (1.0 / kUnit)}; }
};

/// A body that has an order. It has no padding, so snapshots write it whole.
struct Agent {
  static constexpr double kStallUnit = 1.0 / 256;

  std::uint32_t generation = 0;  ///< Of its body's id, or 0 for none.
  std::uint32_t route = kNothing;
  Vec2 aim;
  float until_plan = 0;  ///< How far it could go at its speed before it must look at its route again.
  std::uint16_t flags = 0;
  std::uint16_t stall_or_rank = 0;  ///< One that queues has no stall, so this holds its rank.
  float speed = 0;
  float desired_x = 0;  ///< The velocity that it last chose.
  float desired_y = 0;
  Heading heading;  ///< Towards its aim. It is 0 while it rests.
  std::uint8_t priority = 0;
  Lead lead;

  [[nodiscard]] bool is(unsigned any) const { return (flags & any) != 0; }
  void set(unsigned bits, bool on = true) {
    flags = static_cast<std::uint16_t>(on ? flags | bits : flags & ~bits);
  }
  /// How far it could have gone at its speed while it has been held up, in radii.
  [[nodiscard]] double stall() const { return stall_or_rank * kStallUnit; }
  void set_stall(double radii) {
    stall_or_rank = static_cast<std::uint16_t>(std::clamp(radii / kStallUnit + 0.5, 0.0, double{UINT16_MAX}));
  }
  /// Its place in a queue, from 1 at the front. It is 0 if the agent does not queue.
  [[nodiscard]] std::uint16_t rank() const { return is(agent_flag::kQueues) ? stall_or_rank : 0; }
  void join_queue(unsigned rank) {
    set(agent_flag::kQueues);
    stall_or_rank = static_cast<std::uint16_t>(std::min<unsigned>(rank, UINT16_MAX));
  }
  void leave_queue() {
    if (is(agent_flag::kQueues)) stall_or_rank = 0;
    set(agent_flag::kQueues, false);
  }
  [[nodiscard]] Vec2 desired() const { return {desired_x, desired_y}; }
};
static_assert(sizeof(Agent) == 48);

/// What the bodies of one goal, layer and size share.
struct Route {
  std::shared_ptr<const Goal> goal;  ///< Null for a route that is free.
  std::uint32_t group = 0;           ///< The first route of its goal, which stands for them all.
  std::uint32_t layer = 0;
  double asked_at = 0;
  std::shared_ptr<const RouteQuestion> question;
  std::shared_ptr<const RouteTable> table{};  ///< Only a crowd has one.
  std::uint64_t tabled_at = 0;                ///< The step in which that was made.

  /// A route serves bodies down to this share of its radius.
  static constexpr double kLeastRadiusShare = 0.89;

  [[nodiscard]] bool suits(std::uint32_t body_layer, double radius) const {
    return body_layer == layer && radius <= question->radius &&
           radius >= kLeastRadiusShare * question->radius;
  }
};

/// All that a navigator keeps from step to step, which is what its saves and snapshots hold.
struct Orders {
  NavigatorConfig config;
  GroundCosts costs{};
  std::uint64_t steps = 0;
  double time = 0;
  Buffer<Agent> agents;  ///< By handle.
  std::vector<Route> routes;
  std::shared_ptr<const Crowding> crowding;  ///< Null while nothing is jammed.
  double crowding_counted_at = 0;
  std::uint32_t next_to_renew = 0;  ///< The routes take turns.

  /// Null if the body has no order. It must not be stale.
  [[nodiscard]] const Agent* find(BodyId id) const {
    if (id.index >= agents.size() || agents[id.index].generation != id.generation || !id) return nullptr;
    // A rollback of the world alone can bring back a body whose route has gone.
    const Agent& agent = agents[id.index];
    return agent.route == kNothing || routes[agent.route].goal ? &agent : nullptr;
  }
};

/// The points, areas and bodies of a goal, as they are now.
[[nodiscard]] std::shared_ptr<const std::vector<Target>> targets_of(const Goal& goal,
                                                                    const BodyStore& bodies);
[[nodiscard]] Target target_of(const Goal& goal, std::size_t index, const BodyStore& bodies);
[[nodiscard]] inline std::size_t target_count(const Goal& goal) {
  return goal.points.size() + goal.areas.size() + goal.bodies.size();
}

/// These throw `Error` for a value that is out of range.
void check_goal(const Goal& goal);
void check_navigator_config(const NavigatorConfig& config);
void check_speed(Name name, double speed);
inline constexpr double kMostGroundCost = 1000;
inline constexpr double kLeastLedRadius = 1e-9;

}  // namespace jostle::detail
