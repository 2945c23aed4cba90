#include <jostle/world/world.hpp>

#include "world/placement.hpp"
#include "world/step/carry_characters.hpp"
#include "world/step/phases.hpp"
#include "world/world_checks.hpp"
#include "world/world_state.hpp"

namespace jostle {

using namespace detail;

World::World(const WorldConfig& config) {
  check_config(config);
  state_ =
      std::make_unique<WorldState>(config, config.executor ? config.executor : make_executor(config.threads));
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

WorldState& World::state() {
  if (state_->running_filters > 0) throw Error("the world cannot be changed from inside a move's filter");
  return *state_;
}

void World::step(double dt) {
  check_range("dt", dt, limits::kMinStep, limits::kMaxStep);
  WorldState& world = state();
  world.step.dt = dt;
  const Riders riders(world);
  unbury(world);
  predict(world);
  sort_bodies(world);
  find_neighbors(world);
  bounce(world);
  prepare_contacts(world);
  solve(world);
  move(world);
  carry_characters(world, riders);
  sweep_bullets(world);
  report(world);
  wrap_around(world);
}

std::span<const CollisionEvent> World::events() const { return state().log.events(); }

std::vector<CollisionEvent> World::events_of(BodyId id) const { return state().log.of(id, false); }

std::vector<CollisionEvent> World::contacts_of(BodyId id) const { return state().log.of(id, true); }

std::vector<CollisionEvent> World::events_between(int src_layer, int dst_layer) const {
  check_layer("src_layer", src_layer);
  check_layer("dst_layer", dst_layer);
  return state().log.between(src_layer, dst_layer);
}

StepStats World::stats() const { return state().stats; }

const WorldConfig& World::config() const { return state().config; }

void World::set_gravity(Vec2 gravity) {
  check_vector("gravity", gravity);
  state().config.gravity = gravity;
}

Rule World::rule(int layer_a, int layer_b) const {
  check_layer("layer_a", layer_a);
  check_layer("layer_b", layer_b);
  return state().rules.get(layer_a, layer_b);
}

void World::set_rule(int layer_a, int layer_b, Rule rule) {
  if (rule == this->rule(layer_a, layer_b)) return;
  state().rules.set(layer_a, layer_b, rule);
  state().terrain.note_change_everywhere();
}

BodyId World::add(const BodyDef& def) {
  check_def(state(), def);
  check_room(state(), 1);
  const std::uint32_t handle = state().bodies.add(def);
  teleport(state(), handle, def.position);
  return state().bodies.id(handle);
}

bool World::remove(BodyId id) {
  if (!contains(id)) return false;
  if (id == edges()) reject_id("id", id, "not be the world's edges, which cannot be removed");
  for (const std::uint32_t follower : state().followers.of(id.index)) release_follower(state(), follower);
  state().followers.untie(id.index);
  state().characters.erase(id.index);
  unplace(state(), id.index);
  state().bodies.remove(id.index);
  return true;
}

bool World::contains(BodyId id) const noexcept { return state().bodies.contains(id); }

std::size_t World::size() const noexcept { return state().bodies.body_count(); }

std::vector<BodyId> World::bodies() const {
  std::vector<BodyId> ids;
  ids.reserve(size());
  for (std::uint32_t handle = 0; handle < state().bodies.handle_count(); ++handle) {
    const BodyId id = state().bodies.id(handle);
    if (contains(id) && !is_terrain(id)) ids.push_back(id);
  }
  return ids;
}

}  // namespace jostle
