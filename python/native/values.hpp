#pragma once

#include <jostle/jostle.hpp>

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <type_traits>

// The library's plain values, to and from the Python classes of the same names. The Python side has checked
// their types, and the library checks their ranges.

namespace jostle::python {

namespace nb = nanobind;

void bind_geometry(nb::module_& module);
void bind_pairs(nb::module_& module);
void bind_meetings(nb::module_& module);
void bind_world(nb::module_& module);
void bind_queries(nb::class_<World>& world);
void bind_terrain(nb::class_<World>& world);
void bind_rotation(nb::class_<World>& world);
void bind_drawing(nb::class_<World>& world);
void bind_joints(nb::class_<World>& world);
void bind_navigation(nb::module_& module);
void bind_scene(nb::module_& module);
void bind_maps(nb::module_& module);
void bind_outbreak(nb::module_& module);
void bind_estimates(nb::module_& module);
void bind_indexes(nb::module_& module);
void bind_random(nb::module_& module);
void bind_scatter(nb::class_<World>& world);
void bind_sketch(nb::class_<World>& world);

/// A public name of the package, or of `jostle.formats` if it starts with "Tiled" or "Town".
nb::object python_class(const char* name);

template <class... Fields>
nb::object make(const char* name, Fields&&... fields) {
  return python_class(name)(std::forward<Fields>(fields)...);
}

/// Paths come as the file system's bytes, as they need not be valid text.
inline std::string text_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

/// Text from a file, which need not be valid either.
inline nb::object to_text(std::string_view text) {
  return nb::bytes(text.data(), text.size()).attr("decode")("utf-8", "replace");
}

template <class Range>
nb::list to_list(const Range& items) {
  nb::list list;
  for (const auto& item : items) list.append(item);
  return list;
}

// In Python an id is the integer of its bits, a default one is None, and a tag has a sign, as NumPy's indices
// do.
[[nodiscard]] constexpr std::int64_t with_sign(std::uint64_t value) {
  return static_cast<std::int64_t>(value);
}

template <class Value>
void read_field(nb::handle source, const char* name, Value& value) {
  value = nb::cast<Value>(source.attr(name));
}

/// From a sequence of pairs of a shape and a pose.
[[nodiscard]] Compound compound_of(nb::handle parts);
[[nodiscard]] nb::list parts_of(const Compound& compound);

void read(nb::handle source, Vec2& vector);
void read(nb::handle source, Aabb& box);
void read(nb::handle source, Pose& pose);
void read(nb::handle source, Shape& shape);
void read(nb::handle source, BodyId& id);
void read(nb::handle source, JointId& id);
void read(nb::handle source, JointDef& def);
void read(nb::handle source, Limits& range);
void read(nb::handle source, Motor& motor);
void read(nb::handle source, Spring& spring);
void read(nb::handle source, Strength& strength);
void read(nb::handle source, Cell& cell);
void read(nb::handle source, Material& material);
void read(nb::handle source, Rule& rule);
void read(nb::handle source, QueryFilter& filter);
void read(nb::handle source, BodyDef& def);
void read(nb::handle source, TileGridDef& def);
/// Where its cells are, without what they hold.
void read_layout(nb::handle source, TileGridDef& def);
void read(nb::handle source, OutlineDef& def);
void read(nb::handle source, WorldConfig& config);
void read(nb::handle source, MoveOptions& options);
void read(nb::handle source, Goal& goal);
void read(nb::handle source, NavigatorConfig& config);

/// By its name, which is what a member is in Python.
template <class Enum>
requires std::is_enum_v<Enum>
void read(nb::handle source, Enum& value) {
  constexpr int kMostMembers = 8;
  const auto name = nb::cast<std::string_view>(source);
  for (int member = 0; member < kMostMembers; ++member) {
    value = static_cast<Enum>(member);
    if (to_string(value) == name) return;
  }
  throw nb::cast_error();
}

nb::object to_python(Vec2 vector);
nb::object to_python(const Aabb& box);
nb::object to_python(const Pose& pose);
nb::object to_python(const Shape& shape);
nb::object to_python(BodyId id);
nb::object to_python(JointId id);
nb::object to_python(const JointDef& def);
nb::object to_python(Limits range);
nb::object to_python(Motor motor);
nb::object to_python(Spring spring);
nb::object to_python(Strength strength);
nb::object to_python(const JointBreak& broken);
nb::object to_python(Cell cell);
nb::object to_python(Material material);
nb::object to_python(Rule rule);
nb::object to_python(PhysicsType type);
nb::object to_python(Side side);
nb::object to_python(const WorldConfig& config);
nb::object to_python(const BodyDef& def);
nb::object to_python(const TileGridDef& def);
nb::object to_python(const OutlineDef& def);
nb::object to_python(const Contact& contact);
nb::object to_python(const Distance& distance);
nb::object to_python(const Hit& hit);
nb::object to_python(const CastHit& hit);
nb::object to_python(const CollisionEvent& event);
nb::object to_python(const MoveHit& hit);
nb::object to_python(const Footing& footing);
nb::object to_python(const MoveResult& result);
nb::object to_python(StepStats stats);
nb::object to_python(const Goal& goal);
nb::object to_python(const NavigatorConfig& config);

template <class Value, class... Listed>
concept OneOf = (std::is_same_v<Value, Listed> || ...);

template <class Value>
concept Converted = OneOf<Value, Vec2, Aabb, Pose, Shape, BodyId, Cell, Material, Rule, QueryFilter, BodyDef,
                          TileGridDef, OutlineDef, WorldConfig, MoveOptions, Contact, Distance, Hit, CastHit,
                          CollisionEvent, MoveHit, Footing, MoveResult, StepStats, JointId, JointDef, Limits,
                          Motor, Spring, Strength, JointBreak, Goal, NavigatorConfig>;

}  // namespace jostle::python

namespace nanobind::detail {

template <class Type>
struct JostleCaster {
  NB_TYPE_CASTER(Type, const_name("object"))

  static Type blank() {
    if constexpr (std::is_same_v<Type, jostle::Shape>) {
      return jostle::Circle{};
    } else {
      return {};
    }
  }

  JostleCaster() : value(blank()) {}

  bool from_python(handle source, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    try {
      jostle::python::read(source, value);
      return true;
    } catch (const std::exception&) {
      return false;
    }
  }

  static handle from_cpp(const Type& source, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept {
    try {
      return jostle::python::to_python(source).release();
    } catch (python_error& error) {
      error.restore();
    } catch (const std::exception& error) {
      if (PyErr_Occurred() == nullptr) PyErr_SetString(PyExc_RuntimeError, error.what());
    }
    return {};
  }
};

template <jostle::python::Converted Type>
struct type_caster<Type> : JostleCaster<Type> {};

// nanobind has a partial specialisation for all enumerations, which only a full one outranks.
template <>
struct type_caster<jostle::PhysicsType> : JostleCaster<jostle::PhysicsType> {};
template <>
struct type_caster<jostle::Side> : JostleCaster<jostle::Side> {};
template <>
struct type_caster<jostle::EdgeMode> : JostleCaster<jostle::EdgeMode> {};
template <>
struct type_caster<jostle::Index> : JostleCaster<jostle::Index> {};

}  // namespace nanobind::detail
