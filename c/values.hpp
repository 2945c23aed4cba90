#pragma once

#include "arguments.hpp"

#include <jostle/jostle.h>
#include <jostle/world/world.hpp>

#include <optional>
#include <span>
#include <type_traits>
#include <vector>

// Turns the small values of jostle.h into those of C++, and back.

namespace jostle::c {

[[nodiscard]] inline Vec2 from_c(jostle_vec2 v) { return {v.x, v.y}; }
[[nodiscard]] inline Aabb from_c(const jostle_aabb& box) { return {from_c(box.min), from_c(box.max)}; }
[[nodiscard]] inline Pose from_c(const jostle_pose& pose) { return {from_c(pose.position), pose.angle}; }
[[nodiscard]] inline Material from_c(const jostle_material& m) {
  return {m.restitution, m.friction, m.rolling_resistance, m.surface_speed};
}

[[nodiscard]] inline jostle_vec2 to_c(Vec2 v) { return {v.x, v.y}; }
[[nodiscard]] inline jostle_material to_c(const Material& m) {
  return {m.restitution, m.friction, m.rolling_resistance, m.surface_speed};
}
[[nodiscard]] inline jostle_cell to_c(const std::optional<Cell>& cell) {
  return cell ? jostle_cell{cell->column, cell->row} : jostle_cell{-1, -1};
}
[[nodiscard]] inline jostle_side to_c(std::optional<Side> side) {
  return side ? static_cast<jostle_side>(*side) : jostle_side{JOSTLE_NO_SIDE};
}

[[nodiscard]] inline std::optional<Side> one_way_side(jostle_side side) {
  check_choice("one_way", side, JOSTLE_NO_SIDE, JOSTLE_RIGHT);
  return given_if(side != JOSTLE_NO_SIDE, static_cast<Side>(side));
}

[[nodiscard]] inline BodyId body(jostle_body id) { return BodyId::from_bits(id); }

[[nodiscard]] inline std::vector<BodyId> bodies(const jostle_body* ids, std::size_t count) {
  const auto given = array("ids", ids, count);
  std::vector<BodyId> result(count);
  std::transform(given.begin(), given.end(), result.begin(), body);
  return result;
}

template <class Kind>
void write_ids(const std::vector<Id<Kind>>& ids, const List<std::uint64_t>& list) {
  write_list(list, ids, [](Id<Kind> id) { return id.bits(); });
}

/// The id of something new, which the caller may not want.
template <class Kind>
void write_new_id(Id<Kind> id, std::uint64_t* out) {
  if (out != nullptr) *out = id.bits();
}

/// The caller's array as one of the C++ type that has the same fields, without a copy.
template <class Twin, class T>
[[nodiscard]] auto array_of(const char* name, T* data, std::size_t count) {
  static_assert(sizeof(Twin) == sizeof(T) && alignof(Twin) == alignof(T) &&
                std::is_trivially_copyable_v<Twin>);
  using Item = std::conditional_t<std::is_const_v<T>, const Twin, Twin>;
  return array(name, reinterpret_cast<Item*>(data), count);
}

template <class Twin, class T>
[[nodiscard]] std::vector<Twin> vector_of(const char* name, const T* data, std::size_t count) {
  const auto items = array_of<Twin>(name, data, count);
  return {items.begin(), items.end()};
}

}  // namespace jostle::c
