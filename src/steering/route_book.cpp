#include "steering/route_book.hpp"

#include "steering/crowd/agent_view.hpp"

#include <map>
#include <numbers>

namespace jostle::detail {
namespace {

/// By default, a route is asked anew at most once in the time that its quickest body takes for this many
/// radii.
constexpr double kRenewalInRadii = 4;
/// Targets have moved once one has gone this many radii.
constexpr double kMovedInRadii = 2;
/// The routes that one step asks anew have about this many bodies together, unless one alone has more.
constexpr std::uint32_t kRenewedBodies = 1024;
constexpr std::uint32_t kLeastBodiesOfRoute = 256;

/// A patch of `Crowding` is this many typical radii wide.
constexpr double kPatchInRadii = 16;
/// It is wholly jammed if bodies that are held up cover this share of it, and not at all below the second.
constexpr double kJammedCoverage = 0.5;
constexpr double kLeastJam = 0.1;
/// The last count keeps this share, so that a crowd does not swing between two streets.
constexpr double kJamMemory = 0.6;

bool have_moved(const Route& route, const BodyStore& bodies) {
  const Goal& goal = *route.goal;
  const std::vector<Target>& targets = *route.question->targets;
  // A route may have taken over the question of one whose point was a little way off.
  if (goal.points.size() == 1 && (targets[0].box.min != goal.points[0] || targets[0].skin != goal.within))
    return true;
  for (std::size_t i = targets.size() - goal.bodies.size(); i < targets.size(); ++i) {
    const Target now = target_of(goal, i, bodies);
    if (is_lost(now) != is_lost(targets[i]) ||
        length(now.box.min - targets[i].box.min) > kMovedInRadii * route.question->radius)
      return true;
  }
  return false;
}

std::shared_ptr<const Crowding> crowding_for(const Goal& goal, std::shared_ptr<const Crowding> crowding) {
  return goal.flee_distance ? nullptr : std::move(crowding);
}

}  // namespace

RouteEdits::~RouteEdits() {
  for (; !undo_.empty(); undo_.pop_back()) routes_[undo_.back().first] = std::move(undo_.back().second);
  routes_.resize(old_size_);
}

void RouteEdits::replace(std::uint32_t number, Route route) {
  undo_.emplace_back(number, routes_[number]);
  routes_[number] = std::move(route);
}

std::uint32_t RouteEdits::add(Route route) {
  while (first_free_ < routes_.size() && routes_[first_free_].goal) ++first_free_;
  if (first_free_ == routes_.size()) routes_.emplace_back();
  if (route.group == kNothing) route.group = first_free_;
  replace(first_free_, std::move(route));
  return first_free_;
}

RouteFinder::RouteFinder(const Goal& goal, const Orders& orders, const BodyStore& bodies, RouteEdits& edits)
    : orders_(orders), edits_(edits) {
  const std::span routes = edits.routes();
  for (std::uint32_t number = 0; number < routes.size(); ++number) {
    const Route& route = routes[number];
    if (!route.goal || (goal_ ? route.goal != goal_ : *route.goal != goal)) continue;
    goal_ = route.goal;
    numbers_.push_back(number);
  }
  const bool is_fixed = goal_ && goal.bodies.empty() && goal.points.size() != 1;
  targets_ = is_fixed ? routes[numbers_[0]].question->targets : targets_of(goal, bodies);
  if (!goal_) goal_ = std::make_shared<const Goal>(goal);
}

std::uint32_t RouteFinder::add(std::uint32_t layer, double radius, const Aabb& focus) {
  const RouteQuestion question{targets_, crowding_for(*goal_, orders_.crowding), orders_.config.crowding_cost,
                               radius, focus};
  const std::uint32_t group = numbers_.empty() ? kNothing : edits_.routes()[numbers_[0]].group;
  return numbers_.emplace_back(
      edits_.add({goal_, group, layer, orders_.time, std::make_shared<const RouteQuestion>(question)}));
}

std::uint32_t RouteFinder::route_for(const BodyTraits& body, const Aabb& focus) {
  for (const std::uint32_t number : numbers_) {
    if (edits_.routes()[number].suits(body.layer, leading_radius(body))) return number;
  }
  return add(body.layer, leading_radius(body), focus);
}

std::uint32_t RouteFinder::successor_of(std::uint32_t former) {
  const Route old = edits_.routes()[former];
  if (!is_nudge_of(old, *goal_)) return kNothing;
  for (const std::uint32_t number : numbers_) {
    if (edits_.routes()[number].suits(old.layer, old.question->radius)) return number;
  }
  Route route = old;
  route.goal = goal_;
  route.group = numbers_.empty() ? kNothing : edits_.routes()[numbers_[0]].group;
  const std::uint32_t number = numbers_.emplace_back(edits_.add(std::move(route)));
  return number;
}

bool is_nudge_of(const Route& route, const Goal& goal) {
  constexpr double kMostShiftInRadii = 32;
  const auto is_one_point = [](const Goal& one) {
    return one.points.size() == 1 && target_count(one) == 1 && !one.flee_distance;
  };
  return is_one_point(goal) && is_one_point(*route.goal) &&
         length(goal.points[0] - route.question->targets->front().box.min) <=
             kMostShiftInRadii * route.question->radius;
}

std::shared_ptr<const Crowding> count_crowding(const BodyStore& bodies, const Orders& orders,
                                               double typical_radius) {
  constexpr double kHeldUpShare = 0.5;
  Crowding crowding{
      std::ldexp(1, std::ilogb(std::numbers::sqrt2 * kPatchInRadii * typical_radius)) / kBlockSide, {}};
  const double side = crowding.cell * kBlockSide;
  std::map<BlockPlace, double> jams;
  for_each_moving_body(bodies, orders, [&](const BodyTraits& body, const Motion& motion, std::uint32_t) {
    const Agent* agent = agent_of(bodies, orders, body);
    if (agent == nullptr || agent->is(agent_flag::kResting | agent_flag::kIsNew)) return;
    const double slowness = 1 - dot(motion.velocity, agent->heading.vector()) / (kHeldUpShare * agent->speed);
    if (slowness <= 0) return;
    jams[BlockPlace::of(motion.position / crowding.cell)] +=
        std::min(slowness, 1.0) * std::numbers::pi * body.radius * body.radius /
        (kJammedCoverage * side * side) * (1 - kJamMemory);
  });
  if (orders.crowding && orders.crowding->cell == crowding.cell) {
    for (const auto& [place, jam] : orders.crowding->patches) jams[place] += kJamMemory * jam;
  }
  for (const auto& [place, jam] : jams) {
    if (jam >= kLeastJam) crowding.patches.push_back({place, std::min(jam, 1.0)});
  }
  crowding.index();
  return crowding.patches.empty() ? nullptr : std::make_shared<const Crowding>(std::move(crowding));
}

std::uint32_t renew_routes(const BodyStore& bodies, const Orders& orders, std::span<const Tally> tallies,
                           const std::shared_ptr<const Crowding>& crowding, RouteEdits& edits) {
  const auto count = static_cast<std::uint32_t>(tallies.size());
  std::uint32_t number = orders.next_to_renew;
  for (std::uint32_t tried = 0, renewed = 0; tried < count && renewed < kRenewedBodies; ++tried) {
    number = number + 1 < count ? number + 1 : 0;
    const Tally& tally = tallies[number];
    if (tally.count == 0) continue;
    const Route& old = edits.routes()[number];
    const double interval =
        orders.config.route_interval.value_or(kRenewalInRadii * old.question->radius / tally.top_speed);
    if (orders.time - old.asked_at < interval) continue;
    const bool moves = have_moved(old, bodies);
    if (!moves && old.question->crowding == crowding_for(*old.goal, crowding)) continue;
    const RouteQuestion question{moves ? targets_of(*old.goal, bodies) : old.question->targets,
                                 crowding_for(*old.goal, crowding), orders.config.crowding_cost,
                                 old.question->radius, tally.bounds};
    Route fresh = old;
    fresh.asked_at = orders.time;
    fresh.question = std::make_shared<const RouteQuestion>(question);
    edits.replace(number, std::move(fresh));
    renewed += std::max(tally.count, kLeastBodiesOfRoute);
  }
  return number;
}

}  // namespace jostle::detail
