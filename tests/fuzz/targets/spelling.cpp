#include "fuzz/targets/spelling.hpp"

#include "core/check.hpp"

namespace jostle::fuzz {
namespace {

template <class... Values>
std::string braced(const char* type, const Values&... values) {
  return std::string(type) + '{' + joined({spelled(values)...}) + '}';
}

/// Designated initialisers, for the fields that differ from their defaults.
template <class Struct>
class Fields {
 public:
  explicit Fields(const Struct& value) : value_(value) {}

  template <class Field>
  Fields& operator()(const char* name, Field Struct::*field) {
    if (value_.*field != defaults_.*field)
      parts_.push_back(std::string(".") + name + " = " + spelled(value_.*field));
    return *this;
  }
  [[nodiscard]] std::string text() const { return '{' + joined(parts_) + '}'; }

 private:
  const Struct& value_;
  Struct defaults_;
  std::vector<std::string> parts_;
};

}  // namespace

std::string joined(const std::vector<std::string>& parts) {
  std::string text;
  for (const std::string& part : parts) text.append(text.empty() ? "" : ", ").append(part);
  return text;
}

std::string spelled(double number) { return detail::to_text(number); }
std::string spelled(Vec2 v) { return braced("", v.x, v.y); }
std::string spelled(BodyId id) { return braced("BodyId", id.index, id.generation); }
std::string spelled(Cell cell) { return braced("", cell.column, cell.row); }
std::string spelled(Side side) { return braced("Side", static_cast<int>(side)); }
std::string spelled(PhysicsType type) { return braced("PhysicsType", static_cast<int>(type)); }
std::string spelled(EdgeMode mode) { return braced("EdgeMode", static_cast<int>(mode)); }
std::string spelled(Index index) { return braced("Index", static_cast<int>(index)); }
std::string spelled(Material material) {
  return braced("", material.restitution, material.friction, material.rolling_resistance,
                material.surface_speed);
}
std::string spelled(Rule rule) { return braced("", rule.solid, rule.report, rule.stay); }
std::string spelled(const Aabb& box) { return braced("Aabb", box.min, box.max); }
std::string spelled(const Pose& pose) { return braced("", pose.position, pose.angle); }
std::string spelled(const Ray& ray) { return braced("", ray.start, ray.end); }
std::string spelled(const ShapeCast& cast) { return braced("", cast.pose, cast.displacement); }
std::string spelled(QueryFilter filter) { return braced("", filter.layers, filter.ignore); }
std::string spelled(LayerMask mask) { return "LayerMask::from_bits(" + spelled(mask.bits()) + ')'; }
std::string spelled(const NearestOptions& options) {
  return braced("", options.count, options.max_distance, options.filter);
}

std::string spelled(const Shape& shape) {
  if (const auto* circle = shape.as<Circle>()) return braced("Circle", circle->radius);
  if (const auto* box = shape.as<Box>()) return braced("Box", box->width, box->height);
  if (const auto* capsule = shape.as<Capsule>())
    return braced("Capsule", capsule->a, capsule->b, capsule->radius);
  if (const auto* compound = shape.as<Compound>()) return "Compound(" + spelled(compound->parts()) + ')';
  const std::span points = shape.as<ConvexPolygon>()->points();
  return braced("ConvexPolygon", std::vector(points.begin(), points.end()));
}

std::string spelled(const CompoundPart& part) { return braced("", part.shape, part.pose); }
std::string spelled(const Blast& blast) { return braced("", blast.center, blast.radius, blast.impulse); }
std::string spelled(JointId id) { return braced("JointId", id.index, id.generation); }
std::string spelled(Limits range) { return braced("Limits", range.lower, range.upper); }
std::string spelled(Motor motor) { return braced("Motor", motor.speed, motor.max_force); }
std::string spelled(Spring spring) { return braced("Spring", spring.frequency, spring.damping_ratio); }
std::string spelled(Strength strength) { return braced("", strength.force, strength.torque); }

std::string spelled(const JointDef& def) {
  const auto driven = [](const char* type, const auto& joint, const auto&... places) {
    return braced(type, joint.a, joint.b, places..., joint.limits, joint.motor, joint.spring, joint.strength,
                  joint.collide);
  };
  if (const auto* one = std::get_if<RevoluteJoint>(&def)) return driven("RevoluteJoint", *one, one->anchor);
  if (const auto* one = std::get_if<DistanceJoint>(&def))
    return driven("DistanceJoint", *one, one->anchor_a, one->anchor_b, one->length);
  if (const auto* one = std::get_if<PrismaticJoint>(&def))
    return driven("PrismaticJoint", *one, one->anchor, one->axis);
  if (const auto* one = std::get_if<WheelJoint>(&def))
    return driven("WheelJoint", *one, one->anchor, one->axis);
  if (const auto* one = std::get_if<WeldJoint>(&def))
    return braced("WeldJoint", one->a, one->b, one->anchor, one->spring, one->strength, one->collide);
  const auto& mouse = std::get<TargetJoint>(def);
  return braced("TargetJoint", mouse.body, mouse.anchor, mouse.target);
}

// clang-format off
std::string spelled(const BodyDef& def) {
  using T = BodyDef;
  return Fields(def)("type", &T::type)("shape", &T::shape)("position", &T::position)("angle", &T::angle)
      ("velocity", &T::velocity)("mass", &T::mass)("material", &T::material)("layer", &T::layer)
      ("gravity_scale", &T::gravity_scale)("damping", &T::damping)("push_priority", &T::push_priority)
      ("bullet", &T::bullet)("ignore", &T::ignore)("one_way", &T::one_way)("rotates", &T::rotates).text();
}

std::string spelled(const TileGridDef& def) {
  using T = TileGridDef;
  return Fields(def)("columns", &T::columns)("rows", &T::rows)("solid", &T::solid)("cell_size", &T::cell_size)
      ("origin", &T::origin)("material", &T::material)("layer", &T::layer)("one_way", &T::one_way).text();
}

std::string spelled(const OutlineDef& def) {
  using T = OutlineDef;
  return Fields(def)("points", &T::points)("closed", &T::closed)("material", &T::material)("layer", &T::layer)
      ("one_way", &T::one_way).text();
}

std::string spelled(const MoveOptions& options) {
  using T = MoveOptions;
  return Fields(options)("max_slope", &T::max_slope)("step_height", &T::step_height)
      ("snap_distance", &T::snap_distance)("drop_through", &T::drop_through)("top_down", &T::top_down)
      ("max_push_mass", &T::max_push_mass)("bears_weight", &T::bears_weight).text();
}

std::string spelled(const WorldConfig& config) {
  using T = WorldConfig;
  return Fields(config)("gravity", &T::gravity)("up", &T::up)("bounds", &T::bounds)("edges_x", &T::edges_x)
      ("edges_y", &T::edges_y)("index", &T::index)("sleep", &T::sleep).text();
}
// clang-format on

}  // namespace jostle::fuzz
