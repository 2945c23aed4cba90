#include "steering/orders.hpp"

#include "world/bodies/checks.hpp"

namespace jostle {

NavigatorConfig NavigatorConfig::pedestrians() {
  return {.crowding_cost = 1, .headway = 0.52, .max_acceleration = 6};
}

NavigatorConfig NavigatorConfig::weidmann() {
  NavigatorConfig config = pedestrians();
  // The curve does most of what the headway would.
  config.headway = 0.27;
  // 1 − exp(−1.913 (1/ρ − 1/5.4)). It ends just above 0, so that a jam can dissolve.
  config.speed_by_density = {{0.25, 0.999}, {0.5, 0.969}, {0.75, 0.889}, {1, 0.790},
                             {1.25, 0.692}, {1.5, 0.602}, {2, 0.452},    {2.5, 0.337},
                             {3, 0.247},    {4, 0.117},   {5, 0.028}};
  return config;
}

double Path::length() const {
  double sum = 0;
  for (std::size_t i = 1; i < points.size(); ++i) sum += jostle::length(points[i] - points[i - 1]);
  return sum;
}

namespace detail {

Target target_of(const Goal& goal, std::size_t index, const BodyStore& bodies) {
  if (index < goal.points.size()) return {{goal.points[index], goal.points[index]}, goal.within};
  index -= goal.points.size();
  if (index < goal.areas.size()) return {goal.areas[index], goal.within};
  const BodyId id = goal.bodies[index - goal.areas.size()];
  if (!bodies.contains(id) || bodies.traits(id.index).is(flag::kTerrain)) return kLostTarget;
  const Vec2 position = bodies.motion(id.index).position;
  const BodyTraits& body = bodies.traits(id.index);
  if (body.is(flag::kShaped)) return {translated(bounds(bodies.parts(body)), position), goal.within};
  return {{position, position}, goal.within + body.radius};
}

std::shared_ptr<const std::vector<Target>> targets_of(const Goal& goal, const BodyStore& bodies) {
  std::vector<Target> targets(target_count(goal));
  for (std::size_t i = 0; i < targets.size(); ++i) targets[i] = target_of(goal, i, bodies);
  return std::make_shared<const std::vector<Target>>(std::move(targets));
}

void check_goal(const Goal& goal) {
  if (target_count(goal) == 0) reject("goal", "empty", "have a point, an area or a body");
  check_count("the number of targets of a goal", target_count(goal), limits::kMaxGoalTargets);
  if (goal.points.size() == 1) check_vector("goal", goal.points[0]);
  check_vectors("goal.points", goal.points);
  for (std::size_t i = 0; i < goal.areas.size(); ++i) check_box({"goal.areas", i}, goal.areas[i]);
  check_size("goal.within", goal.within);
  if (goal.flee_distance) check_size("goal.flee_distance", *goal.flee_distance);
}

void check_speed(Name name, double speed) {
  if (!(speed >= 1 / limits::kMaxCoordinate && speed <= limits::kMaxCoordinate))
    reject(name, to_text(speed), "be above 0, from 1e-15 to 1e15");
}

void check_navigator_config(const NavigatorConfig& config) {
  check_range("crowding_cost", config.crowding_cost, 0, kMostGroundCost);
  check_range("headway", config.headway, 0, limits::kMaxStep);
  if (config.max_acceleration) check_size("max_acceleration", *config.max_acceleration);
  if (config.route_interval) check_size("route_interval", *config.route_interval);
  const std::vector<SpeedAtDensity>& curve = config.speed_by_density;
  for (std::size_t i = 0; i < curve.size(); ++i) {
    check_size({"the density of speed_by_density", i}, curve[i].density);
    check_range({"the share of speed_by_density", i}, curve[i].share, 0, 1);
    if (i > 0 && curve[i].density <= curve[i - 1].density)
      reject({"the density of speed_by_density", i}, to_text(curve[i].density), "be above the one before it");
  }
}

}  // namespace detail
}  // namespace jostle
