#include "steering/planner.hpp"

#include <jostle/core/random.hpp>

#include "core/division.hpp"
#include "steering/crowd/lanes.hpp"
#include "steering/routes/waypoint.hpp"

namespace jostle::detail {
namespace {

using namespace agent_flag;

/// An agent looks at its route again after it could have gone from the least to the most of these radii.
constexpr double kLeastPlanInRadii = 0.5;
constexpr double kMostPlanInRadii = 6;
/// In a larger crowd than this it waits longer in proportion, by up to the second factor.
constexpr double kPatientCrowd = 8192;
constexpr double kMostPatience = 8;
/// Of so few targets, the nearest in a straight line is tried before any search.
constexpr std::size_t kFewTargets = 16;
/// A line to a target is tested this far, in cells.
constexpr double kFurthestSight = 512.0 * kBlockSide;
/// A body that follows another has arrived once the gap is this share of its radius.
constexpr double kTouchingShare = 0.25;

/// The room that a body needs in order to go straight. It is less if the body has been pressed into a wall.
double room_needed(NavMap& map, Vec2 from, double radius) {
  constexpr double kLeastShare = 0.25;
  // It is less than a search asks for, since a body in a tight passage is never quite on the search's line.
  constexpr double kSlack = 0.97;
  radius /= map.kind().cell;
  return kSlack * std::clamp(map.nearness(from).clearance, kLeastShare * radius, radius);
}

/// Where the line from `from` meets a target's skin.
Vec2 edge_of(const Target& target, Vec2 from) {
  const Vec2 nearest = target.nearest_to(from);
  const double distance = length(from - nearest);
  return distance > target.skin ? nearest + (from - nearest) * (target.skin / distance) : from;
}

/// One agent's look at its route. Points are in the world, unless they say otherwise.
class Plan {
 public:
  Plan(const Planner& planner, const AgentView& view, Agent& agent)
      : planner_(planner),
        view_(view),
        agent_(agent),
        goal_(*view.route->goal),
        map_(planner.atlas.map_of(agent.route, *view.route)),
        from_(map_.kind().to_map(view.position)),
        room_(room_needed(map_, from_, view.radius)) {}

  void make() {
    look_again_in(HUGE_VAL);
    if (goal_.flee_distance) return flee();
    const std::size_t count = target_count(goal_);
    if (count <= kFewTargets || !has_scenery()) {
      const std::size_t nearest = nearest_target();
      if (nearest == count) return give_up();
      if (head_straight_for(nearest)) return;
    }
    const std::optional<Foothold> foothold =
        has_scenery() ? map_.foothold(map_.into_domain(from_),
                                      kSqueeze * view_.route->question->radius / map_.kind().cell)
                      : std::nullopt;
    if (!foothold) return press_on();
    const std::optional<WayStart> start = planner_.wayfinder.join(agent_.route, from_, *foothold, room_);
    if (!start) return planner_.wayfinder.is_of_crowd(agent_.route) ? wait_for_table() : press_on();
    if (count > kFewTargets || start->route().corner == kNothing) {
      if (head_straight_for(static_cast<std::size_t>(start->tree->ends[start->route().end].source))) return;
    }
    const std::optional<Waypoint> led = way_by_lead(*start);
    follow(led ? *led : next_waypoint(map_, from_, *start, room_));
  }

 private:
  [[nodiscard]] bool has_scenery() const { return map_.domain().area() > 0; }
  void look_again_in(double distance) {
    const double patience =
        std::clamp(static_cast<double>(planner_.census.agent_count()) / kPatientCrowd, 1.0, kMostPatience);
    // Those that were sent together then come to plan in different steps.
    constexpr unsigned kSpreads = 16;
    const double spread = 1 - static_cast<double>(view_.handle % kSpreads) / (2 * kSpreads);
    agent_.until_plan = static_cast<float>(
        patience * view_.radius *
        std::clamp(distance / view_.radius / patience, kLeastPlanInRadii, kMostPlanInRadii * spread));
  }
  void aim_at(Vec2 point, unsigned flags) {
    agent_.aim = point;
    agent_.lead = {};
    agent_.leave_queue();
    agent_.set(kSeesEnd | kKeepsFormation | kResting | kUnreachable | kWaits | kIsInRange, false);
    agent_.set(flags);
  }
  void give_up() {
    aim_at(view_.position, kResting | kUnreachable);
    agent_.set(kArrived, false);
  }

  /// In a wrapping world, the nearest image.
  [[nodiscard]] Target live_target(std::size_t index) const {
    Target target = target_of(goal_, index, planner_.bodies);
    if (is_lost(target) || !planner_.torus.wraps()) return target;
    const Vec2 offset = target.box.center() - view_.position;
    target.box = translated(target.box, planner_.torus.reduced(offset) - offset);
    return target;
  }

  /// The number of targets if all are lost.
  [[nodiscard]] std::size_t nearest_target() const {
    std::size_t nearest = target_count(goal_);
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < target_count(goal_); ++i) {
      const Target target = live_target(i);
      if (is_lost(target) || target.distance_to(view_.position) >= least) continue;
      least = target.distance_to(view_.position);
      nearest = i;
    }
    return nearest;
  }

  [[nodiscard]] bool sees(Vec2 point, double furthest) const {
    Vec2 end = map_.kind().to_map(point);
    if (const double distance = length(end - from_); distance > furthest)
      end = from_ + (end - from_) * (furthest / distance);
    return map_.sees(from_, end, room_, 1);
  }

  /// With no way known, it goes straight at the nearest target.
  void press_on() {
    const std::size_t nearest = nearest_target();
    if (nearest == target_count(goal_)) return give_up();
    const bool rests = agent_.is(kResting) && agent_.is(kUnreachable);
    if (!rests) aim_at(live_target(nearest).nearest_to(view_.position), kSeesEnd | kUnreachable);
  }

  /// The next waypoint of the way that the agent has been following, unless that from where it stands is
  /// better.
  [[nodiscard]] std::optional<Waypoint> way_by_lead(const WayStart& own) const {
    const std::optional lead =
        agent_.lead.foothold(map_, from_, map_.kind().to_map(agent_.aim), own.tree->radius);
    const double own_cost = own.route().cost;
    const std::uint32_t own_reaches = own.route().reaches;
    const std::optional start =
        lead ? planner_.wayfinder.join(agent_.route, from_, *lead, room_) : std::nullopt;
    if (!start || start->route().cost >= own_cost || start->route().reaches != own_reaches)
      return std::nullopt;
    const Waypoint waypoint = next_waypoint(map_, from_, *start, room_);
    const bool is_in_sight = waypoint.lead || length(waypoint.point - from_) > kBlockSide;
    return is_in_sight ? std::optional(waypoint) : std::nullopt;
  }

  /// Until its way is known, it keeps to its old aim. If it has none, or is there, it stands.
  void wait_for_table() {
    if (agent_.is(kIsNew | kWaits) || length(agent_.aim - view_.position) < view_.radius) {
      aim_at(view_.position, kWaits);
      agent_.heading = {};
    }
    agent_.until_plan = 0;
  }

  /// Returns false if something is in the way.
  bool head_straight_for(std::size_t index) {
    Target target = live_target(index);
    if (is_lost(target)) return false;
    const bool is_body = index >= goal_.points.size() + goal_.areas.size();
    if (is_body) target.skin += (1 + kTouchingShare) * view_.radius;
    if (target.is_point() && target.skin < view_.radius) {
      const Vec2 wanted = map_.kind().to_map(target.box.min);
      const Vec2 place = place_with_room(map_, wanted, view_.radius / map_.kind().cell);
      if (place != wanted) target.box.min = target.box.max = map_.kind().to_world(place);
    }
    const double distance = target.distance_to(view_.position);
    const bool is_inside = distance <= 0 && target.box.contains(view_.position) && !is_body;
    if (!is_inside && !sees(edge_of(target, view_.position), kFurthestSight)) return false;
    // A body that is within range must have no wall between it and its target.
    if (!is_inside && target.skin > 0 && is_behind_wall(target, distance)) return false;
    if (is_body) {
      chase(target, distance);
    } else {
      approach(target, distance);
    }
    return true;
  }

  [[nodiscard]] bool is_behind_wall(const Target& target, double distance) const {
    constexpr double kThinShare = 0.01;
    if (distance > kMostPlanInRadii * view_.radius) return false;
    const Vec2 middle = map_.kind().to_map(target.nearest_to(view_.position));
    // A target that is a static body is a wall itself, so the line stops just short of it.
    const double own = goal_.bodies.empty() ? 0 : target.skin - goal_.within - view_.radius;
    const double share = std::max(0.0, 1 - own / map_.kind().cell / (length(middle - from_) + kTinyDivisor));
    return !map_.sees(from_, from_ + (middle - from_) * share, kThinShare * room_);
  }

  /// Rests where it stands. The target's skin includes the goal's range.
  void rest_in_range(Target target) {
    if (!has_deep_range(view_)) return aim_at(view_.position, kResting);
    target.skin -= goal_.within;
    aim_at(edge_of(target, view_.position), kResting | kIsInRange);
  }

  void chase(const Target& target, double distance) {
    constexpr double kLookAgainShare = 0.25;
    // A horde that does not avoid presses on into its prey, unless it has a range.
    const bool stops = distance <= 0 && (planner_.config.avoid || goal_.within > 0);
    stops ? rest_in_range(target) : aim_at(target.nearest_to(view_.position), 0);
    agent_.set(kArrived, distance <= 0);
    look_again_in(kLookAgainShare * distance);
  }

  /// Whether the agent's place in its formation is on open ground beside the goal, and not through a gate
  /// from that.
  [[nodiscard]] bool has_place_at(Vec2 goal) const {
    const Vec2 place = place_in(*view_.formation, view_.position, view_.radius);
    const auto is_open = [&](double side) {
      const Vec2 beside = goal + place + perpendicular(place) * (side / 4);
      return map_.sees(map_.kind().to_map(goal), map_.kind().to_map(beside), room_, 1);
    };
    return sees(goal + place, kFurthestSight) && is_open(-1) && is_open(1);
  }

  /// Those who are inside an area spread out over it, so that the way in stays free for the rest.
  void enter(const Aabb& area, bool is_inside) {
    constexpr double kSpreadInCrowdRadii = 5;
    constexpr int kPlacesTried = 3;
    const Vec2 half = area.size() / 2;
    const Vec2 inset{std::min(half.x, view_.radius), std::min(half.y, view_.radius)};
    const Target inner{{area.min + inset, area.min + inset + (half - inset) * 2}};
    // One that is outside does not brake for the edge.
    if (!is_inside) return aim_at(inner.nearest_to(view_.position), 0);
    if (agent_.is(kSeesEnd) && area.contains(agent_.aim) && sees(agent_.aim, kFurthestSight)) return;
    const double reach =
        view_.formation->radius > 2 * view_.radius ? kSpreadInCrowdRadii * view_.formation->radius : 0;
    const Aabb near{inner.nearest_to(view_.position - Vec2{reach, reach}),
                    inner.nearest_to(view_.position + Vec2{reach, reach})};
    Random random(view_.handle);
    Vec2 place = inner.nearest_to(view_.position);
    for (int tries = 0; tries < kPlacesTried; ++tries) {
      const Vec2 other = random.point_in(near);
      if (length(other - view_.position) > length(place - view_.position) && sees(other, kFurthestSight))
        place = other;
    }
    aim_at(place, kSeesEnd);
  }

  void approach(const Target& target, double distance) {
    const bool has_room = !target.is_point() || target.skin > 0;
    if (has_room && distance <= 0) agent_.set(kArrived);
    if (distance > (has_room ? 0 : view_.formation->radius) + 2 * view_.radius) agent_.set(kArrived, false);
    if (has_room && distance > 0) look_again_in(distance);
    if (target.skin > 0 && distance <= 0) return rest_in_range(target);
    if (!target.is_point()) return enter(target.box, distance <= 0);
    const bool forms_up = target_count(goal_) == 1 && target.skin == 0 && !planner_.torus.wraps() &&
                          has_place_at(target.box.min);
    aim_at(target.box.min, kSeesEnd | (forms_up ? kKeepsFormation : 0U));
  }

  void follow(Waypoint waypoint) {
    const bool is_end = !waypoint.reaches && waypoint.bend_side == 0;
    agent_.set(kArrived, false);
    if (is_end && agent_.is(kResting) && agent_.is(kUnreachable) &&
        length(waypoint.point - from_) * map_.kind().cell < 2 * view_.formation->radius)
      return;
    waypoint.point = in_lane(map_, planner_.census, view_, waypoint, room_);
    aim_at(map_.kind().to_world(waypoint.point),
           (waypoint.reaches ? 0U : kUnreachable) | (is_end ? kSeesEnd : 0U));
    if (waypoint.lead) agent_.lead = Lead::at(map_, *waypoint.lead, map_.kind().to_map(agent_.aim));
    look_again_in(waypoint.bend_distance * map_.kind().cell);
  }

  void flee() {
    std::optional<Vec2> place;
    if (has_scenery() && map_.domain().contains(BlockPlace::of(from_))) {
      RouteSearch& search = planner_.atlas.search_for(agent_.route, *view_.route);
      if (const std::optional<Foothold> foothold = map_.foothold(from_, search.radius()))
        place = refuge(search, from_, *foothold, *goal_.flee_distance / map_.kind().cell, room_);
      if (place) place = map_.kind().to_world(*place);
    } else if (const std::size_t nearest = nearest_target(); nearest < target_count(goal_)) {
      const Vec2 away = view_.position - live_target(nearest).nearest_to(view_.position);
      if (length(away) < *goal_.flee_distance)
        place = view_.position +
                (away == Vec2{} ? Vec2{1, 0} : normalized(away)) * (2 * kMostPlanInRadii * view_.radius);
    }
    const bool is_cornered = place && length(*place - view_.position) < view_.radius;
    aim_at(place.value_or(view_.position), !place || is_cornered ? kResting : 0U);
    agent_.set(kArrived, !place);
    look_again_in(std::min(length(agent_.aim - view_.position), kMostPlanInRadii * view_.radius / 2) +
                  view_.radius);
  }

  const Planner& planner_;
  const AgentView& view_;
  Agent& agent_;
  const Goal& goal_;
  NavMap& map_;
  Vec2 from_;    // In the map.
  double room_;  // Likewise.
};

}  // namespace

void Planner::plan(const AgentView& view, Agent& agent) const {
  constexpr double kSameWayCosine = 0.9;
  const Agent before = agent;
  Plan(*this, view, agent).make();
  // One that queues stays where it is for as long as its way leads on as before.
  const Vec2 way = normalized(torus.reduced(agent.aim - view.position));
  if (!before.is(kQueues) || agent.is(kResting) || agent.is(kUnreachable) != before.is(kUnreachable) ||
      dot(way, before.heading.vector()) < kSameWayCosine)
    return;
  agent.aim = before.aim;
  agent.flags = before.flags;
  agent.join_queue(before.rank());
  agent.lead = {};
}

Path path_from(RouteSearch& search, Vec2 from) {
  NavMap& map = search.map();
  const MapKind& kind = map.kind();
  const Vec2 start = kind.to_map(from);
  const std::vector<Target>& targets = *search.question()->targets;
  const Target& nearest =
      *std::ranges::min_element(targets, {}, [&](const Target& one) { return one.distance_to(from); });
  const Vec2 end = edge_of(nearest, from);
  if (map.sees(start, kind.to_map(end), room_needed(map, start, search.question()->radius), 1))
    return {{from, end}, true};
  const std::optional<Foothold> foothold = map.foothold(map.into_domain(start), search.radius());
  const std::uint32_t number = foothold ? search.settle(foothold->node) : kNothing;
  if (!foothold || number == kNothing) return {{from}, false};
  Path path{whole_way(map, start, {&search.tree(), number, foothold->point}),
            search.tree()[number].reaches != 0};
  for (Vec2& point : path.points) point = kind.to_world(point);
  path.points.front() = from;
  return path;
}

}  // namespace jostle::detail
