// jostle._core: the library as it is. The package's Python files give it its checks, defaults and documents.

#include <jostle/core/version.hpp>

#include "arrays.hpp"

#include <cinttypes>
#include <cstdio>

namespace jostle::python {
namespace {

/// Spells the id in a message as Python shows it. The library has one spelling for a body's, and another for
/// that of a joint or of an index's item.
std::string with_python_id(std::string message) {
  BodyId id;
  int length = 0;
  std::size_t start = message.find("{index ");
  if (start != std::string::npos) {
    std::sscanf(&message[start], "{index %" SCNu32 ", generation %" SCNu32 "}%n", &id.index, &id.generation,
                &length);
  } else if (const std::size_t middle = message.find(" of generation "); middle != std::string::npos) {
    start = message.rfind(' ', middle - 1) + 1;
    std::sscanf(&message[start], "%" SCNu32 " of generation %" SCNu32 "%n", &id.index, &id.generation,
                &length);
  }
  if (length > 0)
    message.replace(start, static_cast<std::size_t>(length), std::to_string(with_sign(id.bits())));
  return message;
}

void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    PyErr_Format(python_class("Error").ptr(), "%s", with_python_id(error.what()).c_str());
  }
}

nb::dict limits_by_name() {
  nb::dict values;
#include "limits.inc"
  values["kLayerCount"] = kLayerCount;
  return values;
}

}  // namespace

void bind_geometry(nb::module_& module) {
  module.def("check_shape", [](nb::handle source) {
    Shape shape = Circle{};
    read(source, shape);
  });
  module.def("convex_corners", [](Points points) {
    return to_list(ConvexPolygon({points.begin(), points.end()}).points());
  });
  module.def("flat_parts", [](nb::handle parts) { return parts_of(compound_of(parts)); });
  module.def("compound_from_outline", [](Points points) {
    return Shape(Compound::from_outline({points.begin(), points.end()}));
  });
  module.def("mass_properties", [](const Shape& shape) {
    const MassProperties mass = mass_properties(shape);
    return nb::make_tuple(mass.area, mass.center, mass.inertia_per_mass);
  });
  module.def("bounding_box", &bounding_box);
  module.def("collide", &collide);
  module.def("distance", &distance);
  module.def("raycast", &raycast);
  module.def("shape_cast", &shape_cast);
}

}  // namespace jostle::python

NB_MODULE(_core, module) {
  using namespace jostle::python;
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate_error);
  module.attr("version") = JOSTLE_VERSION;
  module.attr("max_coordinate") = jostle::limits::kMaxCoordinate;
  module.attr("max_pairs") = jostle::limits::kMaxPairs;
  module.attr("limits") = limits_by_name();
  bind_geometry(module);
  bind_pairs(module);
  bind_meetings(module);
  bind_world(module);
  bind_navigation(module);
  bind_scene(module);
  bind_maps(module);
  bind_outbreak(module);
  bind_estimates(module);
  bind_indexes(module);
  bind_random(module);
}
