// Navigators.

#include "errors.hpp"
#include "handles.hpp"
#include "values.hpp"

#include <array>

using namespace jostle;
using namespace jostle::c;

namespace {

/// The presets live for good, since the caller's struct points to their curves.
const NavigatorConfig& preset_config(jostle_navigator_preset preset) {
  static const std::array presets{NavigatorConfig{}, NavigatorConfig::pedestrians(),
                                  NavigatorConfig::weidmann()};
  check_choice("preset", preset, JOSTLE_GAME_UNITS, JOSTLE_WEIDMANN);
  return presets[static_cast<std::size_t>(preset)];
}

jostle_navigator_config c_navigator_config(const NavigatorConfig& config) {
  return {
      .avoid = config.avoid,
      .has_max_acceleration = config.max_acceleration.has_value(),
      .has_route_interval = config.route_interval.has_value(),
      .crowding_cost = config.crowding_cost,
      .headway = config.headway,
      .max_acceleration = config.max_acceleration.value_or(0),
      .route_interval = config.route_interval.value_or(0),
      .speed_by_density = reinterpret_cast<const jostle_speed_at_density*>(config.speed_by_density.data()),
      .speed_by_density_count = config.speed_by_density.size()};
}

NavigatorConfig read_navigator_config(const jostle_navigator_config* given) {
  if (given == nullptr) return {};
  const auto config = read_struct("config", given);
  return {.avoid = config.avoid,
          .crowding_cost = config.crowding_cost,
          .headway = config.headway,
          .max_acceleration = given_if(config.has_max_acceleration, config.max_acceleration),
          .route_interval = given_if(config.has_route_interval, config.route_interval),
          .speed_by_density = vector_of<SpeedAtDensity>("speed_by_density", config.speed_by_density,
                                                        config.speed_by_density_count)};
}

Goal read_goal(const jostle_goal* given) {
  const auto goal = read_struct("goal", given);
  return {.points = vector_of<Vec2>("points", goal.points, goal.point_count),
          .areas = vector_of<Aabb>("areas", goal.areas, goal.area_count),
          .bodies = bodies(goal.bodies, goal.body_count),
          .within = goal.within,
          .flee_distance = given_if(goal.has_flee_distance, goal.flee_distance)};
}

}  // namespace

jostle_status jostle_navigator_config_init(jostle_navigator_config* config, size_t struct_size,
                                           jostle_navigator_preset preset) {
  return guarded(
      [&] { write_struct("config", config, struct_size, c_navigator_config(preset_config(preset))); });
}

jostle_status jostle_goal_init(jostle_goal* goal, size_t struct_size) {
  return guarded([&] { write_struct("goal", goal, struct_size, {}); });
}

jostle_status jostle_navigator_create(jostle_world* world, const jostle_navigator_config* config,
                                      jostle_navigator** out) {
  return guarded([&] {
    create(out, [&] {
      Navigator navigator(open(world), read_navigator_config(config));
      return jostle_navigator{world->world, std::move(navigator)};
    });
  });
}

void jostle_navigator_destroy(jostle_navigator* navigator) { delete navigator; }

jostle_status jostle_navigator_steer(jostle_navigator* navigator, double dt) {
  return guarded([&] { open(navigator).steer(dt); });
}

jostle_status jostle_navigator_send(jostle_navigator* navigator, const jostle_body* ids, size_t count,
                                    const jostle_goal* goal, double speed) {
  return guarded([&] { open(navigator).send(bodies(ids, count), read_goal(goal), speed); });
}

jostle_status jostle_navigator_send_to(jostle_navigator* navigator, const jostle_body* ids, size_t count,
                                       double x, double y, double speed) {
  return guarded([&] { open(navigator).send(bodies(ids, count), Vec2{x, y}, speed); });
}

jostle_status jostle_navigator_send_each(jostle_navigator* navigator, const jostle_body* ids, size_t count,
                                         const jostle_goal* goal, const double* speeds) {
  return guarded(
      [&] { open(navigator).send(bodies(ids, count), read_goal(goal), array("speeds", speeds, count)); });
}

jostle_status jostle_navigator_walk(jostle_navigator* navigator, const jostle_body* ids, size_t count,
                                    const jostle_vec2* velocities) {
  return guarded(
      [&] { open(navigator).walk(bodies(ids, count), array_of<Vec2>("velocities", velocities, count)); });
}

jostle_status jostle_navigator_stop(jostle_navigator* navigator, const jostle_body* ids, size_t count) {
  return guarded([&] { open(navigator).stop(bodies(ids, count)); });
}

jostle_status jostle_navigator_release(jostle_navigator* navigator, const jostle_body* ids, size_t count) {
  return guarded([&] { open(navigator).release(bodies(ids, count)); });
}

jostle_status jostle_navigator_set_priority(jostle_navigator* navigator, const jostle_body* ids, size_t count,
                                            int32_t priority) {
  return guarded([&] { open(navigator).set_priority(bodies(ids, count), priority); });
}

jostle_status jostle_navigator_set_cost(jostle_navigator* navigator, int32_t layer, double cost) {
  return guarded([&] { open(navigator).set_cost(layer, cost); });
}

jostle_status jostle_navigator_cost(const jostle_navigator* navigator, int32_t layer, double* out) {
  return guarded([&] { required("out", out) = open(navigator).cost(layer); });
}

jostle_status jostle_navigator_statuses(const jostle_navigator* navigator, const jostle_body* ids,
                                        size_t count, jostle_navigation_status* out) {
  return guarded([&] {
    const auto answers = array("out", out, count);
    std::vector<NavigationStatus> statuses(count);
    open(navigator).statuses(bodies(ids, count), statuses);
    for (std::size_t i = 0; i < count; ++i) answers[i] = static_cast<jostle_navigation_status>(statuses[i]);
  });
}

jostle_status jostle_navigator_find_path(jostle_navigator* navigator, double x, double y,
                                         const jostle_goal* goal, double radius, int32_t layer, bool* reaches,
                                         jostle_vec2* out, size_t capacity, size_t* count) {
  return guarded([&] {
    const Path path = open(navigator).find_path({x, y}, read_goal(goal), radius, layer);
    if (reaches != nullptr) *reaches = path.reaches;
    write_list(List{out, capacity, count}, path.points, [](Vec2 point) { return to_c(point); });
  });
}

jostle_status jostle_navigator_snapshot(const jostle_navigator* navigator, void* out, size_t capacity,
                                        size_t* count) {
  return guarded([&] { write_bytes(open(navigator).snapshot(), out, capacity, count); });
}

jostle_status jostle_navigator_restore(jostle_navigator* navigator, const void* snapshot, size_t size) {
  return guarded([&] { open(navigator).restore(read_bytes("snapshot", snapshot, size)); });
}

jostle_status jostle_navigator_save_create(const jostle_navigator* navigator, jostle_navigator_save** out) {
  return guarded([&] { create(out, [&] { return open(navigator).save(); }); });
}

jostle_status jostle_navigator_rollback(jostle_navigator* navigator, const jostle_navigator_save* save) {
  return guarded([&] { open(navigator).rollback(required("save", save).save); });
}

void jostle_navigator_save_destroy(jostle_navigator_save* save) { delete save; }
