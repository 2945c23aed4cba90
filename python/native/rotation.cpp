#include "arrays.hpp"

namespace jostle::python {
namespace {

template <void (World::*Read)(std::span<const BodyId>, std::span<double>) const>
nb::object read_numbers(const World& world, IdBits ids) {
  const NewArray<double> out(ids.size(), "f8");
  (world.*Read)(ids_of(ids), out.items);
  return out.array;
}

void apply_impulse(World& world, BodyId id, Vec2 impulse, std::optional<Vec2> point) {
  point ? world.apply_impulse(id, impulse, *point) : world.apply_impulse(id, impulse);
}

void apply_force(World& world, BodyId id, Vec2 force, std::optional<Vec2> point) {
  point ? world.apply_force(id, force, *point) : world.apply_force(id, force);
}

nb::object apply_blast(World& world, Vec2 center, double radius, double impulse, std::uint32_t layers) {
  return to_array(world.apply_blast({center, radius, impulse, LayerMask::from_bits(layers)}));
}

}  // namespace

void bind_rotation(nb::class_<World>& world) {
  world.def("rotates", &World::rotates)
      .def("angular_velocity", &World::angular_velocity)
      .def("angular_damping", &World::angular_damping)
      .def("inertia", &World::inertia)
      .def("center_of_mass", &World::center_of_mass)
      .def("local_center_of_mass", &World::local_center_of_mass)
      .def("velocity_at", &World::velocity_at)
      .def("set_rotates", &World::set_rotates)
      .def("set_angular_velocity", &World::set_angular_velocity)
      .def("set_angular_damping", &World::set_angular_damping)
      .def("apply_angular_impulse", &World::apply_angular_impulse)
      .def("apply_torque", &World::apply_torque)
      .def("is_asleep", &World::is_asleep)
      .def("wake", &World::wake)
      .def("set_inertia", &World::set_inertia, nb::arg(), nb::arg().none())
      .def("set_local_center_of_mass", &World::set_local_center_of_mass, nb::arg(), nb::arg().none())
      .def("apply_impulse", &apply_impulse, nb::arg(), nb::arg(), nb::arg().none())
      .def("apply_force", &apply_force, nb::arg(), nb::arg(), nb::arg().none())
      .def("apply_blast", &apply_blast)
      .def("angles", &read_numbers<&World::angles>)
      .def("angular_velocities", &read_numbers<&World::angular_velocities>)
      .def("set_angular_velocities",
           [](World& own, IdBits ids, Numbers values) { own.set_angular_velocities(ids_of(ids), values); })
      .def("apply_forces",
           [](World& own, IdBits ids, Points forces) { own.apply_forces(ids_of(ids), forces); })
      .def("apply_torques",
           [](World& own, IdBits ids, Numbers torques) { own.apply_torques(ids_of(ids), torques); });
}

}  // namespace jostle::python
