// Chipmunk2D with its default 10 iterations, on its spatial hash, which suits many bodies of one size.

#include "engines/rigid_body_simulation.hpp"

#include <chipmunk/chipmunk.h>

#include <cmath>

namespace jostle::bench {
namespace {

using workloads::Crowd;

constexpr cpShapeFilter kBodyFilter{0, 1, ~0U};
constexpr cpShapeFilter kWallFilter{0, 2, ~0U};
constexpr cpShapeFilter kBulletFilter{0, 4, 1};

cpVect to_chipmunk(Vec2 v) { return {v.x, v.y}; }
cpBB to_chipmunk(const Aabb& box) { return {box.min.x, box.min.y, box.max.x, box.max.y}; }
Vec2 from_chipmunk(cpVect v) { return {v.x, v.y}; }

cpShape* make_shape(cpBody* body, const workloads::Figure& figure) {
  if (figure.form == workloads::Form::kCircle) return cpCircleShapeNew(body, figure.radius, cpvzero);
  std::vector<cpVect> corners;
  std::ranges::transform(figure.corners(), std::back_inserter(corners),
                         [](Vec2 v) { return to_chipmunk(v); });
  return cpPolyShapeNew(body, static_cast<int>(corners.size()), corners.data(), cpTransformIdentity, 0);
}

class ChipmunkSimulation final : public RigidBodySimulation {
 public:
  ChipmunkSimulation(const Crowd& crowd, const Options& /*options*/) : RigidBodySimulation(crowd) {
    cpSpaceUseSpatialHash(space_, 2, static_cast<int>(4 * crowd.figures.size()));
    // The default of 0.1 is meant for pixels.
    cpSpaceSetCollisionSlop(space_, 0.005);
    // A pair's elasticity is the product of its two.
    for (const Aabb& box : wall_boxes())
      add_shape(cpBoxShapeNew2(cpSpaceGetStaticBody(space_), to_chipmunk(box), 0), 1, kWallFilter);
    bodies_.reserve(crowd.figures.size());
    for (std::size_t i = 0; i < crowd.figures.size(); ++i) add_body(crowd, i);
  }
  ~ChipmunkSimulation() override {
    cpSpaceFree(space_);
    std::ranges::for_each(shapes_, cpShapeFree);
    std::ranges::for_each(bodies_, cpBodyFree);
  }

  void read_bodies(workloads::Motion& motion) const override {
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      motion.positions[i] = global(from_chipmunk(cpBodyGetPosition(bodies_[i])));
      motion.velocities[i] = from_chipmunk(cpBodyGetVelocity(bodies_[i]));
    }
  }
  void set_velocities(std::span<const Vec2> velocities) override {
    for (std::size_t i = 0; i < bodies_.size(); ++i)
      cpBodySetVelocity(bodies_[i], to_chipmunk(velocities[i]));
  }

 private:
  void step_bodies() override { cpSpaceStep(space_, workloads::kStep); }

  // The space's own segment query walks the hash without the radius, and so would miss more.
  void cast_bullet(Vec2 from, Vec2 to) override {
    from_ = to_chipmunk(from);
    to_ = to_chipmunk(to);
    const auto on_near = [](cpShape* shape, void* self) {
      static_cast<ChipmunkSimulation*>(self)->test(shape);
    };
    cpSpaceBBQuery(space_, to_chipmunk(swept_box(from, to)), kBulletFilter, on_near, this);
  }

  void test(const cpShape* shape) {
    if (cpShapeSegmentQuery(shape, from_, to_, workloads::kBulletRadius, nullptr) == cpTrue)
      touch(reinterpret_cast<std::uintptr_t>(cpShapeGetUserData(shape)));
  }

  void add_shape(cpShape* shape, double elasticity, cpShapeFilter filter) {
    cpShapeSetElasticity(shape, elasticity);
    cpShapeSetFilter(shape, filter);
    shapes_.push_back(cpSpaceAddShape(space_, shape));
  }

  void add_body(const Crowd& crowd, std::size_t i) {
    cpBody* const body = cpBodyNew(1, INFINITY);
    cpBodySetPosition(body, to_chipmunk(local(crowd.start.positions[i])));
    cpBodySetVelocity(body, to_chipmunk(crowd.start.velocities[i]));
    bodies_.push_back(cpSpaceAddBody(space_, body));
    cpShape* const shape = make_shape(body, crowd.figures[i]);
    cpShapeSetUserData(shape, reinterpret_cast<void*>(i));
    add_shape(shape, crowd.restitution, kBodyFilter);
  }

  cpSpace* space_ = cpSpaceNew();
  std::vector<cpBody*> bodies_;
  std::vector<cpShape*> shapes_;
  cpVect from_{};
  cpVect to_{};
};

}  // namespace

Engine engine() { return {.simulate = make_simulation<ChipmunkSimulation>}; }

}  // namespace jostle::bench
