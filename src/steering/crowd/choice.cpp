#include "steering/crowd/choice.hpp"

#include <jostle/core/random.hpp>

#include "steering/crowd/gathering.hpp"

namespace jostle::detail {
namespace {

using namespace agent_flag;

// Lengths are in the agent's radii, and a time is how far it could go in that time.

/// It notices bodies this near all round, and this much further ahead.
constexpr double kNoticeAround = 1;
constexpr double kNoticeAhead = 3;
/// It is at its aim once it is this near. One in a formation is less exact.
constexpr double kAtAim = 0.1;
constexpr double kAtPlace = 0.25;
/// It is held up while it gains less than this share of its speed.
constexpr double kStalledShare = 0.12;
/// One that is held up for longer than this tries other ways at random, each for as long.
constexpr double kStallBeforeTrying = 6;
/// It is clear if it keeps this share of its speed towards its aim, and blocked if walls leave it less than
/// the second.
constexpr double kClearShare = 0.98;
constexpr double kBlockedShare = 0.5;
/// One that is clear may wait this many times as long for its next turn, and must not pass its aim meanwhile.
constexpr double kLongestWait = 4;

void set_desired(Vec2 velocity, Agent& agent) {
  agent.desired_x = static_cast<float>(velocity.x);
  agent.desired_y = static_cast<float>(velocity.y);
}

/// How far ahead in time it turns from a wall.
double wall_time(const AgentView& view, const Agent& agent) {
  return std::max(2 * view.interval, view.radius / agent.speed / 2);
}

/// The greatest speed from which it can still stop within a distance.
double stopping_speed(const AgentView& view, double distance) {
  return std::min(distance / view.interval, std::sqrt(view.acceleration * distance));
}

void note_progress(const AgentView& view, Vec2 heading, double speed, Agent& agent) {
  const double travel = agent.speed * view.interval / view.radius;
  const bool is_held_up = dot(view.velocity, heading) < kStalledShare * speed;
  // After a long wait, a few free strides show that it is over.
  agent.set_stall(is_held_up ? agent.stall() + travel
                             : (agent.stall() - travel) * std::max(0.0, 1 - travel / kStallBeforeTrying));
}

/// Symmetry alone can hold a few bodies in an arch.
Vec2 tried_aside(const AgentView& view, const Agent& agent, Vec2 heading) {
  if (agent.stall() < kStallBeforeTrying) return heading;
  Random random(mix_bits(view.handle) + static_cast<std::uint64_t>(agent.stall() / kStallBeforeTrying));
  return normalized(heading + perpendicular(heading) * random.uniform(-1, 1));
}

}  // namespace

void Chooser::choose(const AgentView& view, const NearWalls& walls, Agent& agent) const {
  agent.until_plan -= static_cast<float>(agent.speed * view.interval);
  Vec2 to_aim = agent.is(kWalks) ? agent.aim : torus.reduced(agent.aim - view.position);
  if (agent.is(kResting)) {
    const bool looks = config.avoid || agent.is(kQueues);
    const Encounters near(grid, view, {}, looks ? kNoticeAhead * view.radius : -HUGE_VAL, 0);
    const Vec2 velocity = resting_velocity(view, near, walls, to_aim, config.avoid, agent);
    return set_desired(walls.slide(velocity, view.radius, wall_time(view, agent)), agent);
  }
  const double from_end = length(to_aim);
  note_arrival(view, from_end, agent);
  const bool is_formed = agent.is(kKeepsFormation) && view.formation->radius > 2 * view.radius;
  if (agent.is(kKeepsFormation)) to_aim += place_in(*view.formation, view.position, view.radius);
  const double distance = length(to_aim);
  if (agent.is(kSeesEnd) && distance <= (is_formed ? kAtPlace : kAtAim) * view.radius)
    return come_to_rest(view, agent);
  if (!agent.is(kSeesEnd | kWalks) && distance < view.radius) agent.until_plan = 0;

  const Vec2 heading = distance > 0 ? to_aim / distance : agent.heading.vector();
  double speed =
      agent.is(kSeesEnd) ? std::min<double>(agent.speed, stopping_speed(view, distance)) : agent.speed;
  if (!config.speed_by_density.empty())
    speed *= share_at_density(grid, view, heading, config.speed_by_density);
  note_progress(view, heading, speed, agent);
  agent.heading = Heading::of(heading);
  if (config.avoid && !has_one_goal && view.looks_far)
    agent.set(kMeetsStream, meets_stream(grid, headings, view, heading));
  const bool looks = config.avoid || agent.stall() > 0;
  const double ahead = std::max(kNoticeAhead * view.radius, agent.speed * config.headway);
  const Encounters near(grid, view, heading, looks ? kNoticeAround * view.radius : -HUGE_VAL, ahead);
  const Situation situation{view, agent, near, tried_aside(view, agent, heading), speed};
  if (stops_in_crowd(situation, walls, grid, to_aim, from_end, agent)) return;
  if (!config.avoid) return set_desired(heading * speed, agent);
  avoid(situation, walls, heading, distance, agent);
}

void Chooser::avoid(const Situation& situation, const NearWalls& walls, Vec2 heading, double distance,
                    Agent& agent) const {
  const AgentView& view = situation.view;
  const std::optional<Vec2> yielding =
      yielding_velocity({view, agent, situation.near, heading, situation.speed}, walls);
  agent.set(kYields, yielding.has_value());
  const Vec2 velocity = yielding ? *yielding
                                 : (config.headway > 0 ? pedestrian_velocity(situation, config.headway)
                                                       : unit_velocity(situation));
  const Vec2 slid = walls.slide(velocity, view.radius, wall_time(view, agent));
  // A wall that is squarely in its way may be new.
  if (!yielding && dot(slid, velocity) < kBlockedShare * length_squared(velocity))
    agent.until_plan = std::min(agent.until_plan, static_cast<float>(view.radius));
  agent.set(kIsClear,
            dot(slid, heading) > kClearShare * agent.speed && !agent.is(kMeetsStream) &&
                distance > std::max(kNoticeAhead * view.radius, kLongestWait * agent.speed * view.interval));
  set_desired(slid, agent);
}

}  // namespace jostle::detail
