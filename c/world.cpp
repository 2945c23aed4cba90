// Making, stepping and saving worlds, and their rules.

#include "errors.hpp"
#include "handles.hpp"
#include "values.hpp"

using namespace jostle;
using namespace jostle::c;

namespace {

WorldConfig read_world_config(const jostle_world_config* given) {
  if (given == nullptr) return {};
  const auto config = read_struct("config", given);
  return {.gravity = from_c(config.gravity),
          .up = from_c(config.up),
          .bounds = given_if(config.has_bounds, from_c(config.bounds)),
          .edges_x = choice("edges_x", config.edges_x, EdgeMode::kWrap),
          .edges_y = choice("edges_y", config.edges_y, EdgeMode::kWrap),
          .index = choice("index", config.index, Index::kQuadtree),
          .threads = config.threads,
          .sleep = config.sleep};
}

Rule read_rule(jostle_rule rule) {
  check_choice("rule", static_cast<std::int32_t>(rule), 0, JOSTLE_SOLID | JOSTLE_REPORT | JOSTLE_REPORT_STAY);
  return {.solid = (rule & JOSTLE_SOLID) != 0,
          .report = (rule & JOSTLE_REPORT) != 0,
          .stay = (rule & JOSTLE_REPORT_STAY) != 0};
}

jostle_rule flags_of(Rule rule) {
  jostle_rule flags = 0;
  if (rule.solid) flags |= JOSTLE_SOLID;
  if (rule.report) flags |= JOSTLE_REPORT;
  if (rule.stay) flags |= JOSTLE_REPORT_STAY;
  return flags;
}

}  // namespace

jostle_status jostle_world_config_init(jostle_world_config* config, size_t struct_size) {
  return guarded([&] { write_struct("config", config, struct_size, {.up = to_c(WorldConfig{}.up)}); });
}

jostle_status jostle_world_create(const jostle_world_config* config, jostle_world** out) {
  return guarded([&] { create(out, [&] { return std::make_shared<World>(read_world_config(config)); }); });
}

void jostle_world_destroy(jostle_world* world) { delete world; }

jostle_status jostle_world_step(jostle_world* world, double dt) {
  return guarded([&] { open(world).step(dt); });
}

jostle_status jostle_world_stats(const jostle_world* world, jostle_step_stats* out, size_t out_size) {
  return guarded([&] {
    const StepStats stats = open(world).stats();
    write_struct("out", out, out_size, {stats.candidates, stats.collisions, stats.asleep});
  });
}

jostle_status jostle_world_hash(const jostle_world* world, uint64_t* out) {
  return guarded([&] { required("out", out) = open(world).hash(); });
}

jostle_status jostle_world_gravity(const jostle_world* world, jostle_vec2* out) {
  return guarded([&] { required("out", out) = to_c(open(world).gravity()); });
}

jostle_status jostle_world_set_gravity(jostle_world* world, double x, double y) {
  return guarded([&] { open(world).set_gravity({x, y}); });
}

jostle_status jostle_world_rule(const jostle_world* world, int32_t layer_a, int32_t layer_b,
                                jostle_rule* out) {
  return guarded([&] { required("out", out) = flags_of(open(world).rule(layer_a, layer_b)); });
}

jostle_status jostle_world_set_rule(jostle_world* world, int32_t layer_a, int32_t layer_b, jostle_rule rule) {
  return guarded([&] { open(world).set_rule(layer_a, layer_b, read_rule(rule)); });
}

jostle_status jostle_world_set_rules(jostle_world* world, int32_t layer, jostle_layers others,
                                     jostle_rule rule) {
  return guarded([&] { open(world).set_rules(layer, LayerMask::from_bits(others), read_rule(rule)); });
}

bool jostle_world_contains(const jostle_world* world, jostle_body id) {
  return world != nullptr && world->world->contains(body(id));
}

size_t jostle_world_size(const jostle_world* world) { return world == nullptr ? 0 : world->world->size(); }

jostle_body jostle_world_edges(const jostle_world* world) {
  return world == nullptr ? 0 : world->world->edges().bits();
}

jostle_status jostle_world_bodies(const jostle_world* world, jostle_body* out, size_t capacity,
                                  size_t* count) {
  return guarded([&] { write_ids(open(world).bodies(), {out, capacity, count}); });
}

jostle_status jostle_world_terrain(const jostle_world* world, jostle_body* out, size_t capacity,
                                   size_t* count) {
  return guarded([&] { write_ids(open(world).terrain(), {out, capacity, count}); });
}

jostle_status jostle_world_snapshot(const jostle_world* world, void* out, size_t capacity, size_t* count) {
  return guarded([&] { write_bytes(open(world).snapshot(), out, capacity, count); });
}

jostle_status jostle_world_restore(jostle_world* world, const void* snapshot, size_t size) {
  return guarded([&] { open(world).restore(read_bytes("snapshot", snapshot, size)); });
}

jostle_status jostle_world_save_create(jostle_world* world, jostle_world_save** out) {
  return guarded([&] { create(out, [&] { return open(world).save(); }); });
}

jostle_status jostle_world_rollback(jostle_world* world, const jostle_world_save* save) {
  return guarded([&] { open(world).rollback(required("save", save).save); });
}

void jostle_world_save_destroy(jostle_world_save* save) { delete save; }
