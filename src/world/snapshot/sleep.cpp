#include "core/check.hpp"
#include "world/snapshot/sections.hpp"

namespace jostle::detail {
namespace {

void read_island(ByteReader& in, WorldData& world) {
  const BodyStore& bodies = world.bodies;
  Islands& islands = world.islands;
  Island island;
  const bool is_marked = in.get<std::uint8_t>() != 0;
  in.get_list(island.members);
  in.get_list(island.contacts);
  check_rigid_contacts(island.contacts, bodies);
  require(!island.members.empty() && !islands.by_key.contains(island.members[0]),
          "an island has no bodies of its own");
  const std::uint32_t key = island.members[0];
  for (const std::uint32_t handle : island.members) {
    require(handle < islands.keys.size() && islands.keys[handle] == kNothing, "a body is in two islands");
    require(is_marked || (names_something(bodies, handle) && bodies.traits(handle).is(flag::kAsleep)),
            "an island has a body that is awake");
    islands.keys[handle] = key;
  }
  islands.by_key[key] = std::move(island);
  if (is_marked) islands.mark(key);
}

}  // namespace

void write_sleep(const WorldData& world, ByteWriter& out) {
  const Islands& islands = world.islands;
  out.put(Extra::kSleep, std::uint64_t{world.stats.asleep});
  out.put_list<Rest>(islands.rests);
  out.put_list<Aabb>({islands.disturbances.data(), islands.disturbance_count});
  out.put(static_cast<std::uint32_t>(islands.by_key.size()));
  for (const auto& [key, island] : islands.by_key) {
    out.put(static_cast<std::uint8_t>(island.is_marked ? 1 : 0));
    out.put_list<std::uint32_t>(island.members);
    out.put_list<CachedRigidContact>(island.contacts);
  }
}

void read_sleep(ByteReader& in, WorldData& world) {
  constexpr std::size_t kLeastIslandSize = 13;
  Islands& islands = world.islands;
  world.config.sleep = true;
  world.stats.asleep = static_cast<std::size_t>(in.get<std::uint64_t>());
  in.get_list(islands.rests);
  const auto is_sound = [](const Rest& rest) {
    return std::isfinite(rest.position.x + rest.position.y + rest.angle + rest.time) && rest.time >= 0;
  };
  require(islands.rests.size() <= world.bodies.handle_count() && std::ranges::all_of(islands.rests, is_sound),
          "a body's rest is out of range");
  islands.keys.assign(islands.rests.size(), kNothing);
  std::vector<Aabb> disturbances;
  in.get_list(disturbances);
  for (std::uint32_t left = in.get_count(kLeastIslandSize); left > 0; --left) read_island(in, world);
  for (const Aabb& box : disturbances) {
    require(box.min.x <= box.max.x && box.min.y <= box.max.y, "a disturbance has no place");
    islands.disturb(box);
  }
  for (const BodyTraits& body : world.bodies.asleep.traits)
    require(body.handle < islands.keys.size() && islands.keys[body.handle] != kNothing,
            "a sleeper is in no island");
}

}  // namespace jostle::detail
