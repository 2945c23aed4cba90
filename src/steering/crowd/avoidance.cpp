// The solver keeps bodies from overlapping, so avoidance need only make them pass well. That takes a sum over
// the neighbours, where methods that must guarantee room, such as ORCA, take a linear program.

#include "steering/crowd/avoidance.hpp"

#include <numbers>

namespace jostle::detail {
namespace {

/// Two agents oppose each other if the cosine between their headings is below this.
constexpr double kOpposedCosine = -0.3;
/// An agent steps aside from what it would hit in the time that it takes for this many of its radii.
constexpr double kForesightInRadii = 4;
/// It would pass at this share of the two radii.
constexpr double kBerth = 1.15;
/// Two who oppose each other pass on the usual side, unless they are already off to the other by this share.
constexpr double kHabit = 0.35;
/// The tangent of its turn away from one that it is about to hit squarely.
constexpr double kSidestep = 1.8;
/// The tangent of the widest turn off its heading.
constexpr double kMostTurn = 2;
/// A unit closes the gap to the one ahead in the time that it takes for this many of its radii.
constexpr double kClosingInRadii = 0.5;
/// Whatever is ahead, a unit presses on at this share of its speed.
constexpr double kLeastPress = 0.35;
/// It reaches that speed in the time that it takes for this many of its radii.
constexpr double kPressTimeInRadii = 1;
/// It has stopped pressing once it has been held up for this many radii.
constexpr double kStallOfPressing = 8;
/// Where two streams meet, all turn to the usual side by this tangent, and press harder. The boundary between
/// the streams then tilts until they slide past each other.
constexpr double kStreamTurn = 0.7;
constexpr double kStreamPress = 0.85;
/// An agent looks for a stream in a strip that reaches this far to each side.
constexpr double kLaneInRadii = 3.25;
/// A pedestrian turns away from one whom it touches this strongly, and not at all beyond this many radii.
constexpr double kRepulsion = 0.55;
constexpr double kRepulsionInRadii = 0.85;
/// A pedestrian shuffles on at this share of its speed, whoever is ahead.
constexpr double kLeastShuffle = 0.1;
/// It reaches that speed in this share of its headway.
constexpr double kShuffleTimeShare = 0.4;
/// An agent backs out of a passage after it has been held up for this many radii.
constexpr double kStallBeforeYielding = 1.5;

bool opposes(const Situation& situation, const Bystander& other) {
  return dot(other.heading.vector(), situation.heading) < kOpposedCosine;
}

/// How much of the stepping aside falls to this agent.
double duty_towards(const Situation& situation, const Bystander& other) {
  constexpr double kPrivileged = 0.25;
  if (!other.is_on_its_way() && !other.is(Bystander::kRests)) return 1;
  if (other.priority != situation.agent.priority)
    return other.priority > situation.agent.priority ? 2 - kPrivileged : kPrivileged;
  return 2 * other.radius / (other.radius + situation.view.radius);
}

/// The tangent of the turn that takes the agent round one body, from +x towards +y.
double sidestep(const Situation& situation, const Encounter& one) {
  if (dot(one.offset(), situation.heading) <= 0) return 0;
  const double foresight = kForesightInRadii * situation.view.radius / situation.agent.speed;
  const Vec2 closing = situation.heading * situation.speed - one.other->velocity();
  const double approach = dot(closing, one.offset()) / one.distance;
  if (approach <= 0 || one.gap >= approach * foresight) return 0;
  const double urgency =
      (1 - std::max(0.0, one.gap) / (approach * foresight)) * std::min(1.0, approach / situation.agent.speed);
  const double berth = kBerth * (one.distance - one.gap);
  const double miss = cross(closing, one.offset()) / length(closing) / berth;
  if (std::abs(miss) >= 1) return 0;
  const double side = miss > (opposes(situation, *one.other) ? kHabit : 0) ? -1 : 1;
  return side * kSidestep * urgency * std::min(1.0, 1 + side * miss) * duty_towards(situation, *one.other);
}

/// The tangent of the turn away from those who march beside the agent. Corners draw a horde together, and
/// this lets it widen again until it fills the street.
double spreading_turn(const Situation& situation) {
  constexpr double kElbowRoomInRadii = 2;
  constexpr double kSpreading = 0.3;
  const double per_room = 1 / (kElbowRoomInRadii * situation.view.radius);
  double sum = 0;
  for (const Encounter& one : situation.near) {
    const double alike = std::max(0.0, dot(one.other->heading.vector(), situation.heading));
    sum -=
        alike * std::max(0.0, 1 - one.gap * per_room) * cross(situation.heading, one.offset()) / one.distance;
  }
  return kSpreading * std::clamp(sum, -1.0, 1.0);
}

Vec2 turned_by(Vec2 heading, double tangent) {
  return normalized(heading + perpendicular(heading) * std::clamp(tangent, -kMostTurn, kMostTurn));
}

/// The speed at which an agent presses on behind others: a share of its own, which it takes some time to
/// gather. Without that time, a short step would make it push with all its force.
double pressing_speed(const Situation& situation, Vec2 way, double share, double time) {
  const double most = share * situation.speed;
  return std::min(most, std::max(0.0, dot(situation.view.velocity, way)) + most * situation.view.dt / time);
}

/// How far the agent can go along `way` before it touches a body, or infinity.
double way_to(const Encounter& one, Vec2 way, double width_share) {
  const double reach = one.distance - one.gap;
  const double aside = cross(way, one.offset());
  if (dot(way, one.offset()) <= 0 || std::abs(aside) >= width_share * reach) return HUGE_VAL;
  return std::max(0.0, dot(way, one.offset()) - std::sqrt(reach * reach - aside * aside));
}

/// Of two agents that are in each other's way, the one that is further behind waits.
bool waits_for(const Situation& situation, const Encounter& one) {
  const Vec2 theirs = one.other->heading.vector();
  return theirs == Vec2{} || dot(one.offset(), situation.heading) >= -dot(one.offset(), theirs);
}

/// Whether another will get out of the way, so that the agent need not slow down for it.
bool makes_room(const Situation& situation, const Bystander& other) {
  if (other.priority != situation.agent.priority) return other.priority < situation.agent.priority;
  return other.is(Bystander::kRests) && !is_fellow(situation.view, situation.agent, other);
}

/// Both come to the same answer, without a word: by priority, then by size, and then by the compass.
bool has_right_of_way(const Situation& situation, const Bystander& other) {
  constexpr double kLargerShare = 1.25;
  constexpr Vec2 kFavored{0.8, 0.6};
  if (other.priority != situation.agent.priority) return other.priority > situation.agent.priority;
  if (std::max<double>(other.radius, situation.view.radius) >
      kLargerShare * std::min<double>(other.radius, situation.view.radius))
    return other.radius > situation.view.radius;
  return dot(other.heading.vector(), kFavored) > dot(situation.agent.heading.vector(), kFavored);
}

/// Whether the agent helps to hold fast a larger body that is bound another way. A crowd at a narrow gate
/// would otherwise press such a one into it for good.
bool pins(const Situation& situation, const Encounter& one) {
  constexpr double kLargerShare = 1.5;
  constexpr double kOtherWayCosine = 0.8;
  const Bystander& other = *one.other;
  const bool goes_on = situation.agent.is(agent_flag::kYields);
  return other.radius > kLargerShare * situation.view.radius && other.priority >= situation.agent.priority &&
         other.is_on_its_way() && (goes_on || situation.agent.stall() > kStallBeforeYielding) &&
         one.gap < (goes_on ? 2 : 1) * situation.view.radius &&
         dot(other.heading.vector(), situation.heading) < kOtherWayCosine;
}

/// The way out of the path of one that moves along `path`, for an agent that sees it at `offset`.
Vec2 out_of_path(Vec2 path, Vec2 offset) { return perpendicular(path) * (cross(path, offset) > 0 ? -1 : 1); }

}  // namespace

Vec2 NearWalls::slide(Vec2 velocity, double radius, double time) const {
  // Along a wall, it keeps up to this many times what is left of its speed.
  constexpr double kMostRegained = 2;
  const double speed = length(velocity);
  const double reach = (radius + speed * time) / cell;
  bool is_turned = false;
  for (const WallLine& line : lines) {
    const Vec2 offset = nearest_on_segment(line.a(), line.b(), position) - position;
    const double square = length_squared(offset);
    if (square >= (reach + line.skin) * (reach + line.skin) || square == 0) continue;
    const Vec2 normal = offset / std::sqrt(square);
    const double excess =
        dot(velocity, normal) - std::max(0.0, (std::sqrt(square) - line.skin) * cell - radius) / time;
    if (excess <= 0) continue;
    velocity -= normal * excess;
    is_turned = true;
  }
  if (!is_turned || velocity == Vec2{}) return velocity;
  return velocity * std::min(kMostRegained, speed / length(velocity));
}

double NearWalls::distance() const {
  Nearness nearest{HUGE_VAL};
  for (const WallLine& line : lines)
    nearest.consider(position, nearest_on_segment(line.a(), line.b(), position), line.skin);
  return nearest.clearance * cell;
}

bool NearWalls::confine(Vec2 heading, double radius, double other) const {
  // The walls are known only so far.
  const double needed = std::min(2 * (radius + other) / cell, 2 * kWallReach);
  std::array<double, 2> room{HUGE_VAL, HUGE_VAL};
  for (const WallLine& line : lines) {
    const Vec2 offset = nearest_on_segment(line.a(), line.b(), position) - position;
    double& side = room[cross(heading, offset) > 0 ? 1 : 0];
    side = std::min(side, length(offset) - line.skin);
  }
  return room[0] + room[1] < needed;
}

Encounters::Encounters(const NeighborGrid& grid, const AgentView& view, Vec2 heading, double reach,
                       double ahead) {
  if (reach < 0) return;
  const Vec2 middle = heading * (ahead / 2);
  const double range = view.radius + reach + ahead / 2;
  grid.for_each_near(view.position, view.position + middle, range, [&](const Bystander& other, Vec2 offset) {
    // Each is written down, and is then kept or not without a branch.
    const double most = range + other.radius;
    const double square = length_squared(offset);
    list_[count_] = {&other, offset.x, offset.y, square, 0};
    count_ += static_cast<std::size_t>(length_squared(offset - middle) <= most * most) &
              static_cast<std::size_t>(square > 0) & static_cast<std::size_t>(other.is_on(view.solid));
    if (count_ == list_.size()) *std::ranges::max_element(list_, {}, &Encounter::distance) = list_[--count_];
    return true;
  });
  for (Encounter& one : std::span(list_).first(count_)) {
    one.distance = std::sqrt(one.distance);
    one.gap = one.distance - view.radius - one.other->radius;
  }
}

bool meets_stream(const NeighborGrid& grid, const HeadingMap& headings, const AgentView& view, Vec2 heading) {
  constexpr int kLeastStream = 3;
  constexpr double kNewsInRadii = 2.5;
  const double reach = kSightInRadii / 2 * view.radius;
  const Vec2 middle = heading * reach;
  const Vec2 end = view.position + middle * 2;
  const Aabb strip = expanded(merged({view.position, view.position}, {end, end}), kLaneInRadii * view.radius);
  if ((headings.within(strip) & (HeadingMap::opposed_to(heading) | HeadingMap::kStreamNews)) == 0)
    return false;
  int opposed = 0;
  grid.for_each_near(view.position, view.position + middle, reach, [&](const Bystander& other, Vec2 offset) {
    const double along = dot(heading, offset);
    if (along <= 0 || std::abs(cross(heading, offset)) >= kLaneInRadii * view.radius ||
        !other.is_on(view.solid) || length_squared(offset - middle) >= reach * reach)
      return true;
    const double cosine = dot(other.heading.vector(), heading);
    // The news runs back along a queue, from those who are well ahead.
    const bool tells = cosine > 0 && other.is(Bystander::kMeetsStream) &&
                       along > kNewsInRadii * view.radius && dot(other.heading.vector(), offset) > 0;
    opposed += cosine < kOpposedCosine || tells ? 1 : 0;
    return opposed < kLeastStream;
  });
  return opposed >= kLeastStream;
}

Vec2 unit_velocity(const Situation& situation) {
  constexpr double kFileShare = 0.9;
  const bool is_in_stream = situation.agent.is(agent_flag::kMeetsStream);
  double turn = is_in_stream ? kStreamTurn : 0;
  for (const Encounter& one : situation.near) turn += sidestep(situation, one);
  if (!is_in_stream && !situation.agent.is(agent_flag::kKeepsFormation)) turn += spreading_turn(situation);
  const Vec2 way = turned_by(situation.heading, turn);
  const double closing_time =
      std::max(situation.view.interval, kClosingInRadii * situation.view.radius / situation.agent.speed);
  double speed = situation.speed;
  for (const Encounter& one : situation.near) {
    const double room = way_to(one, way, kFileShare);
    if (room == HUGE_VAL || makes_room(situation, *one.other) || !waits_for(situation, one)) continue;
    speed = std::min(speed, std::max(0.0, dot(one.other->velocity(), way)) + room / closing_time);
  }
  if (is_in_stream) return way * std::max(speed, kStreamPress * situation.speed);
  const double press_time = kPressTimeInRadii * situation.view.radius / situation.agent.speed;
  // A crowd that pressed on in vain would hold up an arch of bodies over a gate for good.
  const double patience = std::max(0.0, 1 - situation.agent.stall() / kStallOfPressing);
  return way * std::max(speed, patience * pressing_speed(situation, way, kLeastPress, press_time));
}

Vec2 pedestrian_velocity(const Situation& situation, double headway) {
  constexpr double kPedestrianStreamTurn = 0.4;
  double turn = situation.agent.is(agent_flag::kMeetsStream) ? kPedestrianStreamTurn : 0;
  for (const Encounter& one : situation.near) {
    const double nearness = 1 - std::max(0.0, one.gap) / (kRepulsionInRadii * situation.view.radius);
    if (nearness > 0 && dot(one.offset(), situation.heading) > 0)
      turn -= kRepulsion * nearness * nearness * cross(situation.heading, one.offset()) / one.distance;
    if (one.other->heading.vector() == Vec2{} || dot(one.other->heading.vector(), situation.heading) < 0)
      turn += sidestep(situation, one);
  }
  const Vec2 way = turned_by(situation.heading, turn);
  double speed = situation.speed;
  for (const Encounter& one : situation.near) {
    if (way_to(one, way, 1) < HUGE_VAL && waits_for(situation, one))
      speed = std::min(speed, one.gap / headway);
  }
  return way * std::max(speed, pressing_speed(situation, way, kLeastShuffle, kShuffleTimeShare * headway));
}

Vec2 room_making_velocity(const Situation& situation) {
  // Where it cannot step aside, it goes on ahead of the other at this share of its speed.
  constexpr double kAheadShare = 0.4;
  Vec2 sum;
  for (const Encounter& one : situation.near) {
    const Vec2 path = one.other->heading.vector();
    if (path == Vec2{} || is_fellow(situation.view, situation.agent, *one.other) ||
        one.other->priority < situation.agent.priority)
      continue;
    if (dot(path, one.offset()) < 0 &&
        std::abs(cross(path, one.offset())) < kBerth * (one.distance - one.gap))
      sum += out_of_path(path, one.offset()) + path * kAheadShare;
  }
  return normalized(sum) * situation.agent.speed;
}

std::optional<Vec2> yielding_velocity(const Situation& situation, const NearWalls& walls) {
  constexpr double kAsideShare = 0.5;
  const bool was_yielding = situation.agent.is(agent_flag::kYields);
  if (walls.lines.empty() && !was_yielding) return std::nullopt;
  for (const Encounter& one : situation.near) {
    const Bystander& other = *one.other;
    if (pins(situation, one))
      return normalized(out_of_path(other.heading.vector(), one.offset()) * kAsideShare -
                        one.offset() / one.distance) *
             situation.agent.speed;
    if (way_to(one, situation.heading, 1) > (was_yielding ? 3 : 1) * situation.view.radius) continue;
    const bool is_opposed = opposes(situation, other);
    // It backs off from the one that it yields to, and from any of its own who are backing off from that one.
    if (is_opposed == other.is(Bystander::kYields) || !other.is_on_its_way() || other.is(Bystander::kRests))
      continue;
    const bool is_confined = walls.confine(situation.heading, situation.view.radius, other.radius);
    const bool starts = is_opposed ? is_confined && situation.agent.stall() > kStallBeforeYielding &&
                                         has_right_of_way(situation, other)
                                   : true;
    if (!starts && !was_yielding) continue;
    const Vec2 back = -situation.heading;
    return normalized(back * (is_confined ? 1 : kAsideShare) +
                      out_of_path(back, one.offset()) * (is_confined ? kAsideShare : 1)) *
           situation.agent.speed;
  }
  return std::nullopt;
}

double share_at_density(const NeighborGrid& grid, const AgentView& view, Vec2 heading,
                        std::span<const SpeedAtDensity> curve) {
  constexpr double kReachInRadii = 7;
  constexpr double kAheadShare = 0.5;
  const double reach = kReachInRadii * view.radius;
  // It is the density just ahead that holds a person back, so the front of a crowd walks free.
  const Vec2 middle = heading * (kAheadShare * reach);
  double sum = 0;
  grid.for_each_near(view.position, view.position + middle, reach, [&](const Bystander& other, Vec2 offset) {
    if (other.is_on(view.solid)) sum += std::max(0.0, 1 - length_squared(offset - middle) / (reach * reach));
    return true;
  });
  const double density = sum / (std::numbers::pi / 2 * reach * reach);
  const auto above = std::ranges::upper_bound(curve, density, {}, &SpeedAtDensity::density);
  if (above == curve.begin() || above == curve.end())
    return (above == curve.begin() ? curve.front() : curve.back()).share;
  const SpeedAtDensity& below = *(above - 1);
  return below.share +
         (above->share - below.share) * (density - below.density) / (above->density - below.density);
}

}  // namespace jostle::detail
