#include "workloads/shows.hpp"

#include <jostle/core/error.hpp>
#include <jostle/core/random.hpp>

#include "workloads/crowd.hpp"
#include "workloads/rts.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace jostle::workloads {
namespace {

/// A world with gravity and no reports.
World quiet_world() {
  World world({.gravity = {0, 10}, .sleep = true});
  world.set_rule(0, 0, {.report = false});
  return world;
}

template <RigidScene (*kMake)(const Recipe&)>
Show benchmark(const Recipe& recipe) {
  const RigidScene scene = kMake(recipe);
  Aabb view{scene.bodies.back().position, scene.bodies.back().position};
  for (const BodyDef& body : scene.bodies) {
    if (body.type != PhysicsType::kStatic)
      view = merged(view, bounding_box(body.shape, {body.position, body.angle}));
  }
  // Bodies that start in the air need room to land in, and those that are hit or hung need room to spread.
  if (scene.room) view.max.y = std::max(view.max.y, scene.room->max.y);
  const double margin = scene.room || scene.top ? 0.05 : 0.4;
  return {RigidWorld(scene).world, expanded(view, margin * length(view.size())),
          scene.warm_up_steps + scene.steps};
}

/// Puts `body` on two sprung wheels, whose axles are at `center` ± `half_base`. Returns the wheels' joints.
std::array<JointId, 2> add_wheels(World& world, BodyId body, Vec2 center, double half_base, double radius) {
  std::array<JointId, 2> axles;
  for (std::size_t i = 0; i < axles.size(); ++i) {
    const Vec2 axle = center + Vec2{i == 0 ? -half_base : half_base, 0};
    BodyDef wheel = solid(Circle{radius}, axle);
    wheel.material = {.friction = 1.5, .rolling_resistance = 0.02};
    axles[i] = world.add_joint(WheelJoint{.a = body,
                                          .b = world.add(wheel),
                                          .anchor = axle,
                                          .limits = Limits{-0.5 * radius, 0.5 * radius},
                                          .spring = Spring{5, 0.7}});
  }
  return axles;
}

/// Hinges planks of length 1 into a chain, from `start` to the right. Only the middle hinge can break.
void add_planks(World& world, Vec2 start, int count, Strength strength = {}) {
  constexpr double kThickness = 0.25;
  BodyId last;
  for (int i = 0; i <= count; ++i) {
    const Vec2 hinge = start + Vec2{static_cast<double>(i), kThickness / 2};
    BodyDef plank = solid(Capsule{{-0.37, 0}, {0.37, 0}, kThickness / 2}, hinge + Vec2{0.5, 0});
    plank.mass = 1;
    plank.damping = 0.2;
    const BodyId next = i < count ? world.add(plank) : BodyId{};
    world.add_joint(RevoluteJoint{
        .a = last, .b = next, .anchor = hinge, .strength = i == count / 2 ? strength : Strength{}});
    last = next;
  }
}

Show car(const Recipe& /*recipe*/) {
  Show show{quiet_world(), {{-8, -8}, {16, 4}}, 900};
  World& world = show.world;
  OutlineDef hills{.points = {{-12, 6}, {-12, -6}, {-11, 0}}, .material = kRough};
  for (int x = 6; x <= 46; ++x)
    hills.points.push_back({1.0 * x, 0.6 * (direction(0.15 * std::numbers::pi * (x - 6)).x - 1)});
  hills.points.insert(hills.points.end(), {{56, 0}, {56, 6}});
  world.add_outline(hills);
  add_planks(world, {56, 0}, 12);
  world.add_outline(
      {.points = {{68, 6}, {68, 0}, {74, 0}, {80, -1.5}, {80, 0}, {130, 0}, {131, -6}, {131, 6}},
       .material = kRough});
  for (int level = 0; level < 6; ++level) {
    BodyDef crate = solid(Box{0.6, 0.6}, {96, -0.3 - 0.6 * level});
    crate.mass = 0.05;
    world.add(crate);
  }
  const Compound body = Compound::from_outline({{-1.6, 0.3},
                                                {-1.6, -0.2},
                                                {-1.2, -0.25},
                                                {-0.9, -0.7},
                                                {0.3, -0.7},
                                                {0.7, -0.25},
                                                {1.6, -0.1},
                                                {1.6, 0.3}});
  show.star = world.add(solid(body, {0, -0.85}));
  show.follows_star = true;
  show.drive = [axles = add_wheels(world, show.star, {0, -0.42}, 1.1, 0.42)](World& driven, int throttle) {
    const Motor motor{20.0 * throttle, 3.5};
    for (const JointId axle : axles) driven.set_joint_motor(axle, motor);
  };
  return show;
}

/// It bears the crates, and breaks under the ball.
Show bridge(const Recipe& /*recipe*/) {
  Show show{quiet_world(), {{-16, -9}, {16, 10}}, 600};
  World& world = show.world;
  for (const Aabb& box : {Aabb{{-30, 0}, {-12, 9}}, Aabb{{12, 0}, {30, 9}}, Aabb{{-30, 9}, {30, 10}}})
    world.add(wall(box));
  add_planks(world, {-12, 0}, 24, {.force = 6000});
  for (int i = 0; i < 7; ++i) world.add(solid(Box{1, 1}, {-7.5 + 2.4 * i, -1.0 - 0.7 * i}, 0.3 * i));
  BodyDef ball = solid(Circle{1.2}, {1, -60});
  ball.mass = 60;
  ball.material.rolling_resistance = 0.05;
  show.star = world.add(ball);
  return show;
}

Show ragdoll(const Recipe& /*recipe*/) {
  RigidScene scene{.bodies = {wall({{-4, 0}, {12, 1}})}, .sleep = true};
  constexpr int kStairs = 10;
  for (int i = 0; i < kStairs; ++i)
    scene.bodies.push_back(wall({{-4, -0.45 * (kStairs - i)}, {0.4 * i, -0.45 * (kStairs - i - 1)}}));
  const std::size_t hips = scene.bodies.size();
  add_ragdoll({-0.4, -0.45 * kStairs}, scene);
  for (BodyDef& limb : std::span(scene.bodies).subspan(hips)) limb.velocity = {2.5, 0};
  RigidWorld made(scene);
  return {std::move(made.world), {{-3, -7.5}, {9, 1}}, 360, made.bodies[hips]};
}

/// The horde's bodies do not turn, so they are a crowd, and the cart is a rigid body among them.
Show cart(const Recipe& recipe) {
  Show show{quiet_world(), {{-16, -14}, {20, 2}}, 420};
  World& world = show.world;
  world.add(wall({{-1000, 0}, {1000, 2}}));
  world.add(wall({{1.9, -0.7}, {2.3, 0}}));
  const Compound tub = Compound::from_outline(
      {{-1.5, 0}, {-1.7, -2.2}, {-1.5, -2.2}, {-1.3, -0.2}, {1.3, -0.2}, {1.5, -2.2}, {1.7, -2.2}, {1.5, 0}});
  show.star = world.add(solid(tub, {0, -1}));
  add_wheels(world, show.star, {0, -0.65}, 1, 0.65);
  for (const double y : {-1.6, -2.3}) {
    for (const double x : {-0.8, 0.0, 0.8}) world.add(solid(Box{0.65, 0.65}, {x, y}));
  }
  Random random(recipe.seed);
  constexpr std::size_t kRows = 16;
  std::vector<Vec2> places;
  for (std::size_t i = 0; i < recipe.bodies; ++i) {
    const std::size_t column = i / kRows;
    places.push_back({-10 - 0.42 * static_cast<double>(column) + random.uniform(-0.005, 0.005),
                      -0.2 - 0.41 * static_cast<double>(i % kRows)});
  }
  show.horde = world.add_many(places, {.shape = Circle{0.2}, .mass = 0.1, .material = {.friction = 0.3}});
  show.drive = [horde = show.horde](World& driven, int throttle) {
    constexpr double kRunSpeed = 5;
    constexpr double kMostGain = 10 * kStep;
    std::vector<Vec2> velocities(horde.size());
    driven.velocities(horde, velocities);
    for (Vec2& velocity : velocities)
      velocity.x += std::clamp(kRunSpeed * throttle - velocity.x, -kMostGain, kMostGain);
    driven.set_velocities(horde, velocities);
  };
  return show;
}

constexpr std::array kShows{
    ShowEntry{"car", "A car on hills, a bridge and a ramp", 0, car},
    ShowEntry{"bridge", "A bridge that bears crates, and breaks under a ball", 0, bridge},
    ShowEntry{"ragdoll", "A ragdoll falls downstairs", 0, ragdoll},
    ShowEntry{"cart", "A horde overturns a cart", 1500, cart},
    ShowEntry{"tower", "Boxes, one on another", 40, benchmark<tower>},
    ShowEntry{"pyramid", "A pyramid of boxes", 820, benchmark<pyramid>},
    ShowEntry{"gravel", "Circles fall into a bin", 2800, benchmark<gravel>},
    ShowEntry{"rubble", "Pentagons and boxes fall into a bin", 2800, benchmark<rubble>},
    ShowEntry{"pyramids", "Many small pyramids", 880, benchmark<pyramids>},
    ShowEntry{"tumbler", "Boxes in a drum that turns", 900, benchmark<tumbler>},
    ShowEntry{"smash", "A heavy box hits a sleeping block", 2400, benchmark<smash>},
    ShowEntry{"compounds", "Concave darts fall into a bin", 1800, benchmark<compounds>},
    ShowEntry{"net", "A net of hinged circles", 900, benchmark<net>},
    ShowEntry{"ragdolls", "Ragdolls fall on uneven ground", 550, benchmark<ragdolls>},
    ShowEntry{"idle", "Stacks sleep while balls bounce", 2500, benchmark<idle>},
    ShowEntry{"rts", "Select units, send them, and build walls in their way", 0, rts},
};

}  // namespace

void Show::step(int throttle) {
  if (drive) drive(world, throttle);
  if (army) army->steer(world, kStep);
  world.step(kStep);
}

std::span<const ShowEntry> shows() { return kShows; }

const ShowEntry& show_named(std::string_view name) {
  std::string names;
  for (const ShowEntry& entry : kShows) {
    if (entry.name == name) return entry;
    names += (names.empty() ? "" : ", ") + std::string(entry.name);
  }
  throw Error("there is no scene '" + std::string(name) + "'; the scenes are " + names);
}

}  // namespace jostle::workloads
