#include <jostle/world/world.hpp>

#include "world/placement.hpp"
#include "world/step/carry_characters.hpp"
#include "world/step/phases.hpp"
#include "world/world_checks.hpp"
#include "world/world_owner.hpp"
#include "world/world_state.hpp"

namespace jostle {

using namespace detail;

namespace {

void check_no_filter_runs(const WorldState& world) {
  if (world.running_filters > 0) throw Error("the world cannot be changed from inside a move's filter");
}

std::vector<BodyId> list_ids(const BodyStore& bodies, bool terrain) {
  std::vector<BodyId> ids;
  if (!terrain) ids.reserve(bodies.body_count());
  for (std::uint32_t handle = 0; handle < bodies.handle_count(); ++handle) {
    const BodyId id = bodies.id(handle);
    if (bodies.contains(id) && bodies.traits(handle).is(flag::kTerrain) == terrain) ids.push_back(id);
  }
  return ids;
}

}  // namespace

World::World(const WorldConfig& config) {
  check_config(config);
  state_ =
      std::make_unique<WorldState>(config, config.executor ? config.executor : make_executor(config.threads));
}

World::World(World&& other) noexcept(false) { *this = std::move(other); }

World& World::operator=(World&& other) noexcept(false) {
  check_free_to_be("assigned to");
  other.check_free_to_be("moved");
  state_ = std::move(other.state_);
  return *this;
}

World::~World() = default;

WorldState& World::state() {
  check_no_filter_runs(*state_);
  return *state_;
}

void World::check_free_to_be(std::string_view deed) const {
  if (owner_ != nullptr)
    throw Error("the world belongs to a scene, so it cannot be " + std::string(deed) + " apart from it");
  if (state_) check_no_filter_runs(*state_);
}

void World::step(double dt) {
  check_free_to_be("stepped");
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

Vec2 World::gravity() const { return state().config.gravity; }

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

void World::set_rules(int layer, LayerMask others, Rule rule) {
  check_layer("layer", layer);
  for (int other = 0; other < kLayerCount; ++other) {
    if (others.contains(other)) set_rule(layer, other, rule);
  }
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
  if (const std::optional<bool> removed = owner_ != nullptr ? owner_->take_over_removal(id) : std::nullopt)
    return *removed;
  for (const std::uint32_t follower : state().followers.of(id.index)) release_follower(state(), follower);
  state().followers.untie(id.index);
  state().characters.erase(id.index);
  unplace(state(), id.index);
  state().bodies.remove(id.index);
  return true;
}

bool World::contains(BodyId id) const noexcept { return state().bodies.contains(id); }

std::size_t World::size() const noexcept { return state().bodies.body_count(); }

std::vector<BodyId> World::bodies() const { return list_ids(state().bodies, /*terrain=*/false); }

std::vector<BodyId> World::terrain() const { return list_ids(state().bodies, /*terrain=*/true); }

}  // namespace jostle
