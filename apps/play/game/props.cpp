#include "play/game/props.hpp"

#include <jostle/formats/tiled.hpp>

#include "play/game/hero.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::cli {
namespace {

constexpr int kSolidLayer = 1;
constexpr int kEnemyLayer = 2;
constexpr int kTriggerLayer = 3;
constexpr Material kRough{.friction = 0.9};

// In tiles and seconds.
constexpr double kCoinRadius = 0.3;
constexpr Vec2 kEnemySize{0.8, 0.7};
constexpr double kEnemySpeed = 2;
constexpr double kPatrolReach = 3;
constexpr double kPlatformSpeed = 2.5;
constexpr double kPlankRadius = 0.1;
constexpr double kPlankLength = 0.75;
// The hero's mass is 1.
constexpr double kPlankMass = 0.5;
constexpr double kSeesawMass = 2;
/// How far its centre of mass is from the pivot, as a share of an arm.
constexpr double kSeesawImbalance = 0.04;

// Walks to and fro, and turns at a wall, at a ledge, or far from its post.
class Patrol : public Behavior {
 public:
  Patrol(const Level& level, double post) : level_(&level), post_(post) {}

  void on_update(Entity& self, double dt) override {
    const double tile = level_->tile;
    if (self.footing().on_floor && should_turn(self)) heading_ = -heading_;
    const Vec2 velocity{heading_ * kEnemySpeed * tile, fall_speed_ + kGravity * tile * dt};
    fall_speed_ = self.move_and_slide(velocity * dt, options()).onward.y / dt;
    if (has_fallen_out(self, *level_)) self.remove();
  }

 private:
  [[nodiscard]] static MoveOptions options() { return {.max_push_mass = 0}; }

  [[nodiscard]] bool should_turn(const Entity& self) const {
    const double tile = level_->tile;
    const Footing footing = self.footing();
    return (self.position().x - post_) * heading_ > kPatrolReach * tile ||
           footing.wall_normal.x * heading_ < 0 ||
           !self.preview_move({heading_ * kEnemySize.x * tile, 0}, options()).on_floor;
  }

  const Level* level_;
  double post_;
  double heading_ = -1;
  double fall_speed_ = 0;
};

// Eases from one end of its travel to the other, and rests at each.
class Shuttle : public Behavior {
 public:
  Shuttle(const Prop& prop, double tile)
      : start_(prop.box.center()),
        travel_(prop.travel),
        leg_time_(length(travel_) / (kPlatformSpeed * tile) + 1) {}

  // It goes by velocity, since only that carries what stands on it.
  void on_update(Entity& self, double dt) override {
    time_ += dt;
    const double there = 1 - std::abs(std::fmod(time_ / leg_time_, 2) - 1);
    const double part = std::clamp(there * 1.25 - 0.125, 0.0, 1.0);
    self.set_velocity((start_ + travel_ * (part * part * (3 - 2 * part)) - self.position()) / dt);
  }

 private:
  Vec2 start_;
  Vec2 travel_;
  double leg_time_;
  double time_ = 0;
};

BodyDef body_in(const Aabb& box, PhysicsType type, int layer) {
  return {.type = type,
          .shape = Box{box.size().x, box.size().y},
          .position = box.center(),
          .material = kRough,
          .layer = layer};
}

// The level may need it, so one that falls out comes back.
void add_crate(Scene& scene, const Aabb& box, const Level& level) {
  scene.add("crate", body_in(box, PhysicsType::kDynamic, kSolidLayer))
      .on_update([&level, box](Entity& self, double) {
        if (!has_fallen_out(self, level)) return;
        self.set_position(box.center());
        self.set_velocity({});
      });
}

// Its ends, rounded, are at `from` and `to`.
BodyDef plank_between(Vec2 from, Vec2 to, double mass, double tile) {
  const double radius = std::min(kPlankRadius * tile, length(to - from) / 4);
  const Vec2 core = (to - from) / 2 - normalized(to - from) * radius;
  return {.shape = Capsule{-core, core, radius},
          .position = (from + to) / 2,
          .mass = mass,
          .material = kRough,
          .layer = kSolidLayer,
          .damping = 1,
          .rotates = true,
          .angular_damping = 1};
}

// The plank lies from the box's lower left to its upper right. Its left end is the heavier, so it tips back.
void add_seesaw(Scene& scene, const Aabb& box, double tile) {
  const Vec2 pivot = box.center();
  const Vec2 half = Vec2{box.size().x, -box.size().y} / 2;
  const double foot = box.size().y / 2;
  scene.add("pivot", {.type = PhysicsType::kNone,
                      .shape = ConvexPolygon({{0, 0}, {foot / 2, foot}, {-foot / 2, foot}}),
                      .position = pivot});
  const Vec2 lift{0, -kPlankRadius * tile};
  BodyDef plank = plank_between(pivot - half + lift, pivot + half + lift, kSeesawMass, tile);
  plank.local_center_of_mass = half * -kSeesawImbalance;
  const Limits tipping{0, 2 * std::atan2(box.size().y, box.size().x)};
  scene.world().add_joint(
      RevoluteJoint{.b = scene.add("plank", plank).id(), .anchor = plank.position, .limits = tipping});
}

// It hangs from the box's upper corners, and sags to the bottom of that.
void add_rope_bridge(Scene& scene, const Aabb& box, double tile) {
  constexpr double kMostPlanks = 100;
  const int count = static_cast<int>(std::clamp(box.size().x / (kPlankLength * tile), 2.0, kMostPlanks));
  const auto knot = [&](int i) {
    const double along = static_cast<double>(i) / count;
    return box.min + Vec2{box.size().x * along, box.size().y * 4 * along * (1 - along) + kPlankRadius * tile};
  };
  BodyId last;
  for (int i = 0; i <= count; ++i) {
    const BodyId next =
        i < count ? scene.add("plank", plank_between(knot(i), knot(i + 1), kPlankMass, tile)).id() : BodyId{};
    scene.world().add_joint(RevoluteJoint{.a = last, .b = next, .anchor = knot(i)});
    last = next;
  }
}

}  // namespace

void add_terrain(Scene& scene, const Level& level) {
  World& world = scene.world();
  formats::add_to_world(world, level.map, {.material = kRough});
  world.set_rules(kTriggerLayer, {kSolidLayer, kEnemyLayer}, Rule::none());
  world.set_rule(kTriggerLayer, kHeroLayer, Rule::sensor());
}

void add_prop(Scene& scene, const Prop& prop, const Level& level) {
  BodyDef trigger = body_in(prop.box, PhysicsType::kStatic, kTriggerLayer);
  switch (prop.kind) {
    case Prop::Kind::kStart:
      break;
    case Prop::Kind::kCoin:
      trigger.shape = Circle{kCoinRadius * level.tile};
      scene.add("coin", trigger);
      break;
    case Prop::Kind::kCrate:
      add_crate(scene, prop.box, level);
      break;
    case Prop::Kind::kEnemy:
      scene
          .add("enemy", body_in(box_on(foot_of(prop.box), kEnemySize * level.tile), PhysicsType::kKinematic,
                                kEnemyLayer))
          .add_behavior<Patrol>(level, prop.box.center().x);
      break;
    case Prop::Kind::kPlatform:
      scene.add("platform", body_in(prop.box, PhysicsType::kKinematic, kSolidLayer))
          .add_behavior<Shuttle>(prop, level.tile);
      break;
    case Prop::Kind::kSpikes:
      scene.add("spikes", trigger);
      break;
    case Prop::Kind::kCheckpoint:
      scene.add("checkpoint", trigger);
      break;
    case Prop::Kind::kExit:
      scene.add("exit", trigger);
      break;
    case Prop::Kind::kSeesaw:
      add_seesaw(scene, prop.box, level.tile);
      break;
    case Prop::Kind::kRopeBridge:
      add_rope_bridge(scene, prop.box, level.tile);
      break;
  }
}

void add_fountain(Scene& scene, Vec2 source, int coins) {
  constexpr int kAbreast = 10;
  for (int i = 0; i < coins; ++i) {
    const int row = i / kAbreast;
    const Vec2 offset{i % kAbreast - (kAbreast - 1) / 2.0, -1.0 - row};
    scene.add("prize", {.shape = Circle{kCoinRadius},
                        .position = source + offset * (2.2 * kCoinRadius),
                        .velocity = {1.5 * offset.x + 0.4 * (row % 3), -12},
                        .material = {.restitution = 0.8},
                        .layer = kSolidLayer});
  }
}

bool has_fallen_out(const Entity& entity, const Level& level) {
  return entity.position().y > level.map.bounds.max.y + 3 * level.tile;
}

}  // namespace jostle::cli
