#include "steering/crowd/gathering.hpp"

namespace jostle::detail {
namespace {

using namespace agent_flag;

// Lengths are in the agent's radii, and a time is how far it could go in that time.

/// One that has been pushed this far from where it rested goes back to its goal.
constexpr double kDisplaced = 4;
/// One that is held up among those who gather rests after this long.
constexpr double kStallBeforeResting = 3;
/// One that is held up elsewhere queues after this long. The last part of that must be behind one who rests.
constexpr double kStallBeforeQueueing = 40;
/// This near to its goal, an agent makes do with a place beside it if another has taken that.
constexpr double kNearGoal = 12;
/// Two are next to each other if the gap is less than the first. They stay so until it is more than the
/// second.
constexpr double kBeside = 1;
constexpr double kStillBeside = 1.5;

bool rests_for(const Bystander& other, const Route& route) {
  return other.group == route.group && other.is(Bystander::kRests);
}

bool is_among_its_own(const Situation& situation) {
  return std::ranges::any_of(situation.near, [&](const Encounter& one) {
    return one.gap < kBeside * situation.view.radius && rests_for(*one.other, *situation.view.route);
  });
}

/// One of its own goal who stands just ahead, or null. One that queues is preferred.
const Bystander* one_ahead(const AgentView& view, const Encounters& near, Vec2 heading, double most_gap) {
  const Bystander* found = nullptr;
  for (const Encounter& one : near) {
    if (one.gap >= most_gap * view.radius || dot(one.offset(), heading) <= 0 ||
        !rests_for(*one.other, *view.route))
      continue;
    if (found == nullptr || one.other->queues()) found = one.other;
  }
  return found;
}

void queue_up(const AgentView& view, Agent& agent) {
  const Heading heading = agent.heading;
  come_to_rest(view, agent);
  agent.heading = heading;
  if (view.route->goal->bodies.empty()) agent.until_plan = HUGE_VALF;
  agent.set(kQueues);
  // To have arrived at a body means to be within reach of it.
  if (!view.route->goal->bodies.empty()) agent.set(kArrived, false);
}

/// Whether an agent of another goal rests on the point that this one is bound for.
bool is_taken(const NeighborGrid& grid, const AgentView& view, Vec2 to_aim) {
  bool taken = false;
  grid.for_each_near(
      view.position, view.position + to_aim, view.radius, [&](const Bystander& other, Vec2 offset) {
        taken = other.is(Bystander::kRests) && other.group != kNothing && other.group != view.route->group &&
                other.is_on(view.solid) &&
                length(offset - to_aim) < other.radius + view.radius / 2 + view.formation->radius / 2;
        return !taken;
      });
  return taken;
}

/// The way on for an agent that rests while one of its own is held up behind it, which is how a gate is kept
/// clear. It takes over that one's heading, so that the call for room runs on through the crowd, and cannot
/// go round in a ring.
Vec2 shuffling_velocity(const AgentView& view, const Encounters& near, const NearWalls& walls, Agent& agent) {
  constexpr double kHeldUpShare = 0.5;
  constexpr double kBehindCosine = 0.4;
  constexpr double kShuffleShare = 0.5;
  const std::vector<Aabb>& areas = view.route->goal->areas;
  for (const Encounter& one : near) {
    const Bystander& other = *one.other;
    const Vec2 away = -one.offset() / one.distance;
    if (other.group != view.route->group || one.gap > kStillBeside * view.radius ||
        dot(other.heading.vector(), away) < kBehindCosine ||
        length(other.velocity()) > kHeldUpShare * agent.speed)
      continue;
    // On open ground the one behind can go round, or rest where it is.
    if (areas.empty() && !other.is(Bystander::kRests) && walls.distance() > kNearGoal * view.radius / 4)
      continue;
    const Vec2 way = normalized(away + other.heading.vector());
    const auto keeps_it = [&](const Aabb& area) { return area.contains(view.position + way * view.radius); };
    if (!areas.empty() && std::ranges::none_of(areas, keeps_it)) continue;
    agent.heading = other.heading;
    agent.aim = view.position;
    return way * (kShuffleShare * agent.speed);
  }
  return {};
}

bool has_left_its_area(const AgentView& view, const Agent& agent) {
  return std::ranges::any_of(view.route->goal->areas, [&](const Aabb& area) {
    return area.contains(agent.aim) && !area.contains(view.position);
  });
}

}  // namespace

void come_to_rest(const AgentView& view, Agent& agent) {
  agent.set(kResting | (agent.is(kUnreachable) ? 0U : kArrived));
  agent.set(kYields | kSeesEnd | kKeepsFormation | kMeetsStream | kIsClear, false);
  agent.aim = view.position;
  agent.heading = {};
  agent.set_stall(0);
  agent.desired_x = agent.desired_y = 0;
}

void note_arrival(const AgentView& view, double from_end, Agent& agent) {
  if (agent.is(kSeesEnd) && !agent.is(kUnreachable) && from_end <= view.radius &&
      view.route->goal->areas.empty())
    agent.set(kArrived);
}

bool stops_in_crowd(const Situation& situation, const NearWalls& walls, const NeighborGrid& grid, Vec2 to_aim,
                    double from_end, Agent& agent) {
  const AgentView& view = situation.view;
  if (view.route == nullptr || view.route->goal->flee_distance) return false;
  const Goal& goal = *view.route->goal;
  if (agent.is(kSeesEnd) && goal.areas.empty() && from_end < kNearGoal * view.radius &&
      is_taken(grid, view, to_aim)) {
    // With no heading, it asks nobody to make room.
    agent.heading = {};
    const auto is_in_the_way = [&](const Encounter& one) {
      return one.other->is(Bystander::kRests) && one.gap < view.radius / 2;
    };
    if (std::ranges::any_of(situation.near, is_in_the_way)) {
      come_to_rest(view, agent);
      return true;
    }
  }
  if (agent.stall() < kStallBeforeResting) return false;

  const bool is_inside =
      agent.is(kSeesEnd) && from_end <= view.formation->radius && (agent.is(kArrived) || goal.areas.empty());
  // One that rested in a gate would plug it.
  const bool is_off_walls = walls.distance() > kStillBeside * 2 * view.radius;
  const bool has_waited = agent.stall() >= kStallBeforeQueueing;
  if (is_inside && is_off_walls &&
      (is_among_its_own(situation) || length(to_aim) < kDisplaced * view.radius)) {
    come_to_rest(view, agent);
    return true;
  }

  const Bystander* ahead = one_ahead(view, situation.near, agent.heading.vector(), kBeside);
  if (ahead == nullptr) {
    if (agent.stall() > kStallBeforeQueueing * 0.75) agent.set_stall(kStallBeforeQueueing / 2);
    return false;
  }
  if (!has_waited && !ahead->queues() && goal.bodies.empty()) return false;
  is_inside ? come_to_rest(view, agent) : queue_up(view, agent);
  return true;
}

Vec2 resting_velocity(const AgentView& view, const Encounters& near, const NearWalls& walls,
                      double displacement, bool makes_room, Agent& agent) {
  agent.set(kIsClear, false);
  if (agent.is(kQueues)) {
    if (one_ahead(view, near, agent.heading.vector(), kStillBeside) == nullptr) {
      agent.set(kQueues, false);
      agent.until_plan = 0;
    }
  } else {
    agent.heading = {};
    const bool stays = view.route != nullptr && view.route->goal->bodies.empty() &&
                       !view.route->goal->flee_distance && !agent.is(kUnreachable);
    if (stays) {
      const bool is_displaced =
          displacement > kDisplaced * view.radius || (displacement > 0 && has_left_its_area(view, agent));
      agent.until_plan = is_displaced ? 0 : HUGE_VALF;
      if (const Vec2 shuffle =
              makes_room && !is_displaced ? shuffling_velocity(view, near, walls, agent) : Vec2{};
          shuffle != Vec2{})
        return shuffle;
    }
  }
  return makes_room ? room_making_velocity({view, agent, near}) : Vec2{};
}

}  // namespace jostle::detail
