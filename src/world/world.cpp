#include <jostle/world/world.hpp>

#include "world/bodies/checks.hpp"
#include "world/world_editing.hpp"
#include "world/world_owner.hpp"
#include "world/world_state.hpp"

namespace jostle {

using namespace detail;

namespace {

std::vector<BodyId> list_ids(const BodyStore& bodies, bool terrain) {
  std::vector<BodyId> ids;
  if (!terrain) ids.reserve(bodies.body_count());
  for (std::uint32_t handle = 0; handle < bodies.handle_count(); ++handle) {
    const BodyId id = bodies.id(handle);
    if (bodies.contains(id) && bodies.traits(handle).is(flag::kTerrain) == terrain) ids.push_back(id);
  }
  return ids;
}

void wake_everything(WorldState& world) {
  world.islands.mark_all();
  std::ranges::fill(world.islands.rests, Rest{});
}

}  // namespace

void detail::reject_failed_world() {
  throw Error(
      "a step of this world failed halfway, so it cannot be used until it is restored from a snapshot or a "
      "save");
}

void detail::reject_write_from_filter() {
  throw Error("the world cannot be changed from inside a move's filter");
}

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

void World::check_free_to_be(std::string_view deed) const {
  if (owner_ != nullptr)
    throw Error("the world belongs to a scene, so it cannot be " + std::string(deed) + " apart from it");
  if (state_ && state_->running_filters > 0) reject_write_from_filter();
}

void World::step(double dt) {
  check_free_to_be("stepped");
  check_range("dt", dt, limits::kMinStep, limits::kMaxStep);
  step_world(state(), dt);
  state().backlog = {};  // It came with a scene's snapshot, and holds only until the next step.
}

std::span<const CollisionEvent> World::events() const { return state().log.events(); }

std::vector<CollisionEvent> World::events_of(BodyId id) const { return state().log.of(id, false); }

std::vector<CollisionEvent> World::contacts_of(BodyId id) const { return state().log.of(id, true); }

std::vector<CollisionEvent> World::events_between(int src_layer, int dst_layer) const {
  check_layer("src_layer", src_layer);
  check_layer("dst_layer", dst_layer);
  return state().log.between(src_layer, dst_layer);
}

bool World::is_asleep(BodyId id) const {
  const WorldState& world = state();
  const std::uint32_t handle = checked_body(world.bodies, id);
  return world.bodies.traits(handle).is(flag::kAsleep) &&
         !world.islands.by_key.at(world.islands.keys[handle]).is_marked;
}

void World::wake(BodyId id) { stir(state(), checked_body(state().bodies, id)); }

StepStats World::stats() const { return state().stats; }

const WorldConfig& World::config() const { return state().config; }

Vec2 World::gravity() const { return state().config.gravity; }

void World::set_gravity(Vec2 gravity) {
  check_vector("gravity", gravity);
  if (std::exchange(state().config.gravity, gravity) != gravity) wake_everything(state());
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
  wake_everything(state());
}

void World::set_rules(int layer, LayerMask others, Rule rule) {
  static_cast<void>(state());  // It throws if the world cannot be written, even for an empty mask.
  check_layer("layer", layer);
  for (int other = 0; other < kLayerCount; ++other) {
    if (others.contains(other)) set_rule(layer, other, rule);
  }
}

BodyId World::add(const BodyDef& def) {
  check_def(state().bodies, state().torus, def);
  check_room(state().bodies, 1);
  BodyId id;
  add_bodies(state(), [&](std::size_t) -> const BodyDef& { return def; }, {&id, 1});
  return id;
}

bool World::remove(BodyId id) { return remove_many({&id, 1}) == 1; }

bool World::contains(BodyId id) const noexcept { return state_->bodies.contains(id); }

std::size_t World::size() const noexcept { return state_->bodies.body_count(); }

std::vector<BodyId> World::bodies() const { return list_ids(state().bodies, /*terrain=*/false); }

std::vector<BodyId> World::terrain() const { return list_ids(state().bodies, /*terrain=*/true); }

}  // namespace jostle
