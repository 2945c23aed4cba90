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

/// Calls `visit(i, motion)` for each id. The bodies lie in order of place, so each is asked for ahead of
/// time.
template <class Store, class Visit>
void for_each_motion(Store& bodies, std::span<const BodyId> ids, const Visit& visit) {
  constexpr std::size_t kAhead = 24;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (i + kAhead < ids.size()) prefetch(&bodies.motion(ids[i + kAhead].index));
    visit(i, bodies.motion(ids[i].index));
  }
}

}  // namespace

std::vector<BodyId> World::add_many(std::span<const BodyDef> defs) {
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

std::vector<BodyId> World::add_many(std::span<const Vec2> positions, const BodyDef& def) {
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

std::size_t World::remove_many(std::span<const BodyId> ids) {
  if (edges() && std::find(ids.begin(), ids.end(), edges()) != ids.end()) remove(edges());  // Throws.
  return static_cast<std::size_t>(
      std::count_if(ids.begin(), ids.end(), [&](BodyId id) { return remove(id); }));
}

void World::positions(std::span<const BodyId> ids, std::span<Vec2> out) const {
  check_ids(state(), ids, "out", out.size());
  for_each_motion(state().bodies, ids,
                  [&](std::size_t i, const Motion& motion) { out[i] = motion.position; });
}

void World::velocities(std::span<const BodyId> ids, std::span<Vec2> out) const {
  check_ids(state(), ids, "out", out.size());
  for_each_motion(state().bodies, ids,
                  [&](std::size_t i, const Motion& motion) { out[i] = motion.velocity; });
}

void World::tags(std::span<const BodyId> ids, std::span<std::uint64_t> out) const {
  check_same_length("out", out.size(), "ids", ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) static_cast<void>(checked_handle(state(), ids[i], {"ids", i}));
  std::transform(ids.begin(), ids.end(), out.begin(),
                 [&](BodyId id) { return state().bodies.record(id.index).tag; });
}

void World::set_positions(std::span<const BodyId> ids, std::span<const Vec2> positions) {
  check_ids(state(), ids, "positions", positions.size());
  check_vectors("positions", positions);
  for (std::size_t i = 0; i < ids.size(); ++i) set_position(ids[i], positions[i]);
}

void World::set_velocities(std::span<const BodyId> ids, std::span<const Vec2> velocities) {
  check_ids(state(), ids, "velocities", velocities.size());
  check_vectors("velocities", velocities);
  for_each_motion(state().bodies, ids,
                  [&](std::size_t i, Motion& motion) { motion.velocity = velocities[i]; });
}

void World::steer(std::span<const BodyId> ids, std::span<const Vec2> desired, double max_acceleration,
                  double dt) {
  check_ids(state(), ids, "desired", desired.size());
  check_vectors("desired", desired);
  check_size("max_acceleration", max_acceleration);
  check_range("dt", dt, 0, limits::kMaxStep);
  const double most = max_acceleration * dt;
  for_each_motion(state().bodies, ids, [&](std::size_t i, Motion& motion) {
    const Vec2 change = desired[i] - motion.velocity;
    const double size = length(change);
    motion.velocity = size <= most ? desired[i] : motion.velocity + change * (most / size);
  });
}

void World::steer(BodyId id, Vec2 desired, double max_acceleration, double dt) {
  // Checked here too, so that an error names no element.
  static_cast<void>(checked_body(state(), id));
  check_vector("desired", desired);
  steer(std::span(&id, 1), std::span(&desired, 1), max_acceleration, dt);
}

}  // namespace jostle
