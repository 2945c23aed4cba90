#include "values.hpp"

#include "arrays.hpp"

namespace jostle::python {
namespace {

using namespace nb::literals;

Vec2 vector_at(nb::handle source, int index) { return nb::cast<Vec2>(source[index]); }

std::vector<Vec2> points_of(nb::handle source) {
  std::vector<Vec2> points;
  for (const nb::handle point : source) points.push_back(nb::cast<Vec2>(point));
  return points;
}

template <class Def>
void read_surface(nb::handle source, Def& def) {
  read_field(source, "material", def.material);
  read_field(source, "layer", def.layer);
  read_field(source, "one_way", def.one_way);
  def.tag = static_cast<std::uint64_t>(nb::cast<std::int64_t>(source.attr("tag")));
}

/// Makes a definition from its own fields and those that `read_surface` reads.
template <class Def, class... Fields>
nb::object make_with_surface(const char* name, const Def& def, Fields&&... fields) {
  return make(name, std::forward<Fields>(fields)..., "material"_a = def.material, "layer"_a = def.layer,
              "tag"_a = with_sign(def.tag), "one_way"_a = def.one_way);
}

}  // namespace

nb::object python_class(const char* name) {
  static nb::handle package;  // Kept for good, and guarded by the GIL.
  if (!package) package = nb::module_::import_("jostle").release();
  const std::string_view text = name;
  if (text.starts_with("Tiled") || text.starts_with("Town")) return package.attr("formats").attr(name);
  return package.attr(name);
}

nb::object zeros(nb::handle shape, nb::handle type) {
  return nb::module_::import_("numpy").attr("zeros")(shape, type);
}

std::vector<BodyId> ids_of(IdBits bits) {
  std::vector<BodyId> ids(bits.size());
  std::ranges::transform(bits, ids.begin(), BodyId::from_bits);
  return ids;
}

nb::object to_array(std::span<const BodyId> ids) {
  return to_id_array(ids.size(), [&] { return ids; });
}

void RowLayout::add(const char* name, const char* type) { columns_.append(nb::make_tuple(name, type)); }

nb::object RowLayout::type() const {
  return nb::module_::import_("numpy").attr("dtype")(columns_, nb::arg("align") = true);
}

Compound compound_of(nb::handle parts) {
  std::vector<CompoundPart> list;
  for (const nb::handle part : parts) list.push_back({nb::cast<Shape>(part[0]), nb::cast<Pose>(part[1])});
  return Compound(list);
}

nb::list parts_of(const Compound& compound) {
  nb::list parts;
  for (const CompoundPart& part : compound.parts()) parts.append(nb::make_tuple(part.shape, part.pose));
  return parts;
}

// From Python

void read(nb::handle source, Vec2& vector) {
  vector = {nb::cast<double>(source[0]), nb::cast<double>(source[1])};
}
void read(nb::handle source, Aabb& box) { box = {vector_at(source, 0), vector_at(source, 1)}; }
void read(nb::handle source, Pose& pose) { pose = {vector_at(source, 0), nb::cast<double>(source[1])}; }
void read(nb::handle source, BodyId& id) {
  id = source.is_none() ? BodyId{} : BodyId::from_bits(nb::cast<std::uint64_t>(source));
}
void read(nb::handle source, Cell& cell) { cell = {nb::cast<int>(source[0]), nb::cast<int>(source[1])}; }

void read(nb::handle source, Material& material) {
  read_field(source, "restitution", material.restitution);
  read_field(source, "friction", material.friction);
  read_field(source, "rolling_resistance", material.rolling_resistance);
  read_field(source, "surface_speed", material.surface_speed);
}

void read(nb::handle source, Rule& rule) {
  read_field(source, "solid", rule.solid);
  read_field(source, "report", rule.report);
  read_field(source, "stay", rule.stay);
}

void read(nb::handle source, QueryFilter& filter) {
  filter = {LayerMask::from_bits(nb::cast<std::uint32_t>(source[0])), nb::cast<BodyId>(source[1])};
}

void read(nb::handle source, Shape& shape) {
  const auto is = [&](const char* name) { return nb::isinstance(source, python_class(name)); };
  const auto number = [&](const char* name) { return nb::cast<double>(source.attr(name)); };
  if (is("Circle")) {
    shape = Circle{number("radius")};
  } else if (is("Box")) {
    shape = Box{number("width"), number("height")};
  } else if (is("Capsule")) {
    shape = Capsule{nb::cast<Vec2>(source.attr("a")), nb::cast<Vec2>(source.attr("b")), number("radius")};
  } else if (is("Compound")) {
    shape = compound_of(source.attr("parts"));
  } else {
    shape = ConvexPolygon(points_of(source.attr("points")));
  }
}

void read(nb::handle source, BodyDef& def) {
  read_surface(source, def);
  read_field(source, "type", def.type);
  read_field(source, "shape", def.shape);
  read_field(source, "position", def.position);
  read_field(source, "angle", def.angle);
  read_field(source, "velocity", def.velocity);
  read_field(source, "mass", def.mass);
  read_field(source, "gravity_scale", def.gravity_scale);
  read_field(source, "damping", def.damping);
  read_field(source, "push_priority", def.push_priority);
  read_field(source, "bullet", def.bullet);
  read_field(source, "ignore", def.ignore);
  read_field(source, "rotates", def.rotates);
  read_field(source, "angular_velocity", def.angular_velocity);
  read_field(source, "angular_damping", def.angular_damping);
  read_field(source, "inertia", def.inertia);
  read_field(source, "local_center_of_mass", def.local_center_of_mass);
}

void read_layout(nb::handle source, TileGridDef& def) {
  read_field(source, "columns", def.columns);
  read_field(source, "rows", def.rows);
  read_field(source, "cell_size", def.cell_size);
  read_field(source, "origin", def.origin);
}

void read(nb::handle source, TileGridDef& def) {
  read_surface(source, def);
  read_layout(source, def);
  const Buffer solid(source.attr("solid"));
  const auto tiles = solid.as<const std::uint8_t>();
  def.solid.assign(tiles.begin(), tiles.end());
  for (const nb::handle material : source.attr("tile_materials"))
    def.tile_materials.push_back(nb::cast<Material>(material));
  if (source.attr("material_numbers").is_none()) return;
  const Buffer numbers(source.attr("material_numbers"));
  std::ranges::copy(numbers.as<const std::uint8_t>(), std::back_inserter(def.material_numbers));
}

void read(nb::handle source, OutlineDef& def) {
  read_surface(source, def);
  read_field(source, "closed", def.closed);
  def.points = points_of(source.attr("points"));
}

void read(nb::handle source, WorldConfig& config) {
  read_field(source, "gravity", config.gravity);
  read_field(source, "up", config.up);
  read_field(source, "bounds", config.bounds);
  read_field(source, "index", config.index);
  read_field(source, "threads", config.threads);
  read_field(source, "edges_x", config.edges_x);
  read_field(source, "edges_y", config.edges_y);
  read_field(source, "sleep", config.sleep);
}

void read(nb::handle source, MoveOptions& options) {
  read_field(source, "max_slope", options.max_slope);
  read_field(source, "step_height", options.step_height);
  read_field(source, "snap_distance", options.snap_distance);
  read_field(source, "drop_through", options.drop_through);
  read_field(source, "top_down", options.top_down);
  read_field(source, "max_push_mass", options.max_push_mass);
  read_field(source, "bears_weight", options.bears_weight);
  const nb::object filter = source.attr("filter");
  if (filter.is_none()) return;
  options.filter = [filter](const MoveHit& hit) {
    MoveResponse response{};
    read(filter(hit), response);
    return response;
  };
}

// To Python

nb::object to_python(Vec2 vector) { return make("Vec2", vector.x, vector.y); }
nb::object to_python(const Aabb& box) { return make("Aabb", box.min, box.max); }
nb::object to_python(const Pose& pose) { return make("Pose", pose.position, pose.angle); }
nb::object to_python(BodyId id) { return id == BodyId{} ? nb::none() : nb::object(nb::int_(id.bits())); }
nb::object to_python(Cell cell) { return make("Cell", cell.column, cell.row); }
nb::object to_python(PhysicsType type) { return make("PhysicsType", to_string(type)); }
nb::object to_python(Side side) { return make("Side", to_string(side)); }
nb::object to_python(StepStats stats) {
  return make("StepStats", stats.candidates, stats.collisions, stats.asleep);
}

nb::object to_python(const Shape& shape) {
  if (const auto* circle = shape.as<Circle>()) return make("Circle", circle->radius);
  if (const auto* box = shape.as<Box>()) return make("Box", box->width, box->height);
  if (const auto* capsule = shape.as<Capsule>())
    return make("Capsule", capsule->a, capsule->b, capsule->radius);
  if (const auto* compound = shape.as<Compound>()) return make("Compound", parts_of(*compound));
  return make("ConvexPolygon", to_list(shape.as<ConvexPolygon>()->points()));
}

nb::object to_python(Material material) {
  return make("Material", "restitution"_a = material.restitution, "friction"_a = material.friction,
              "rolling_resistance"_a = material.rolling_resistance,
              "surface_speed"_a = material.surface_speed);
}

nb::object to_python(Rule rule) {
  return make("Rule", "solid"_a = rule.solid, "report"_a = rule.report, "stay"_a = rule.stay);
}

nb::object to_python(const WorldConfig& config) {
  return make("WorldConfig", "gravity"_a = config.gravity, "up"_a = config.up, "bounds"_a = config.bounds,
              "edges_x"_a = to_string(config.edges_x), "edges_y"_a = to_string(config.edges_y),
              "index"_a = to_string(config.index), "threads"_a = config.threads, "sleep"_a = config.sleep);
}

nb::object to_python(const BodyDef& def) {
  return make_with_surface(
      "BodyDef", def, "type"_a = def.type, "shape"_a = def.shape, "position"_a = def.position,
      "angle"_a = def.angle, "velocity"_a = def.velocity, "mass"_a = def.mass,
      "gravity_scale"_a = def.gravity_scale, "damping"_a = def.damping, "push_priority"_a = def.push_priority,
      "bullet"_a = def.bullet, "ignore"_a = def.ignore, "rotates"_a = def.rotates,
      "angular_velocity"_a = def.angular_velocity, "angular_damping"_a = def.angular_damping,
      "inertia"_a = def.inertia, "local_center_of_mass"_a = def.local_center_of_mass);
}

nb::object to_python(const TileGridDef& def) {
  const auto grid_of = [&](std::span<const std::uint8_t> tiles) {
    nb::object grid = zeros(nb::make_tuple(def.rows, def.columns), nb::str("u1"));
    std::ranges::copy(tiles, Buffer(grid).as<std::uint8_t>().begin());
    return grid;
  };
  const nb::object numbers = def.material_numbers.empty() ? nb::none() : grid_of(def.material_numbers);
  return make_with_surface("TileGridDef", def, grid_of(def.solid),
                           "tile_materials"_a = to_list(def.tile_materials), "material_numbers"_a = numbers,
                           "cell_size"_a = def.cell_size, "origin"_a = def.origin);
}

nb::object to_python(const OutlineDef& def) {
  return make_with_surface("OutlineDef", def, to_list(def.points), "closed"_a = def.closed);
}

nb::object to_python(const Contact& contact) {
  return make("Contact", contact.normal, contact.depth, contact.point, contact.part_a, contact.part_b);
}

nb::object to_python(const Distance& distance) {
  return make("Distance", distance.gap, distance.normal, distance.point_a, distance.point_b, distance.part_a,
              distance.part_b);
}

nb::object to_python(const Hit& hit) { return make("Hit", hit.t, hit.point, hit.normal, hit.started_inside); }

nb::object to_python(const CastHit& hit) {
  return make("CastHit", hit.t, hit.point, hit.normal, hit.started_inside, hit.body, with_sign(hit.tag),
              hit.cell, hit.part);
}

nb::object to_python(const CollisionEvent& event) {
  return make("CollisionEvent", event.src, event.dst, with_sign(event.src_tag), with_sign(event.dst_tag),
              event.normal, event.point, event.depth, event.time, event.approach_speed, event.impulse,
              event.cell, event.side, make("Phase", to_string(event.phase)), event.src_layer, event.dst_layer,
              event.src_crushed, event.dst_crushed, event.src_part, event.dst_part);
}

nb::object to_python(const MoveHit& hit) {
  return make("MoveHit", hit.body, with_sign(hit.tag), hit.layer, hit.cell, hit.normal, hit.side, hit.point,
              hit.t, make("MoveResponse", to_string(hit.response)), hit.part);
}

nb::object to_python(const Footing& footing) {
  return make("Footing", footing.on_floor, footing.on_wall, footing.on_ceiling, footing.crushed,
              footing.floor, footing.floor_normal, footing.floor_velocity, footing.wall_normal);
}

nb::object to_python(const MoveResult& result) {
  return make("MoveResult", result.on_floor, result.on_wall, result.on_ceiling, result.crushed, result.floor,
              result.floor_normal, result.floor_velocity, result.wall_normal, result.position, result.onward,
              to_list(result.hits));
}

}  // namespace jostle::python
