#include "arrays.hpp"
#include "threads.hpp"

#include <functional>

namespace jostle::python {
namespace {

using Class = nb::class_<World>;

nb::object to_event_table(std::span<const CollisionEvent> events) {
  return to_table(events, [](auto& column, const CollisionEvent& event) {
    const Cell cell = event.cell.value_or(Cell{-1, -1});
    column("src", with_sign(event.src.bits()));
    column("dst", with_sign(event.dst.bits()));
    column("src_tag", with_sign(event.src_tag));
    column("dst_tag", with_sign(event.dst_tag));
    column("normal_x", event.normal.x);
    column("normal_y", event.normal.y);
    column("point_x", event.point.x);
    column("point_y", event.point.y);
    column("depth", event.depth);
    column("time", event.time);
    column("approach_speed", event.approach_speed);
    column("impulse", event.impulse);
    column("column", cell.column);
    column("row", cell.row);
    column("side", word_for(event.side));
    column("phase", word_for(event.phase));
    column("src_layer", event.src_layer);
    column("dst_layer", event.dst_layer);
    column("src_crushed", event.src_crushed);
    column("dst_crushed", event.dst_crushed);
    column("src_part", event.src_part);
    column("dst_part", event.dst_part);
  });
}

/// Gives each body its own value of the property, if `columns` has it.
template <class Stored, class Property>
void spread(const nb::dict& columns, const char* name, const Property& property, std::vector<BodyDef>& defs) {
  if (!columns.contains(name)) return;
  const Buffer column(columns[name]);
  const auto values = column.as<const Stored>();
  for (std::size_t i = 0; i < std::min(defs.size(), values.size()); ++i) {
    auto& value = std::invoke(property, defs[i]);
    value = static_cast<std::remove_reference_t<decltype(value)>>(values[i]);
  }
}

nb::object add_defs(World& world, std::span<const BodyDef> defs) {
  return to_id_array(defs.size(), [&] { return without_gil([&] { return world.add_many(defs); }); });
}

nb::object add_many(World& world, const BodyDef& def, Points positions, const nb::dict& columns) {
  if (columns.empty()) {
    return to_id_array(positions.size(),
                       [&] { return without_gil([&] { return world.add_many(positions, def); }); });
  }
  std::vector<BodyDef> defs(positions.size(), def);
  for (std::size_t i = 0; i < defs.size(); ++i) defs[i].position = positions[i];
  spread<Circle>(columns, "radius", &BodyDef::shape, defs);
  spread<Vec2>(columns, "velocity", &BodyDef::velocity, defs);
  spread<double>(columns, "angle", &BodyDef::angle, defs);
  spread<double>(columns, "mass", &BodyDef::mass, defs);
  spread<double>(
      columns, "restitution", [](BodyDef& one) -> double& { return one.material.restitution; }, defs);
  spread<double>(
      columns, "friction", [](BodyDef& one) -> double& { return one.material.friction; }, defs);
  spread<double>(columns, "gravity_scale", &BodyDef::gravity_scale, defs);
  spread<double>(columns, "angular_velocity", &BodyDef::angular_velocity, defs);
  spread<double>(columns, "damping", &BodyDef::damping, defs);
  spread<std::int64_t>(columns, "layer", &BodyDef::layer, defs);
  spread<std::int64_t>(columns, "tag", &BodyDef::tag, defs);
  spread<std::int64_t>(columns, "push_priority", &BodyDef::push_priority, defs);
  return add_defs(world, defs);
}

nb::object add_definitions(World& world, const nb::list& definitions) {
  std::vector<BodyDef> defs;
  for (const nb::handle definition : definitions) defs.push_back(nb::cast<BodyDef>(definition));
  return add_defs(world, defs);
}

/// The numbers have been checked, so only an id could fail it half way. Reading the velocities checks those.
void steer_each(World& world, IdBits bits, Points desired, Numbers max_accelerations, double dt) {
  const std::vector<BodyId> ids = ids_of(bits);
  std::vector<Vec2> velocities(ids.size());
  world.velocities(ids, velocities);
  for (std::size_t i = 0; i < ids.size(); ++i) world.steer(ids[i], desired[i], max_accelerations[i], dt);
}

template <void (World::*Read)(std::span<const BodyId>, std::span<Vec2>) const>
nb::object read_vectors(const World& world, IdBits ids) {
  const NewArray<Vec2> out(ids.size(), "f8", 2);
  (world.*Read)(ids_of(ids), out.items);
  return out.array;
}

nb::object tags(const World& world, IdBits ids) {
  const NewArray<std::uint64_t> out(ids.size(), "i8");
  world.tags(ids_of(ids), out.items);
  return out.array;
}

void bind_stepping(Class& type) {
  type.def("step", [](World& world, double dt) { without_gil([&] { world.step(dt); }); })
      .def("events", [](const World& world) { return to_event_table(world.events()); })
      .def("events_of", [](const World& world, BodyId id) { return to_event_table(world.events_of(id)); })
      .def("contacts_of", [](const World& world, BodyId id) { return to_event_table(world.contacts_of(id)); })
      .def("events_between", [](const World& world, int src,
                                int dst) { return to_event_table(world.events_between(src, dst)); })
      .def("stats", &World::stats)
      .def("hash", [](const World& world) { return without_gil([&] { return world.hash(); }); })
      .def("snapshot",
           [](const World& world) {
             const std::vector<std::byte> bytes = without_gil([&] { return world.snapshot(); });
             return nb::bytes(bytes.data(), bytes.size());
           })
      .def("restore",
           [](World& world, std::span<const std::byte> bytes) { without_gil([&] { world.restore(bytes); }); })
      .def("save", [](World& world) { return without_gil([&] { return world.save(); }); })
      .def("rollback",
           [](World& world, const WorldSave& save) { without_gil([&] { world.rollback(save); }); })
      .def("config", [](const World& world) { return world.config(); })
      .def("gravity", &World::gravity)
      .def("set_gravity", &World::set_gravity)
      .def("rule", &World::rule)
      .def("set_rule", &World::set_rule);
}

void bind_contents(Class& type) {
  type.def("add", &World::add)
      .def("remove", &World::remove)
      .def("contains", &World::contains)
      .def("size", &World::size)
      .def("bodies", [](const World& world) { return to_array(world.bodies()); })
      .def("add_many", &add_many)
      .def("add_definitions", &add_definitions)
      .def("remove_many",
           [](World& world, IdBits ids) {
             return without_gil([&] { return world.remove_many(ids_of(ids)); });
           })
      .def("positions", &read_vectors<&World::positions>)
      .def("velocities", &read_vectors<&World::velocities>)
      .def("tags", &tags)
      .def("set_positions",
           [](World& world, IdBits ids, Points positions) { world.set_positions(ids_of(ids), positions); })
      .def("set_velocities",
           [](World& world, IdBits ids, Points velocities) { world.set_velocities(ids_of(ids), velocities); })
      .def("steer", [](World& world, IdBits ids, Points desired, double max_acceleration,
                       double dt) { world.steer(ids_of(ids), desired, max_acceleration, dt); })
      .def("steer_each", &steer_each)
      .def("steer_one", nb::overload_cast<BodyId, Vec2, double, double>(&World::steer));
}

void bind_body(Class& type) {
  type.def("position", &World::position)
      .def("velocity", &World::velocity)
      .def("angle", &World::angle)
      .def("shape", &World::shape)
      .def("type", &World::type)
      .def("mass", &World::mass)
      .def("material", &World::material)
      .def("layer", &World::layer)
      .def("tag", [](const World& world, BodyId id) { return with_sign(world.tag(id)); })
      .def("pose", &World::pose)
      .def("gravity_scale", &World::gravity_scale)
      .def("damping", &World::damping)
      .def("push_priority", &World::push_priority)
      .def("is_bullet", &World::is_bullet)
      .def("ignore", &World::ignore)
      .def("one_way", &World::one_way)
      .def("leader", &World::leader)
      .def("definition", &World::definition)
      .def("set_position", &World::set_position)
      .def("set_velocity", &World::set_velocity)
      .def("set_angle", &World::set_angle)
      .def("set_shape", &World::set_shape)
      .def("set_type", &World::set_type)
      .def("set_mass", &World::set_mass)
      .def("set_material", &World::set_material)
      .def("set_layer", &World::set_layer)
      .def("set_tag", [](World& world, BodyId id,
                         std::int64_t tag) { world.set_tag(id, static_cast<std::uint64_t>(tag)); })
      .def("set_gravity_scale", &World::set_gravity_scale)
      .def("set_damping", &World::set_damping)
      .def("set_push_priority", &World::set_push_priority)
      .def("set_bullet", &World::set_bullet)
      .def("set_ignore", &World::set_ignore)
      .def("set_one_way", &World::set_one_way, nb::arg(), nb::arg().none())
      .def("follow", &World::follow)
      .def("unfollow", &World::unfollow)
      .def("move_and_slide", &World::move_and_slide)
      .def("preview_move", &World::preview_move)
      .def("footing", &World::footing)
      .def("try_resize", &World::try_resize);
}

}  // namespace

void bind_world(nb::module_& module) {
  const nb::class_<WorldSave> save(module, "WorldSave");
  Class type(module, "World");
  type.def("__init__", [](World* place, WorldConfig config) {
    config.executor = make_fork_safe_executor(config.threads);
    new (place) World(config);
  });
  bind_stepping(type);
  bind_contents(type);
  bind_body(type);
  bind_rotation(type);
  bind_drawing(type);
  bind_scatter(type);
  bind_joints(type);
  bind_queries(type);
  bind_terrain(type);
}

}  // namespace jostle::python
