#include "workloads/journeys.hpp"

#include <jostle/core/random.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace jostle::workloads {
namespace {

constexpr double kSpeed = 3;
constexpr double kPersonRadius = 0.2;
constexpr double kWalkingSpeed = 1.34;

void jitter(std::span<const BodyId> ids, double by, std::uint64_t seed, World& world) {
  Random random(seed);
  for (const BodyId id : ids)
    world.set_position(id, world.position(id) + random.point_in({{-by, -by}, {by, by}}));
}

}  // namespace

Journey::Journey(const NavigatorConfig& navigation, const WorldConfig& config)
    : world(config), navigator(world, navigation) {
  world.set_rules(0, LayerMask::all(), {.report = false});
}

void Journey::add_wall(const Aabb& box) {
  world.add(
      {.type = PhysicsType::kStatic, .shape = Box{box.size().x, box.size().y}, .position = box.center()});
}

std::vector<BodyId> Journey::add_block(Vec2 corner, int columns, int rows, double pitch, double radius) {
  std::vector<Vec2> places;
  for (int column = 0; column < columns; ++column) {
    for (int row = 0; row < rows; ++row) places.push_back(corner + Vec2{column * pitch, row * pitch});
  }
  std::vector<BodyId> added = world.add_many(places, {.shape = Circle{radius}});
  bodies.insert(bodies.end(), added.begin(), added.end());
  return added;
}

void Journey::step() {
  navigator.steer(dt);
  world.step(dt);
  time += dt;
}

std::size_t Journey::arrived() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(bodies, [&](BodyId id) { return navigator.has_arrived(id); }));
}

double Journey::run_to_arrival(double most_time) {
  const auto has_arrived = [&](BodyId id) { return navigator.has_arrived(id); };
  while (!std::ranges::all_of(bodies, has_arrived)) {
    if (time >= most_time) return HUGE_VAL;
    step();
  }
  return time;
}

void swap(Journey& journey) {
  journey.navigator.send(journey.add_block({0, 0}, 1, 1, 0), {20, 0}, kSpeed);
  journey.navigator.send(journey.add_block({20, 0}, 1, 1, 0), {0, 0}, kSpeed);
}

void corridor(Journey& journey, int count, double shift) {
  constexpr int kRows = 10;
  constexpr double kPitch = 1.15;
  journey.add_wall({{0, -1}, {60, 0}});
  journey.add_wall({{0, 12}, {60, 13}});
  // These keep the crowds from going round.
  for (const double x : {0.0, 59.0}) {
    journey.add_wall({{x, -400}, {x + 1, 0}});
    journey.add_wall({{x, 12}, {x + 1, 412}});
  }
  const int columns = count / kRows;
  journey.navigator.send(journey.add_block({1, 0.8 + shift}, columns, kRows, kPitch), {90, 6}, kSpeed);
  journey.navigator.send(journey.add_block({59 - (columns - 1) * kPitch, 0.8}, columns, kRows, kPitch),
                         {-30, 6}, kSpeed);
}

void single_file(Journey& journey, double width, int count) {
  journey.add_wall({{0, -200}, {20, -width / 2}});
  journey.add_wall({{0, width / 2}, {20, 200}});
  journey.navigator.send(journey.add_block({-1.2 * count - 2, 0}, count, 1, 1.2), {30, 0}, kSpeed);
  journey.navigator.send(journey.add_block({23.2, 0}, count, 1, 1.2), {-10, 0}, kSpeed);
}

void ring(Journey& journey, int count, double radius) {
  for (int i = 0; i < count; ++i) {
    const Vec2 place = direction(2 * std::numbers::pi * i / count) * radius;
    journey.navigator.send(journey.add_block(place, 1, 1, 0, 1.5), -place, 2);
  }
}

void sizes(Journey& journey) {
  journey.add_wall({{0, -200}, {2, -1.5}});
  journey.add_wall({{0, 1.5}, {2, 40}});
  journey.add_wall({{0, 48}, {2, 200}});
  journey.add_block({-40, -6}, 20, 10, 1.3);
  journey.add_block({-8, -10}, 1, 5, 5, 2);
  journey.navigator.send(journey.bodies, {40, 0}, kSpeed);
}

void gather(Journey& journey, int side, double pitch) {
  journey.navigator.send(journey.add_block({-2 * side * pitch, -side * pitch / 4}, side, side, pitch), {0, 0},
                         kSpeed);
}

void march(Journey& journey, int side, double pitch) {
  journey.add_wall({{400, -1000}, {410, 0}});
  journey.navigator.send(journey.add_block({-side * pitch, -side * pitch / 2}, side, side, pitch),
                         {600, -400}, kSpeed);
}

double door_flow(const NavigatorConfig& config, double width, double length, double dt, std::uint64_t seed) {
  constexpr double kMostTime = 400;
  constexpr std::size_t kLeftOut = 20;
  Journey journey(config);
  journey.dt = dt;
  journey.add_wall({{0, -50}, {length, -width / 2}});
  journey.add_wall({{0, width / 2}, {length, 50}});
  std::vector<BodyId> left = journey.add_block({-10.5, -2.7}, 15, 10, 0.6, kPersonRadius);
  jitter(left, 0.09, seed, journey.world);
  journey.navigator.send(left, {length + 20, 0}, kWalkingSpeed);
  std::vector<double> times;
  while (!left.empty() && journey.time < kMostTime) {
    journey.step();
    std::erase_if(left, [&](BodyId id) {
      if (journey.world.position(id).x < length + 1) return false;
      times.push_back(journey.time);
      return journey.world.remove(id);
    });
  }
  if (!left.empty()) return 0;
  return static_cast<double>(times.size() - 2 * kLeftOut - 1) /
         (times[times.size() - kLeftOut - 1] - times[kLeftOut]);
}

double corridor_speed(const NavigatorConfig& config, double density, double width, double dt) {
  constexpr double kLength = 30;
  constexpr double kWarmUp = 20;
  constexpr double kTimed = 20;
  Journey journey(config, {.bounds = Aabb{{0, 0}, {kLength, width}}, .edges_x = EdgeMode::kWrap});
  journey.dt = dt;
  Random random(1);
  const auto count = static_cast<std::size_t>(density * kLength * width);
  while (journey.bodies.size() < count)
    journey.add_block(random.point_in({{0, kPersonRadius}, {kLength, width - kPersonRadius}}), 1, 1, 0,
                      kPersonRadius);
  journey.navigator.walk(journey.bodies, std::vector(count, Vec2{kWalkingSpeed, 0}));
  while (journey.time < kWarmUp) journey.step();
  double sum = 0;
  for (const double start = journey.time; journey.time < start + kTimed;) {
    journey.step();
    for (const BodyId id : journey.bodies) sum += journey.world.velocity(id).x * dt;
  }
  return sum / kTimed / static_cast<double>(count);
}

}  // namespace jostle::workloads
