#include "world/bodies/checks.hpp"
#include "world/snapshot/sections.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

constexpr std::size_t kVectorEntrySize = 20;
constexpr std::size_t kWeightEntrySize = 13;

std::uint32_t count_bearers(const Characters& characters) {
  return static_cast<std::uint32_t>(
      std::ranges::count_if(characters, [](const auto& entry) { return entry.second.bears_weight; }));
}

void write_vectors(Extra tag, const VectorsByHandle& vectors, ByteWriter& out) {
  if (vectors.empty()) return;
  out.put(tag, static_cast<std::uint32_t>(vectors.size()));
  for (const auto& [handle, vector] : vectors) out.put(handle, vector);
}

void read_vectors(ByteReader& in, const BodyStore& bodies, VectorsByHandle& vectors) {
  for (std::uint32_t left = in.get_count(kVectorEntrySize); left > 0; --left) {
    const auto handle = in.get<std::uint32_t>();
    require(handle < bodies.handle_count() && !bodies.is_vacant(handle) && bodies.is_moving(handle),
            "a pushed body is not a moving body");
    check_vector("a push", vectors[handle] = in.get<Vec2>());
  }
}

void write_weights(const Characters& characters, ByteWriter& out) {
  const std::uint32_t count = count_bearers(characters);
  if (count == 0) return;
  out.put(Extra::kWeights, count);
  for (const auto& [handle, character] : characters) {
    if (character.bears_weight)
      out.put(handle, static_cast<std::uint8_t>(character.sink_speed ? 1 : 0),
              character.sink_speed.value_or(0));
  }
}

void read_weights(ByteReader& in, Characters& characters) {
  for (std::uint32_t left = in.get_count(kWeightEntrySize); left > 0; --left) {
    const auto found = characters.find(in.get<std::uint32_t>());
    require(found != characters.end(), "a body that bears down is not a character");
    const bool is_sinking = in.get<std::uint8_t>() != 0;
    const auto speed = in.get<double>();
    require(is_coordinate(speed / 2), "a character's speed is out of range");
    found->second.bears_weight = true;
    if (is_sinking) found->second.sink_speed = speed;
  }
}

void write_backlog(const SceneBacklog& backlog, ByteWriter& out) {
  if (backlog.empty()) return;
  out.put(Extra::kBacklog);
  out.put_list<BodyId>(backlog.removed);
  out.put_list<BodyId>(backlog.departing);
  out.put(static_cast<std::uint32_t>(backlog.withheld.size()));
  for (const auto& [first, second] : backlog.withheld) out.put(first, second);
}

/// The scene that takes it over checks each id.
void read_backlog(ByteReader& in, SceneBacklog& backlog) {
  in.get_list(backlog.removed);
  in.get_list(backlog.departing);
  for (std::uint32_t left = in.get_count(2 * sizeof(BodyId)); left > 0; --left) {
    const auto [first, second] = in.get<std::array<BodyId, 2>>();
    backlog.withheld.emplace(first, second);
  }
}

void read_piles(ByteReader& in, PileWatch& piles) {
  piles.deep_steps = in.get<std::uint8_t>();
  piles.fine_steps_left = in.get<std::uint8_t>();
  require(piles.deep_steps <= PileWatch::kStepsToNotice && piles.fine_steps_left <= PileWatch::kStepsToForget,
          "a count of the steps of a deep pile is out of range");
}

}  // namespace

bool has_extras(const WorldData& world) {
  return !world.pushes.shifts.empty() || !world.pushes.slides.empty() ||
         count_bearers(world.characters) > 0 || !world.backlog.empty() || world.config.sleep ||
         !world.contacts.piles.is_idle() || has_rigid_extras(world);
}

void write_extras(const WorldData& world, ByteWriter& out) {
  write_vectors(Extra::kShifts, world.pushes.shifts, out);
  write_vectors(Extra::kSlides, world.pushes.slides, out);
  write_weights(world.characters, out);
  write_backlog(world.backlog, out);
  write_rigid_extras(world, out);
  if (world.config.sleep) write_sleep(world, out);
  const PileWatch& piles = world.contacts.piles;
  if (!piles.is_idle()) out.put(Extra::kPiles, piles.deep_steps, piles.fine_steps_left);
}

void read_extras(ByteReader& in, WorldData& world) {
  if (starts(in, Extra::kShifts)) read_vectors(in, world.bodies, world.pushes.shifts);
  if (starts(in, Extra::kSlides)) read_vectors(in, world.bodies, world.pushes.slides);
  if (starts(in, Extra::kWeights)) read_weights(in, world.characters);
  if (starts(in, Extra::kBacklog)) read_backlog(in, world.backlog);
  read_rigid_extras(in, world);
  if (starts(in, Extra::kSleep)) read_sleep(in, world);
  if (starts(in, Extra::kPiles)) read_piles(in, world.contacts.piles);
}

bool starts_unknown_extra(const ByteReader& in) { return in.peek<Extra>(0) > kLastExtra; }

}  // namespace jostle::detail
