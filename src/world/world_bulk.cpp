#include <jostle/world/world.hpp>

#include "core/division.hpp"
#include "world/bodies/checks.hpp"
#include "world/world_editing.hpp"
#include "world/world_owner.hpp"

#include <algorithm>
#include <array>

namespace jostle {

using namespace detail;

namespace {

/// Calls `visit(i, motion)` for each id. The bodies are sorted by cell and not by id, so each is loaded ahead
/// of time.
template <class Store, class Visit>
void for_each_motion(Store& bodies, std::span<const BodyId> ids, const Visit& visit) {
  constexpr std::size_t kPrefetchAhead = 24;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (i + kPrefetchAhead < ids.size()) prefetch(&bodies.motion(ids[i + kPrefetchAhead].index));
    visit(i, bodies.motion(ids[i].index));
  }
}

/// A crowd that is told each frame to stand still may sleep.
void stir_those_that_move(WorldState& world, std::span<const BodyId> ids) {
  if (!world.config.sleep) return;
  for (const BodyId id : ids) {
    if (world.bodies.motion(id.index).velocity != Vec2{}) stir(world, id.index);
  }
}

}  // namespace

std::vector<BodyId> World::add_many(std::span<const BodyDef> defs) {
  check_room(state().bodies, defs.size());
  for (std::size_t i = 0; i < defs.size(); ++i) {
    try {
      check_def(state().bodies, state().torus, defs[i]);
    } catch (const Error& error) {
      throw Error("defs[" + std::to_string(i) + "]: " + error.what());
    }
  }
  std::vector<BodyId> ids(defs.size());
  add_bodies(
      state(), [&](std::size_t i) -> const BodyDef& { return defs[i]; }, ids);
  return ids;
}

std::vector<BodyId> World::add_many(std::span<const Vec2> positions, const BodyDef& def) {
  check_room(state().bodies, positions.size());
  check_vectors("positions", positions);
  BodyDef copy = def;
  copy.position = {};
  check_def(state().bodies, state().torus, copy);
  std::vector<BodyId> ids(positions.size());
  const auto def_at = [&](std::size_t i) -> const BodyDef& {
    copy.position = positions[i];
    return copy;
  };
  add_bodies(state(), def_at, ids);
  return ids;
}

std::size_t World::remove_many(std::span<const BodyId> ids) {
  // A filter may ask to remove what is not there, so this does not count as a write yet.
  const BodyStore& bodies = std::as_const(*this).state().bodies;
  if (std::ranges::none_of(ids, [&](BodyId id) { return bodies.contains(id); })) return 0;
  if (edges() && std::ranges::find(ids, edges()) != ids.end())
    reject_id("id", edges(), "not be the world's edges, which cannot be removed");
  reserve_removals(state(), ids.size());
  if (owner_ != nullptr) owner_->reserve_removals(ids.size());
  return static_cast<std::size_t>(std::ranges::count_if(ids, [&](BodyId id) {
    if (!contains(id)) return false;
    if (const std::optional<bool> removed = owner_ != nullptr ? owner_->take_over_removal(id) : std::nullopt)
      return *removed;
    remove_body(state(), id.index);
    return true;
  }));
}

void World::positions(std::span<const BodyId> ids, std::span<Vec2> out) const {
  check_ids(state().bodies, ids, "out", out.size());
  for_each_motion(state().bodies, ids,
                  [&](std::size_t i, const Motion& motion) { out[i] = motion.position; });
}

void World::moving_poses(std::vector<BodyPose>& out, LayerMask layers) const {
  const BodyStore& bodies = state().bodies;
  out.reserve(std::size_t{bodies.moving.size()} + bodies.asleep.size());
  out.clear();
  for (const BodyArray* array : {&bodies.moving, &bodies.asleep}) {
    for (std::uint32_t slot = 0; slot < array->size(); ++slot) {
      const BodyTraits& body = array->traits[slot];
      if (body.is(flag::kRemoved) || (bit_of(body.layer) & layers.bits()) == 0) continue;
      out.push_back({bodies.id(body.handle), array->motions[slot].position,
                     bodies.details(body).geometry.angle, body.radius, static_cast<int>(body.layer)});
    }
  }
}

void World::velocities(std::span<const BodyId> ids, std::span<Vec2> out) const {
  check_ids(state().bodies, ids, "out", out.size());
  for_each_motion(state().bodies, ids,
                  [&](std::size_t i, const Motion& motion) { out[i] = motion.velocity; });
}

void World::tags(std::span<const BodyId> ids, std::span<std::uint64_t> out) const {
  const BodyStore& bodies = state().bodies;
  check_same_length("out", out.size(), "ids", ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) static_cast<void>(checked_handle(bodies, ids[i], {"ids", i}));
  std::transform(ids.begin(), ids.end(), out.begin(), [&](BodyId id) { return bodies.record(id.index).tag; });
}

void World::set_positions(std::span<const BodyId> ids, std::span<const Vec2> positions) {
  check_ids(state().bodies, ids, "positions", positions.size());
  check_vectors("positions", positions);
  WorldState& world = state();
  const auto is_fixed = [&](BodyId id) { return !world.bodies.is_moving(id.index); };
  world.placement().reserve(ids.size(), std::ranges::any_of(ids, is_fixed));
  for (std::size_t i = 0; i < ids.size(); ++i) move_body(world, ids[i].index, positions[i]);
}

void World::set_velocities(std::span<const BodyId> ids, std::span<const Vec2> velocities) {
  check_ids(state().bodies, ids, "velocities", velocities.size());
  check_vectors("velocities", velocities);
  for_each_motion(state().bodies, ids,
                  [&](std::size_t i, Motion& motion) { motion.velocity = velocities[i]; });
  stir_those_that_move(state(), ids);
  if (VectorsByHandle& slides = state().pushes.slides; !slides.empty()) {
    for (const BodyId id : ids) slides.erase(id.index);
  }
}

void World::steer(std::span<const BodyId> ids, std::span<const Vec2> desired, double max_acceleration,
                  double dt) {
  check_ids(state().bodies, ids, "desired", desired.size());
  check_vectors("desired", desired);
  check_size("max_acceleration", max_acceleration);
  check_range("dt", dt, 0, limits::kMaxStep);
  const double most = max_acceleration * dt;
  for_each_motion(state().bodies, ids, [&](std::size_t i, Motion& motion) {
    const Vec2 change = desired[i] - motion.velocity;
    const double size = length(change);
    // In a crowd, a branch on whether the change is limited could not be predicted.
    const std::array choices{motion.velocity + change * (most / (size + kTinyDivisor)), desired[i]};
    motion.velocity = choices[std::size_t{size <= most}];
  });
  stir_those_that_move(state(), ids);
}

void World::steer(BodyId id, Vec2 desired, double max_acceleration, double dt) {
  // Checked here too, so that an error names no element.
  static_cast<void>(checked_body(state().bodies, id));
  check_vector("desired", desired);
  steer(std::span(&id, 1), std::span(&desired, 1), max_acceleration, dt);
}

}  // namespace jostle
