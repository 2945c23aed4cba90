#include <jostle/world/world.hpp>

#include "world/placement.hpp"
#include "world/step/phases.hpp"
#include "world/world_checks.hpp"
#include "world/world_state.hpp"

namespace jostle {

using namespace detail;

World::World(const WorldConfig& config) {
  check_config(config);
  state_ = std::make_unique<WorldState>(config);
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

void World::step(double dt) {
  check_range("dt", dt, limits::kMinStep, limits::kMaxStep);
  WorldState& world = *state_;
  world.step.dt = dt;
  unbury(world);
  predict(world);
  sort_bodies(world);
  find_neighbors(world);
  bounce(world);
  prepare_contacts(world);
  solve(world);
  move(world);

  sweep_bullets(world);
  report(world);
  wrap_around(world);
}

std::span<const CollisionEvent> World::events() const { return state_->log.events(); }

std::vector<CollisionEvent> World::events_of(BodyId id) const { return state_->log.of(id, false); }

std::vector<CollisionEvent> World::contacts_of(BodyId id) const { return state_->log.of(id, true); }

std::vector<CollisionEvent> World::events_between(int src_layer, int dst_layer) const {
  check_layer("src_layer", src_layer);
  check_layer("dst_layer", dst_layer);
  return state_->log.between(src_layer, dst_layer);
}

StepStats World::stats() const { return state_->stats; }

const WorldConfig& World::config() const { return state_->config; }

void World::set_gravity(Vec2 gravity) {
  check_vector("gravity", gravity);
  state_->config.gravity = gravity;
}

Rule World::rule(int layer_a, int layer_b) const {
  check_layer("layer_a", layer_a);
  check_layer("layer_b", layer_b);
  return state_->rules.get(layer_a, layer_b);
}

void World::set_rule(int layer_a, int layer_b, Rule rule) {
  if (rule == this->rule(layer_a, layer_b)) return;
  state_->rules.set(layer_a, layer_b, rule);
  state_->terrain.note_change_everywhere();
}

BodyId World::add(const BodyDef& def) {
  check_def(*state_, def);
  check_room(*state_, 1);
  const std::uint32_t handle = state_->bodies.add(def);
  teleport(*state_, handle, def.position);
  return state_->bodies.id(handle);
}

bool World::remove(BodyId id) {
  if (!contains(id)) return false;
  if (id == edges()) reject_id("id", id, "not be the world's edges, which cannot be removed");
  for (const std::uint32_t follower : state_->followers.of(id.index)) release_follower(*state_, follower);
  state_->followers.untie(id.index);
  unplace(*state_, id.index);
  state_->bodies.remove(id.index);
  return true;
}

bool World::contains(BodyId id) const noexcept { return state_->bodies.contains(id); }

std::size_t World::size() const noexcept { return state_->bodies.body_count(); }

std::vector<BodyId> World::bodies() const {
  std::vector<BodyId> ids;
  ids.reserve(size());
  for (std::uint32_t handle = 0; handle < state_->bodies.handle_count(); ++handle) {
    const BodyId id = state_->bodies.id(handle);
    if (contains(id) && !is_terrain(id)) ids.push_back(id);
  }
  return ids;
}

}  // namespace jostle
