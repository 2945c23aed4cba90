#include <jostle/world/world.hpp>

#include "world/world_checks.hpp"
#include "world/world_state.hpp"

#include <algorithm>

namespace jostle {

using namespace detail;

namespace {

void check_ids(const WorldState& world, std::span<const BodyId> ids, Name other, std::size_t other_length) {
  check_same_length(other, other_length, "ids", ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) static_cast<void>(checked_body(world, ids[i], {"ids", i}));
}

void check_vectors(const char* name, std::span<const Vec2> vectors) {
  for (std::size_t i = 0; i < vectors.size(); ++i) check_vector({name, i}, vectors[i]);
}

}  // namespace

std::vector<BodyId> World::add_all(std::span<const BodyDef> defs) {
  check_room(state(), defs.size());
  for (std::size_t i = 0; i < defs.size(); ++i) {
    try {
      check_def(state(), defs[i]);
    } catch (const Error& error) {
      throw Error("defs[" + std::to_string(i) + "]: " + error.what());
    }
  }
  std::vector<BodyId> ids(defs.size());
  std::transform(defs.begin(), defs.end(), ids.begin(), [&](const BodyDef& def) { return add(def); });
  return ids;
}

std::vector<BodyId> World::add_all(const BodyDef& def, std::span<const Vec2> positions) {
  check_room(state(), positions.size());
  check_vectors("positions", positions);
  BodyDef copy = def;
  copy.position = {};
  check_def(state(), copy);
  std::vector<BodyId> ids(positions.size());
  for (std::size_t i = 0; i < positions.size(); ++i) {
    copy.position = positions[i];
    ids[i] = add(copy);
  }
  return ids;
}

std::size_t World::remove_all(std::span<const BodyId> ids) {
  if (edges() && std::find(ids.begin(), ids.end(), edges()) != ids.end()) remove(edges());  // Throws.
  return static_cast<std::size_t>(
      std::count_if(ids.begin(), ids.end(), [&](BodyId id) { return remove(id); }));
}

void World::positions(std::span<const BodyId> ids, std::span<Vec2> out) const {
  check_ids(state(), ids, "out", out.size());
  for (std::size_t i = 0; i < ids.size(); ++i) out[i] = state().bodies.motion(ids[i].index).position;
}

void World::velocities(std::span<const BodyId> ids, std::span<Vec2> out) const {
  check_ids(state(), ids, "out", out.size());
  for (std::size_t i = 0; i < ids.size(); ++i) out[i] = state().bodies.motion(ids[i].index).velocity;
}

void World::set_velocities(std::span<const BodyId> ids, std::span<const Vec2> velocities) {
  check_ids(state(), ids, "velocities", velocities.size());
  check_vectors("velocities", velocities);
  BodyStore& bodies = state().bodies;
  for (std::size_t i = 0; i < ids.size(); ++i) bodies.motion(ids[i].index).velocity = velocities[i];
}

void World::steer(std::span<const BodyId> ids, std::span<const Vec2> desired, double max_acceleration,
                  double dt) {
  check_ids(state(), ids, "desired", desired.size());
  check_vectors("desired", desired);
  check_size("max_acceleration", max_acceleration);
  check_range("dt", dt, 0, limits::kMaxStep);
  const double most = max_acceleration * dt;
  BodyStore& bodies = state().bodies;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    Vec2& velocity = bodies.motion(ids[i].index).velocity;
    const Vec2 change = desired[i] - velocity;
    const double size = length(change);
    velocity = size <= most ? desired[i] : velocity + change * (most / size);
  }
}

}  // namespace jostle
