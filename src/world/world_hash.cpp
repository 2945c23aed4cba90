#include <jostle/core/random.hpp>
#include <jostle/world/world.hpp>

#include "world/world_state.hpp"

#include <bit>

namespace jostle {

using namespace detail;

namespace {

class Digest {
 public:
  [[nodiscard]] std::uint64_t value() const { return value_; }

  void add_bits(std::uint64_t bits) { value_ = mix_bits(value_ ^ bits) + 0x9e3779b97f4a7c15U; }
  void add(double number) { add_bits(std::bit_cast<std::uint64_t>(number + 0.0)); }  // -0 counts as 0.
  void add(Vec2 v) { add_all(v.x, v.y); }
  void add(Circle circle) { add(circle.radius); }
  void add(Box box) { add_all(box.width, box.height); }
  void add(const Capsule& capsule) { add_all(capsule.a, capsule.b, capsule.radius); }
  void add(const ConvexPolygon& polygon) { add(polygon.points()); }
  void add(std::span<const Vec2> points) {
    for (const Vec2 point : points) add(point);
  }

  template <class Kind>
  void add_shape(std::uint64_t number, const Shape& shape) {
    if (shape.as<Kind>() == nullptr) return;
    add_bits(number);
    add(*shape.as<Kind>());
  }

  void add(const Compound& compound) {
    for (const auto& [shape, pose] : compound.parts()) add_all(shape, pose.position, pose.angle);
  }
  void add(const Shape& shape) {
    add_shape<Circle>(0, shape);
    add_shape<Box>(1, shape);
    add_shape<Capsule>(2, shape);
    add_shape<ConvexPolygon>(3, shape);
    add_shape<Compound>(4, shape);
  }

  /// Settings that are left alone add nothing, so a world without them has the digest that release 0.1 gave.
  void add(const RigidState& state) {
    if (!state.has_settings()) return;
    add_all(state.angular_velocity, state.torque, state.force, state.angular_damping,
            state.rolling_resistance, state.surface_speed, state.own_inertia, state.rotates,
            state.has_own_center);
    if (state.has_own_center != 0) add(state.center);
  }

  void add(const Joint& joint) {
    add_all(static_cast<int>(joint.kind), joint.bodies[0], joint.bodies[1], joint.anchors[0],
            joint.anchors[1], joint.axis, joint.first_angle, joint.length, joint.max_force,
            joint.strength.force, joint.strength.torque, joint.collide ? 1 : 0);
    add_bits(joint.tag);
    if (joint.limits) add_all(1, joint.limits->lower, joint.limits->upper);
    if (joint.motor) add_all(2, joint.motor->speed, joint.motor->max_force);
    if (joint.spring) add_all(3, joint.spring->frequency, joint.spring->damping_ratio, joint.spring->rest);
  }

  void add(const BodyDef& def) {
    add(def.shape);
    add_all(static_cast<int>(def.type), def.position, def.angle, def.velocity, def.mass,
            def.material.restitution, def.material.friction, def.layer, def.gravity_scale, def.damping,
            def.push_priority, def.bullet ? 1 : 0);
    add_bits(def.tag);
    add_bits(def.ignore.bits());
    if (def.one_way) add(static_cast<int>(*def.one_way));
  }

  void add(const TileGrid& grid) {
    add_all(grid.size().column, grid.size().row, grid.bounds().min, grid.cell_size());
    std::uint64_t word = 1;
    for (const std::uint8_t tile : grid.tiles()) {
      word = word << 1U | tile;
      if (word >> 63U != 0) add_bits(std::exchange(word, 1));
    }
    add_bits(word);
    for (std::size_t tile = 0; tile < grid.tiles().size() && !grid.materials.empty(); ++tile) {
      if (const Material* own = grid.materials.of(tile))
        add_all(static_cast<double>(tile), own->restitution, own->friction, own->rolling_resistance,
                own->surface_speed);
    }
  }

  template <class... Values>
  void add_all(const Values&... values) {
    (add(values), ...);
  }

 private:
  std::uint64_t value_ = 0;
};

void add_settings(Digest& digest, const WorldState& world) {
  const WorldConfig& config = world.config;
  digest.add_all(config.gravity, config.up);
  if (config.sleep) digest.add(1);
  if (config.bounds) {
    digest.add_all(config.bounds->min, config.bounds->max, static_cast<int>(config.edges_x),
                   static_cast<int>(config.edges_y));
  }
  for (int layer = 0; layer < kLayerCount; ++layer) {
    digest.add_all(world.rules.solid(layer), world.rules.report(layer), world.rules.stay(layer));
  }
  for (const auto& [follower, tie] : world.followers.ties()) digest.add_all(follower, tie.leader, tie.offset);
  for (const auto& [handle, character] : world.characters) {
    const Stance& stance = character.stance;
    digest.add_all(handle, stance.least_floor_rise, stance.step_height, stance.top_down ? 1 : 0);
    for (const BodyId passed : character.passed) digest.add_bits(passed.bits());
    if (character.bears_weight) digest.add(character.sink_speed.value_or(0));
  }
  for (const auto& [handle, slide] : world.pushes.slides) digest.add_all(handle, slide);
  world.joints.for_each([&](std::uint32_t index) {
    digest.add_bits(world.joints.id(index).bits());
    digest.add(world.joints[index]);
  });
}

}  // namespace

std::uint64_t World::hash() const {
  Digest digest;
  add_settings(digest, state());
  const BodyStore& bodies = state().bodies;
  for (std::uint32_t handle = 0; handle < bodies.handle_count(); ++handle) {
    if (!bodies.contains(bodies.id(handle))) continue;
    digest.add_bits(bodies.id(handle).bits());
    digest.add(bodies.def(handle));
    digest.add(bodies.rigid_state(handle));
    if (bodies.traits(handle).is(flag::kAsleep)) digest.add(1);
    if (!bodies.traits(handle).is(flag::kTerrain)) continue;
    if (const TileGrid* grid = state().terrain.tiles(handle)) digest.add(*grid);
    if (const Outline* outline = state().terrain.outline(handle))
      digest.add_all(outline->closed() ? 1 : 0, outline->points());
  }
  return digest.value();
}

}  // namespace jostle
