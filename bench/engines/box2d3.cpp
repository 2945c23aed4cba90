// Box2D 3 with its recommended 4 substeps. The crowds run without sleep or continuous collision.

#include "engines/rigid_body_simulation.hpp"

#include <box2d/box2d.h>

namespace jostle::bench {
namespace {

using workloads::Crowd;

constexpr int kSubsteps = 4;
constexpr std::uint64_t kBodyCategory = 1;
constexpr std::uint64_t kWallCategory = 2;

b2Vec2 to_box2d(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
Vec2 from_box2d(b2Vec2 v) { return {v.x, v.y}; }

b2WorldId make_world(const Crowd& crowd, int threads) {
  b2WorldDef def = b2DefaultWorldDef();
  def.gravity = {0, 0};
  def.enableSleep = false;
  def.enableContinuous = false;
  def.workerCount = threads;
  if (crowd.restitution > 0) def.restitutionThreshold = 0;
  return b2CreateWorld(&def);
}

b2ShapeDef frictionless(double restitution, std::uint64_t category) {
  b2ShapeDef def = b2DefaultShapeDef();
  def.material.friction = 0;
  def.material.restitution = static_cast<float>(restitution);
  def.filter.categoryBits = category;
  return def;
}

void attach(b2BodyId body, const b2ShapeDef& def, const workloads::Figure& figure) {
  if (figure.form == workloads::Form::kCircle) {
    const b2Circle circle{{0, 0}, static_cast<float>(figure.radius)};
    b2CreateCircleShape(body, &def, &circle);
    return;
  }
  std::vector<b2Vec2> corners;
  std::ranges::transform(figure.corners(), std::back_inserter(corners), to_box2d);
  const b2Hull hull = b2ComputeHull(corners.data(), static_cast<int>(corners.size()));
  const b2Polygon polygon = b2MakePolygon(&hull, 0);
  b2CreatePolygonShape(body, &def, &polygon);
}

class Box2d3Simulation final : public RigidBodySimulation {
 public:
  Box2d3Simulation(const Crowd& crowd, const Options& options)
      : RigidBodySimulation(crowd), world_(make_world(crowd, options.threads)) {
    for (const Aabb& box : wall_boxes()) add_wall(box);
    bodies_.reserve(crowd.figures.size());
    for (std::size_t i = 0; i < crowd.figures.size(); ++i) add_body(crowd, i);
  }
  ~Box2d3Simulation() override { b2DestroyWorld(world_); }

  void read_bodies(workloads::Motion& motion) const override {
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      motion.positions[i] = global(from_box2d(b2Body_GetPosition(bodies_[i])));
      motion.velocities[i] = from_box2d(b2Body_GetLinearVelocity(bodies_[i]));
    }
  }
  void set_velocities(std::span<const Vec2> velocities) override {
    for (std::size_t i = 0; i < bodies_.size(); ++i)
      b2Body_SetLinearVelocity(bodies_[i], to_box2d(velocities[i]));
  }

 private:
  void step_bodies() override { b2World_Step(world_, static_cast<float>(workloads::kStep), kSubsteps); }

  void cast_bullet(Vec2 from, Vec2 to) override {
    const b2Vec2 center{0, 0};
    const b2ShapeProxy bullet = b2MakeProxy(&center, 1, static_cast<float>(workloads::kBulletRadius));
    b2QueryFilter filter = b2DefaultQueryFilter();
    filter.maskBits = kBodyCategory;
    const auto on_hit = [](b2ShapeId shape, b2Pos, b2Vec2, float, void* self) {
      static_cast<Box2d3Simulation*>(self)->touch(
          reinterpret_cast<std::uintptr_t>(b2Shape_GetUserData(shape)));
      return 1.0F;
    };
    b2World_CastShape(world_, to_box2d(from), &bullet, to_box2d(to - from), filter, on_hit, this);
  }

  void add_wall(const Aabb& box) {
    b2BodyDef def = b2DefaultBodyDef();
    def.position = to_box2d(box.center());
    const b2Vec2 half = to_box2d(box.size() / 2);
    const b2Polygon polygon = b2MakeBox(half.x, half.y);
    const b2ShapeDef shape = frictionless(0, kWallCategory);
    b2CreatePolygonShape(b2CreateBody(world_, &def), &shape, &polygon);
  }

  void add_body(const Crowd& crowd, std::size_t i) {
    b2BodyDef def = b2DefaultBodyDef();
    def.type = b2_dynamicBody;
    def.position = to_box2d(local(crowd.start.positions[i]));
    def.linearVelocity = to_box2d(crowd.start.velocities[i]);
    def.motionLocks.angularZ = true;
    bodies_.push_back(b2CreateBody(world_, &def));
    b2ShapeDef shape = frictionless(crowd.restitution, kBodyCategory);
    shape.density = static_cast<float>(1 / crowd.figures[i].area());
    shape.userData = reinterpret_cast<void*>(i);
    attach(bodies_.back(), shape, crowd.figures[i]);
  }

  b2WorldId world_;
  std::vector<b2BodyId> bodies_;
};

void attach(b2BodyId body, const b2ShapeDef& def, const workloads::Piece& piece) {
  std::vector<b2Vec2> corners;
  std::ranges::transform(piece.corners, std::back_inserter(corners), to_box2d);
  const auto radius = static_cast<float>(piece.radius);
  if (corners.size() == 1) {
    const b2Circle circle{corners[0], radius};
    b2CreateCircleShape(body, &def, &circle);
  } else if (corners.size() == 2) {
    const b2Capsule capsule{corners[0], corners[1], radius};
    b2CreateCapsuleShape(body, &def, &capsule);
  } else {
    const b2Hull hull = b2ComputeHull(corners.data(), static_cast<int>(corners.size()));
    const b2Polygon polygon = b2MakePolygon(&hull, 0);
    b2CreatePolygonShape(body, &def, &polygon);
  }
}

/// Box2D has floats, so the scene is moved back from the recipe's offset.
class Box2d3Scene final : public RigidSimulation {
 public:
  Box2d3Scene(const workloads::RigidScene& scene, const Options& options)
      : origin_{options.offset, options.offset} {
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = to_box2d(scene.gravity);
    def.enableSleep = scene.sleep;
    def.workerCount = options.threads;
    world_ = b2CreateWorld(&def);
    for (const BodyDef& body : scene.bodies) add_body(body);
    for (const workloads::Hinge& hinge : scene.hinges) add_hinge(hinge);
  }
  ~Box2d3Scene() override { b2DestroyWorld(world_); }

  void step() override { b2World_Step(world_, static_cast<float>(workloads::kStep), kSubsteps); }
  [[nodiscard]] std::vector<workloads::BodyState> states() const override {
    std::vector<workloads::BodyState> states;
    for (const b2BodyId body : bodies_) {
      const b2Rot turn = b2Body_GetRotation(body);
      states.push_back({{origin_ + from_box2d(b2Body_GetPosition(body)), std::atan2(turn.s, turn.c)},
                        from_box2d(b2Body_GetLinearVelocity(body))});
    }
    return states;
  }

 private:
  void add_body(const BodyDef& body) {
    b2BodyDef def = b2DefaultBodyDef();
    def.type = body.type == PhysicsType::kDynamic
                   ? b2_dynamicBody
                   : (body.type == PhysicsType::kStatic ? b2_staticBody : b2_kinematicBody);
    def.position = to_box2d(body.position - origin_);
    def.rotation = {static_cast<float>(std::cos(body.angle)), static_cast<float>(std::sin(body.angle))};
    def.linearVelocity = to_box2d(body.velocity);
    def.angularVelocity = static_cast<float>(body.angular_velocity);
    def.motionLocks.angularZ = body.type == PhysicsType::kDynamic && !body.rotates;
    bodies_.push_back(b2CreateBody(world_, &def));
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.friction = static_cast<float>(body.material.friction);
    shape.material.restitution = static_cast<float>(body.material.restitution);
    shape.density = static_cast<float>(body.mass / mass_properties(body.shape).area);
    for (const workloads::Piece& piece : workloads::pieces_of(body.shape, {}))
      attach(bodies_.back(), shape, piece);
  }

  void add_hinge(const workloads::Hinge& hinge) {
    b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
    def.base.bodyIdA = bodies_[hinge.a];
    def.base.bodyIdB = bodies_[hinge.b];
    def.base.localFrameA.p = b2Body_GetLocalPoint(bodies_[hinge.a], to_box2d(hinge.anchor - origin_));
    def.base.localFrameB.p = b2Body_GetLocalPoint(bodies_[hinge.b], to_box2d(hinge.anchor - origin_));
    def.enableLimit = hinge.limits.has_value();
    def.lowerAngle = static_cast<float>(hinge.limits.value_or(Limits{}).lower);
    def.upperAngle = static_cast<float>(hinge.limits.value_or(Limits{}).upper);
    b2CreateRevoluteJoint(world_, &def);
  }

  Vec2 origin_;
  b2WorldId world_{};
  std::vector<b2BodyId> bodies_;
};

}  // namespace

Engine engine() {
  return {.simulate = make_simulation<Box2d3Simulation>, .play = make_rigid_simulation<Box2d3Scene>};
}

}  // namespace jostle::bench
