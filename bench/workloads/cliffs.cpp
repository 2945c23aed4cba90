#include "workloads/cliffs.hpp"

#include <jostle/core/random.hpp>

#include <array>
#include <numbers>

namespace jostle::workloads {
namespace {

constexpr int kExtrasLayer = 1;
constexpr int kLayersInUse = 31;

/// The bars lie across the crowd's corner, just outside it. So the boxes around them hold much of the crowd.
void add_bars(CliffScene& scene, PhysicsType type) {
  for (int bar = 0; bar < 30; ++bar) {
    scene.world.add({.type = type,
                     .shape = Box{300, 0.2},
                     .position = scene.crowd.walls.max + Vec2{1, 1} * (1 + 0.5 * bar),
                     .angle = -std::numbers::pi / 4});
  }
}

/// Each layer ignores one in four of the others.
void give_layers_rules(CliffScene& scene) {
  Random random(1);
  for (int a = 0; a < kLayersInUse; ++a) {
    for (int b = a + 1; b < kLayersInUse; ++b) {
      if (random.below(4) == 0) scene.world.set_rule(a, b, Rule::none());
    }
  }
}

void report_all(CliffScene& scene) { scene.world.set_rule(0, 0, {}); }
void make_box(BodyDef& member, std::size_t /*number*/) { member.shape = Box{0.85, 0.85}; }

void make_capsule(BodyDef& member, std::size_t number) {
  member.shape = Capsule{{-0.2, 0}, {0.2, 0}, 0.35};
  member.angle = static_cast<double>(number);
}

template <int kCorners>
void make_polygon(BodyDef& member, std::size_t /*number*/) {
  std::vector<Vec2> corners(kCorners);
  for (std::size_t i = 0; i < corners.size(); ++i)
    corners[i] = direction(2 * std::numbers::pi * static_cast<double>(i) / kCorners) * kRadius;
  member.shape = ConvexPolygon(corners);
}

void turn_all(CliffScene& scene) {
  for (const BodyId id : scene.bodies) scene.world.set_angle(id, id.index + 0.01 * scene.frames);
}

void add_sensors(CliffScene& scene) {
  scene.world.set_rule(kExtrasLayer, kExtrasLayer, Rule::none());
  scene.world.set_rule(0, kExtrasLayer, {.solid = false});
  for (const BodyId id : scene.bodies) {
    const BodyDef sensor{
        .type = PhysicsType::kKinematic, .shape = Circle{1.2 * kRadius}, .layer = kExtrasLayer};
    scene.world.follow(scene.world.add(sensor), id);
  }
}

void add_bullets(CliffScene& scene) {
  scene.world.set_rule(0, kExtrasLayer, {.solid = false, .stay = false});
  for (int i = 0; i < 10; ++i)
    scene.extras.push_back(
        scene.world.add({.shape = Circle{kBulletRadius}, .layer = kExtrasLayer, .bullet = true}));
}

/// Each is fired anew from the rim, across the middle.
void fire_bullets(CliffScene& scene) {
  const Aabb& square = scene.crowd.walls;
  for (const BodyId id : scene.extras) {
    const Vec2 way = direction(id.index + 0.1 * scene.frames);
    scene.world.set_position(id, square.center() - way * (square.size().x / 2));
    scene.world.set_velocity(id, way * 10'000);
  }
}

constexpr std::size_t kBodiesPerCharacter = 100;

void make_some_characters(BodyDef& member, std::size_t number) {
  if (number % kBodiesPerCharacter == 0) member.type = PhysicsType::kKinematic;
}

void move_characters(CliffScene& scene) {
  for (std::size_t i = 0; i < scene.bodies.size(); i += kBodiesPerCharacter) {
    const Vec2 way = direction(static_cast<double>(i) + 0.005 * scene.frames);
    scene.world.set_velocity(scene.bodies[i], {});
    scene.world.move_and_slide(scene.bodies[i], way * (3 * kStep));
  }
}

constexpr std::array kCliffs{
    Cliff{"static-bars", "30 tilted static bars beside the crowd", 2, nullptr,
          [](CliffScene& scene) { add_bars(scene, PhysicsType::kStatic); }},
    Cliff{"moving-bars", "The same bars, kinematic", 2, nullptr,
          [](CliffScene& scene) { add_bars(scene, PhysicsType::kKinematic); }},
    Cliff{"layers", "31 layers whose rules differ", 2,
          [](BodyDef& member, std::size_t number) { member.layer = static_cast<int>(number % kLayersInUse); },
          give_layers_rules},
    Cliff{"box-events", "Boxes, with events", 4, make_box, report_all},
    Cliff{"capsule-events", "Capsules, with events", 4, make_capsule, report_all},
    Cliff{"capsules", "Capsules", 2.5, make_capsule},
    Cliff{"turned-boxes", "Boxes turned in each frame", 2.5, make_box, nullptr, turn_all},
    Cliff{"16-gons", "Polygons of 16 corners", 4, make_polygon<16>},
    Cliff{"64-gons", "Polygons of 64 corners", 8, make_polygon<64>},
    Cliff{"elastic", "Restitution 1", 3,
          [](BodyDef& member, std::size_t) { member.material.restitution = 1; }},
    Cliff{"bouncy-boxes", "Boxes with restitution 0.5", 4,
          [](BodyDef& member, std::size_t number) {
            make_box(member, number);
            member.material.restitution = 0.5;
          }},
    Cliff{"sensors", "A reporting sensor on each body", 6, nullptr, add_sensors},
    Cliff{"bullets", "Ten bullets at speed 10,000", 1.5, nullptr, add_bullets, fire_bullets},
    Cliff{"characters", "One in a hundred is a character", 3, make_some_characters, nullptr, move_characters},
};

}  // namespace

std::span<const Cliff> cliffs() { return kCliffs; }

CliffScene::CliffScene(const Crowd& of_crowd, std::vector<Cliff> features, const WorldConfig& config)
    : crowd(of_crowd), world(config), features_(std::move(features)), motion_(of_crowd.start) {
  for (int layer = 0; layer < kLayerCount; ++layer)
    world.set_rules(layer, LayerMask::all(), {.report = false});
  for (const Vec2 position : crowd.start.positions) {
    BodyDef member{.shape = Circle{kRadius}, .position = position};
    for (const Cliff& feature : features_) {
      if (feature.dress != nullptr) feature.dress(member, bodies.size());
    }
    bodies.push_back(world.add(member));
  }
  for (const Cliff& feature : features_) {
    if (feature.furnish != nullptr) feature.furnish(*this);
  }
}

void CliffScene::steer_bodies() {
  world.positions(bodies, motion_.positions);
  world.velocities(bodies, motion_.velocities);
  steer(crowd.goals, motion_);
  world.set_velocities(bodies, motion_.velocities);
}

void CliffScene::frame() {
  for (const Cliff& feature : features_) {
    if (feature.each_frame != nullptr) feature.each_frame(*this);
  }
  world.step(kStep);
  ++frames;
}

}  // namespace jostle::workloads
