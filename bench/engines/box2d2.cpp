// Box2D 2.4 with its recommended 8 velocity and 3 position iterations, and without sleep or continuous
// collision.

#include "engines/rigid_body_simulation.hpp"

#include <box2d/box2d.h>

namespace jostle::bench {
namespace {

using workloads::Crowd;

b2Vec2 to_box2d(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
Vec2 from_box2d(b2Vec2 v) { return {v.x, v.y}; }

b2FixtureDef frictionless(double restitution) {
  b2FixtureDef def;
  def.friction = 0;
  def.restitution = static_cast<float>(restitution);
  def.restitutionThreshold = 0;
  return def;
}

void attach(b2Body& body, b2FixtureDef def, const workloads::Figure& figure) {
  b2CircleShape circle;
  b2PolygonShape polygon;
  if (figure.form == workloads::Form::kCircle) {
    circle.m_radius = static_cast<float>(figure.radius);
    def.shape = &circle;
  } else {
    std::vector<b2Vec2> corners;
    std::ranges::transform(figure.corners(), std::back_inserter(corners), to_box2d);
    polygon.Set(corners.data(), static_cast<int>(corners.size()));
    def.shape = &polygon;
  }
  body.CreateFixture(&def);
}

class Box2d2Simulation final : public RigidBodySimulation, private b2QueryCallback {
 public:
  Box2d2Simulation(const Crowd& crowd, const Options& /*options*/) : RigidBodySimulation(crowd) {
    world_.SetAllowSleeping(false);
    world_.SetContinuousPhysics(false);
    for (const Aabb& box : wall_boxes()) add_wall(box);
    bodies_.reserve(crowd.figures.size());
    for (std::size_t i = 0; i < crowd.figures.size(); ++i) add_body(crowd, i);
  }

  void read_bodies(workloads::Motion& motion) const override {
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      motion.positions[i] = global(from_box2d(bodies_[i]->GetPosition()));
      motion.velocities[i] = from_box2d(bodies_[i]->GetLinearVelocity());
    }
  }
  void set_velocities(std::span<const Vec2> velocities) override {
    for (std::size_t i = 0; i < bodies_.size(); ++i) bodies_[i]->SetLinearVelocity(to_box2d(velocities[i]));
  }

 private:
  void step_bodies() override { world_.Step(static_cast<float>(workloads::kStep), 8, 3); }

  // The world has no shape cast, so this casts a ray at each nearby circle, grown by the bullet's radius.
  void cast_bullet(Vec2 from, Vec2 to) override {
    ray_ = {to_box2d(from), to_box2d(to), 1};
    const Aabb box = swept_box(from, to);
    world_.QueryAABB(this, {to_box2d(box.min), to_box2d(box.max)});
  }

  bool ReportFixture(b2Fixture* fixture) override {
    if (fixture->GetType() != b2Shape::e_circle) return true;
    b2CircleShape grown;
    grown.m_radius = fixture->GetShape()->m_radius + static_cast<float>(workloads::kBulletRadius);
    const b2Transform& place = fixture->GetBody()->GetTransform();
    b2RayCastOutput hit{};
    if (grown.TestPoint(place, ray_.p1) || grown.RayCast(&hit, ray_, place, 0))
      touch(fixture->GetUserData().pointer);
    return true;
  }

  void add_wall(const Aabb& box) {
    b2BodyDef def;
    def.position = to_box2d(box.center());
    const b2Vec2 half = to_box2d(box.size() / 2);
    b2PolygonShape polygon;
    polygon.SetAsBox(half.x, half.y);
    b2FixtureDef fixture = frictionless(0);
    fixture.shape = &polygon;
    world_.CreateBody(&def)->CreateFixture(&fixture);
  }

  void add_body(const Crowd& crowd, std::size_t i) {
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.position = to_box2d(local(crowd.start.positions[i]));
    def.linearVelocity = to_box2d(crowd.start.velocities[i]);
    def.fixedRotation = true;
    bodies_.push_back(world_.CreateBody(&def));
    b2FixtureDef fixture = frictionless(crowd.restitution);
    fixture.density = static_cast<float>(1 / crowd.figures[i].area());
    fixture.userData.pointer = i;
    attach(*bodies_.back(), fixture, crowd.figures[i]);
  }

  b2World world_{b2Vec2(0, 0)};
  std::vector<b2Body*> bodies_;
  b2RayCastInput ray_{};
};

}  // namespace

Engine engine() { return {.simulate = make_simulation<Box2d2Simulation>}; }

}  // namespace jostle::bench
