#include "steering/crowd/gathering.hpp"

namespace jostle::detail {
namespace {

using namespace agent_flag;

// Lengths are in the agent's radii, and a time is how far it could go in that time.

/// One that has been pushed this far from where it rested goes back to its goal.
constexpr double kDisplaced = 4;
/// One that is held up among those who gather rests after this long.
constexpr double kStallBeforeResting = 3;
/// It needs none of them beside it if it is this near to its own place, as it would not go back from there.
constexpr double kNearPlace = kDisplaced;
/// One that is held up elsewhere queues after this long. The last part of that must be behind one who rests.
constexpr double kStallBeforeQueueing = 40;
/// While nobody rests ahead of it, its wait is wound back from the first to the second. So it must stand
/// behind one who rests for a quarter of the whole wait or more, and does not queue for one who only pauses.
constexpr double kMostStallAlone = 30;
constexpr double kStallAfterWindingBack = 20;
/// This near to its goal, an agent makes do with a place beside it if another has taken that.
constexpr double kNearGoal = 12;
/// It then stops once the gap to anyone who rests is less than this, which is just before it would push.
constexpr double kGapOfMakingDo = 0.5;
/// Two are next to each other if the gap is less than the first. They stay so until it is more than the
/// second.
constexpr double kBeside = 1;
constexpr double kStillBeside = 1.5;
/// With its centre further than this from any wall, an agent leaves room for one of its size to pass by.
constexpr double kOffWalls = 3;

bool is_resting_fellow(const AgentView& view, const Agent& agent, const Bystander& other) {
  return other.is(Bystander::kRests) && is_fellow(view, agent, other);
}

bool is_among_its_own(const Situation& situation) {
  return std::ranges::any_of(situation.near, [&](const Encounter& one) {
    return one.gap < kBeside * situation.view.radius &&
           is_resting_fellow(situation.view, situation.agent, *one.other);
  });
}

bool stands_ahead(const AgentView& view, const Agent& agent, const Encounter& one, double most_gap) {
  return one.gap < most_gap * view.radius && dot(one.offset(), agent.heading.vector()) > 0 &&
         is_resting_fellow(view, agent, *one.other);
}

/// The one of its own who stands just ahead and is furthest back in the queue, or null.
const Bystander* last_one_ahead(const Situation& situation) {
  const Bystander* found = nullptr;
  for (const Encounter& one : situation.near) {
    if (stands_ahead(situation.view, situation.agent, one, kBeside) &&
        (found == nullptr || one.other->rank > found->rank))
      found = one.other;
  }
  return found;
}

bool has_one_to_wait_for(const AgentView& view, const Agent& agent, const Encounters& near) {
  return std::ranges::any_of(near, [&](const Encounter& one) {
    return one.other->rank < agent.rank() && stands_ahead(view, agent, one, kStillBeside);
  });
}

/// Whether an agent that stands has no more need to look at its route. It has if its target may move, if a
/// way may open, or if a wall may come between it and a target in range.
bool is_there_for_good(const AgentView& view, const Agent& agent) {
  return view.route->goal->bodies.empty() && !view.route->goal->flee_distance &&
         !agent.is(kUnreachable | kIsInRange);
}

void queue_behind(const Bystander& ahead, const AgentView& view, Agent& agent) {
  const Heading heading = agent.heading;
  come_to_rest(view, agent);
  agent.heading = heading;
  agent.join_queue(ahead.rank + 1U);
  if (is_there_for_good(view, agent)) agent.until_plan = HUGE_VALF;
  // To have arrived at a body means to be within reach of it.
  if (!view.route->goal->bodies.empty()) agent.set(kArrived, false);
}

/// Whether an agent of another goal rests on the point that this one is bound for.
bool is_taken(const NeighborGrid& grid, const AgentView& view, Vec2 to_aim) {
  bool taken = false;
  // Another is in the way if it reaches into the inner half of the disc in which the agent's own will gather.
  constexpr double kTakenShare = 0.5;
  grid.for_each_near(
      view.position, view.position + to_aim, view.radius, [&](const Bystander& other, Vec2 offset) {
        taken = other.is(Bystander::kRests) && other.group != kNothing && other.group != view.route->group &&
                other.is_on(view.solid) &&
                length(offset - to_aim) < other.radius + kTakenShare * (view.radius + view.formation->radius);
        return !taken;
      });
  return taken;
}

/// Bends a way so that it leads neither out of the agent's range nor into its target. It is 0 if little is
/// left.
Vec2 kept_in_range(const AgentView& view, Vec2 to_aim, Vec2 way) {
  constexpr double kLeastShareLeft = 0.3;
  // A shuffle ends this far inside the range, so that a small bump does not put the agent out.
  constexpr double kInsideRim = 0.25;
  const Vec2 inwards = normalized(to_aim);
  if (length(to_aim) < view.radius) way -= inwards * std::max(0.0, dot(way, inwards));
  // One that stepped out would call for room in its turn, and the crowd would never settle.
  const Vec2 from_aim = way * view.radius - to_aim;
  const double furthest = view.route->goal->within - kInsideRim * view.radius;
  if (length(from_aim) > furthest) way = (to_aim + normalized(from_aim) * furthest) / view.radius;
  return length(way) > kLeastShareLeft ? way / std::max(1.0, length(way)) : Vec2{};
}

/// What is left of a way for an agent that must stay at its goal. It may be 0.
Vec2 kept_at_goal(const AgentView& view, const Agent& agent, Vec2 to_aim, Vec2 way) {
  if (agent.is(kIsInRange)) return kept_in_range(view, to_aim, way);
  const Goal& goal = *view.route->goal;
  const auto keeps_it = [&](const Aabb& area) { return area.contains(view.position + way * view.radius); };
  return goal.flee_distance || goal.areas.empty() || std::ranges::any_of(goal.areas, keeps_it) ? way : Vec2{};
}

/// Slides a velocity past the bodies that it would reach by the agent's next turn, and slows it for the rest.
Vec2 without_pushing(const AgentView& view, const Encounters& near, Vec2 velocity) {
  // Either of two may close the gap between them.
  const auto most_approach = [&](const Encounter& one) {
    return std::max(0.0, one.gap) / (2 * view.interval);
  };
  const auto approach = [&](const Encounter& one) { return dot(velocity, one.offset()) / one.distance; };
  for (const Encounter& one : near)
    velocity -= one.offset() * (std::max(0.0, approach(one) - most_approach(one)) / one.distance);
  for (const Encounter& one : near) {
    constexpr double kRounding = 1e-9;
    if (approach(one) > most_approach(one) + kRounding * length(velocity))
      velocity *= most_approach(one) / approach(one);
  }
  return velocity;
}

/// The way on for an agent that rests while one of its own is held up behind it, which is how a gate or the
/// rim of a range is kept clear. It takes over that one's heading, so that the call for room runs on through
/// the crowd, and cannot go round in a ring.
Vec2 shuffling_velocity(const AgentView& view, const Encounters& near, const NearWalls& walls, Vec2 to_aim,
                        Agent& agent) {
  constexpr double kHeldUpShare = 0.5;
  constexpr double kBehindCosine = 0.4;
  constexpr double kShuffleShare = 0.5;
  const Goal& goal = *view.route->goal;
  const bool is_at_point = goal.areas.empty() && !goal.flee_distance && !agent.is(kIsInRange);
  for (const Encounter& one : near) {
    const Bystander& other = *one.other;
    const Vec2 away = -one.offset() / one.distance;
    if (!is_fellow(view, agent, other) || one.gap > kStillBeside * view.radius ||
        dot(other.heading.vector(), away) < kBehindCosine ||
        length(other.velocity()) > kHeldUpShare * agent.speed)
      continue;
    // On open ground the one behind can go round, or rest where it is.
    if (is_at_point && !other.is(Bystander::kRests) && walls.distance() > kOffWalls * view.radius) continue;
    const Vec2 way = kept_at_goal(view, agent, to_aim, normalized(away + other.heading.vector()));
    if (way == Vec2{}) continue;
    agent.heading = other.heading;
    if (!agent.is(kIsInRange)) agent.aim = view.position;
    const Vec2 velocity = way * (kShuffleShare * agent.speed);
    // Pushes would run through the crowd, and shove its target away or its far side out of its area.
    return is_at_point ? velocity : without_pushing(view, near, velocity);
  }
  return {};
}

bool has_left_its_area(const AgentView& view, const Agent& agent) {
  return std::ranges::any_of(view.route->goal->areas, [&](const Aabb& area) {
    return area.contains(agent.aim) && !area.contains(view.position);
  });
}

/// Whether an agent is near enough to its goal to rest for good. Outside an area or a range it can only
/// queue, since it must move up once there is room.
bool is_where_they_gather(const AgentView& view, const Agent& agent, double from_end) {
  if (!agent.is(kSeesEnd) || from_end > view.formation->radius) return false;
  if (has_deep_range(view) && !agent.is(kUnreachable)) return false;
  return view.route->goal->areas.empty() || (agent.is(kArrived) && !has_left_its_area(view, agent));
}

/// Whether an agent that rests is free to shuffle on. This also has one that was pushed off its goal go back.
bool keeps_to_goal(const AgentView& view, double displacement, Agent& agent) {
  if (view.route == nullptr) return false;
  const Goal& goal = *view.route->goal;
  if (agent.is(kIsInRange)) {
    if (displacement > goal.within + kDisplaced * view.radius) agent.until_plan = 0;
    return true;
  }
  if (!is_there_for_good(view, agent)) return goal.flee_distance && agent.is(kArrived);
  const bool is_displaced =
      displacement > kDisplaced * view.radius || (displacement > 0 && has_left_its_area(view, agent));
  agent.until_plan = is_displaced ? 0 : HUGE_VALF;
  return !is_displaced;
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
      return one.other->is(Bystander::kRests) && one.gap < kGapOfMakingDo * view.radius;
    };
    if (std::ranges::any_of(situation.near, is_in_the_way)) {
      come_to_rest(view, agent);
      return true;
    }
  }
  if (agent.stall() < kStallBeforeResting) return false;

  const bool is_inside = is_where_they_gather(view, agent, from_end);
  // One that rested in a gate would plug it.
  const bool is_off_walls = walls.distance() > kOffWalls * view.radius;
  const bool has_waited = agent.stall() >= kStallBeforeQueueing;
  if (is_inside && is_off_walls &&
      (is_among_its_own(situation) || length(to_aim) < kNearPlace * view.radius)) {
    come_to_rest(view, agent);
    return true;
  }

  const Bystander* ahead = last_one_ahead(situation);
  if (ahead == nullptr) {
    if (agent.stall() > kMostStallAlone) agent.set_stall(kStallAfterWindingBack);
    return false;
  }
  // Those who touch a body cannot shuffle on, so the one behind them queues without waiting for room.
  const bool may_get_room = !ahead->queues() && (goal.bodies.empty() || has_deep_range(view));
  if (may_get_room && !has_waited) return false;
  is_inside ? come_to_rest(view, agent) : queue_behind(*ahead, view, agent);
  return true;
}

Vec2 resting_velocity(const AgentView& view, const Encounters& near, const NearWalls& walls, Vec2 to_aim,
                      bool makes_room, Agent& agent) {
  agent.set(kIsClear, false);
  if (!agent.is(kQueues)) {
    agent.heading = {};
    if (keeps_to_goal(view, length(to_aim), agent) && makes_room) {
      if (const Vec2 shuffle = shuffling_velocity(view, near, walls, to_aim, agent); shuffle != Vec2{})
        return shuffle;
    }
  } else if (!has_one_to_wait_for(view, agent, near)) {
    agent.leave_queue();
    agent.set(kResting, false);
    agent.until_plan = 0;
  }
  return makes_room ? room_making_velocity({view, agent, near}) : Vec2{};
}

}  // namespace jostle::detail
