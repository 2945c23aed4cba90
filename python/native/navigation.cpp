#include "arrays.hpp"
#include "threads.hpp"

namespace jostle::python {
namespace {

template <class Item>
void read_items(nb::handle source, const char* name, std::vector<Item>& items) {
  for (const nb::handle item : source.attr(name)) read(item, items.emplace_back());
}

void send_at_speed(Navigator& navigator, IdBits ids, const Goal& goal, double speed) {
  without_gil([&] { navigator.send(ids_of(ids), goal, speed); });
}

void send_at_speeds(Navigator& navigator, IdBits ids, const Goal& goal, Numbers speeds) {
  without_gil([&] { navigator.send(ids_of(ids), goal, speeds); });
}

/// As the numbers of the enumeration's members.
nb::object status_numbers(const Navigator& navigator, IdBits ids) {
  const NewArray<NavigationStatus> out(ids.size(), "u1");
  navigator.statuses(ids_of(ids), out.items);
  return out.array;
}

nb::object find_path(Navigator& navigator, Vec2 start, const Goal& goal, double radius, int layer) {
  const Path path = without_gil([&] { return navigator.find_path(start, goal, radius, layer); });
  return make("Path", to_array<Vec2>(path.points, "f8", 2), path.reaches);
}

void bind_orders(nb::class_<Navigator>& type) {
  using Self = Navigator&;
  type.def("send", &send_at_speed)
      .def("send_each", &send_at_speeds)
      .def("walk", [](Self self, IdBits ids, Points velocities) { self.walk(ids_of(ids), velocities); })
      .def("stop", [](Self self, IdBits ids) { self.stop(ids_of(ids)); })
      .def("release", [](Self self, IdBits ids) { self.release(ids_of(ids)); })
      .def("set_priority", [](Self self, IdBits ids, int rank) { self.set_priority(ids_of(ids), rank); })
      .def("set_cost", &Navigator::set_cost);
}

void bind_navigator_saving(nb::class_<Navigator>& type) {
  using Self = Navigator&;
  type.def("snapshot",
           [](Self self) {
             const std::vector<std::byte> bytes = without_gil([&] { return self.snapshot(); });
             return nb::bytes(bytes.data(), bytes.size());
           })
      .def("restore",
           [](Self self, std::span<const std::byte> bytes) { without_gil([&] { self.restore(bytes); }); })
      .def("save", &Navigator::save)
      .def("rollback", &Navigator::rollback);
}

}  // namespace

void read(nb::handle source, Goal& goal) {
  read_items(source, "points", goal.points);
  read_items(source, "areas", goal.areas);
  read_items(source, "bodies", goal.bodies);
  read_field(source, "within", goal.within);
  read_field(source, "flee_distance", goal.flee_distance);
}

void read(nb::handle source, NavigatorConfig& config) {
  read_field(source, "avoid", config.avoid);
  read_field(source, "crowding_cost", config.crowding_cost);
  read_field(source, "headway", config.headway);
  read_field(source, "max_acceleration", config.max_acceleration);
  read_field(source, "route_interval", config.route_interval);
  for (const nb::handle point : source.attr("speed_by_density"))
    config.speed_by_density.push_back({nb::cast<double>(point[0]), nb::cast<double>(point[1])});
}

nb::object to_python(const Goal& goal) {
  return make("Goal", nb::arg("points") = to_list(goal.points), nb::arg("areas") = to_list(goal.areas),
              nb::arg("bodies") = to_list(goal.bodies), nb::arg("within") = goal.within,
              nb::arg("flee_distance") = goal.flee_distance);
}

nb::object to_python(const NavigatorConfig& config) {
  nb::list curve;
  for (const auto& [density, share] : config.speed_by_density) curve.append(nb::make_tuple(density, share));
  return make("NavigatorConfig", nb::arg("avoid") = config.avoid,
              nb::arg("crowding_cost") = config.crowding_cost, nb::arg("headway") = config.headway,
              nb::arg("max_acceleration") = config.max_acceleration,
              nb::arg("route_interval") = config.route_interval, nb::arg("speed_by_density") = curve);
}

void bind_navigation(nb::module_& module) {
  using Self = Navigator&;
  module.def("pedestrians", &NavigatorConfig::pedestrians);
  module.def("weidmann", &NavigatorConfig::weidmann);
  const nb::class_<NavigatorSave> save(module, "NavigatorSave");
  nb::class_<Navigator> type(module, "Navigator");
  type.def(nb::init<World&, const NavigatorConfig&>(), nb::keep_alive<1, 2>())
      .def("steer", [](Self self, double dt) { without_gil([&] { self.steer(dt); }); })
      .def("cost", &Navigator::cost)
      .def("status", [](Self self, BodyId id) { return static_cast<int>(self.status(id)); })
      .def("statuses", &status_numbers)
      .def("goal", &Navigator::goal)
      .def("config", [](Self self) { return self.config(); })
      .def("find_path", &find_path);
  bind_orders(type);
  bind_navigator_saving(type);
}

}  // namespace jostle::python
