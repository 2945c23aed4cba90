#include "world/bodies/checks.hpp"

namespace jostle::detail {

void check_config(const WorldConfig& config) {
  check_vector("gravity", config.gravity);
  check_vector("up", config.up);
  constexpr double kLeastSquaredLength = 1e-30;
  if (length_squared(config.up) < kLeastSquaredLength) reject("up", to_text(config.up), "be a direction");
  check_range("edges_x", static_cast<int>(config.edges_x), 0, static_cast<int>(EdgeMode::kWrap));
  check_range("edges_y", static_cast<int>(config.edges_y), 0, static_cast<int>(EdgeMode::kWrap));
  if (config.bounds) check_domain("bounds", *config.bounds);
  if (!config.bounds && (config.edges_x == EdgeMode::kWrap || config.edges_y == EdgeMode::kWrap)) {
    reject("bounds", "empty", "be given for edges that wrap");
  }
}

void check_layer(Name name, int layer) { check_range(name, layer, 0, kLayerCount - 1); }

void reject_layer(int layer) { reject_range("layer", layer, 0, kLayerCount - 1); }

void check_material(const Material& material) {
  check_range("restitution", material.restitution, 0, 1);
  check_size("friction", material.friction);
  check_size("rolling_resistance", material.rolling_resistance);
  check_number("surface_speed", material.surface_speed);
}

void check_mass(double mass) { check_range("mass", mass, limits::kMinMass, limits::kMaxMass); }

void check_inertia(double inertia) {
  check_range("inertia", inertia, limits::kMinInertia, limits::kMaxInertia);
}

void check_priority(int priority) {
  constexpr int kHighestPriority = 100;
  static_assert(kHighestPriority < BodyTraits::kUnpushedRank);
  check_range("push_priority", priority, 0, kHighestPriority);
}

void check_type(PhysicsType type) {
  check_range("type", static_cast<int>(type), 0, static_cast<int>(PhysicsType::kDynamic));
}

void check_side(Name name, Side side) {
  check_range(name, static_cast<int>(side), 0, static_cast<int>(Side::kRight));
}

void check_reach(const Torus& torus, double radius) {
  for (const double period : {torus.period().x, torus.period().y}) {
    if (period > 0 && radius > period / 2)
      reject("the reach of shape from its origin", to_text(radius),
             "be at most " + to_text(period / 2) + ", half the size of this wrapping world");
  }
}

void check_fit(const Torus& torus, PhysicsType type, const Shape& shape) {
  if (!torus.wraps() || !is_moving_type(type)) return;
  check_reach(torus, bounding_radius(ShapeParts(shape, 0).view()));
}

void check_def(const BodyStore& bodies, const Torus& torus, const BodyDef& def) {
  if (def.ignore) static_cast<void>(checked_handle(bodies, def.ignore, "ignore"));
  check_def_values(def);
  check_fit(torus, def.type, def.shape);
}

void check_def_values(const BodyDef& def) {
  check_type(def.type);
  check_vector("position", def.position);
  check_number("angle", def.angle);
  check_vector("velocity", def.velocity);
  check_mass(def.mass);
  check_material(def.material);
  check_layer("layer", def.layer);
  check_number("gravity_scale", def.gravity_scale);
  check_size("damping", def.damping);
  check_priority(def.push_priority);
  if (def.one_way) check_side("one_way", *def.one_way);
  check_number("angular_velocity", def.angular_velocity);
  check_size("angular_damping", def.angular_damping);
  if (def.inertia) check_inertia(*def.inertia);
  if (def.local_center_of_mass) check_vector("local_center_of_mass", *def.local_center_of_mass);
}

void check_room(const BodyStore& bodies, std::size_t more) {
  check_count("the number of bodies", bodies.body_count() + more, limits::kMaxItems);
}

void reject_id(Name name, BodyId id, const char* requirement) {
  reject(name, "{index " + std::to_string(id.index) + ", generation " + std::to_string(id.generation) + "}",
         requirement);
}

}  // namespace jostle::detail
