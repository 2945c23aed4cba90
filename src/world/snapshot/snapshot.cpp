#include "world/snapshot/snapshot.hpp"

#include "world/bodies/checks.hpp"
#include "world/snapshot/envelope.hpp"
#include "world/snapshot/sections.hpp"

#include <algorithm>
#include <array>

namespace jostle::detail {
namespace {

/// Format 2 is format 1 with extra sections after it. A world that needs none is written in format 1.
constexpr std::uint32_t kPlainVersion = 1;
constexpr std::uint32_t kVersion = 2;

constexpr SnapshotKind kWorldSnapshot{{'J', 'O', 'S', 'T', 'L', 'E', 'W', '\n'}, kVersion, "a world"};

/// On the high side, since outgrowing it copies everything.
std::size_t expected_size(const WorldData& world) {
  std::size_t size = 65536 + 8 * std::size_t{world.bodies.handle_count()} +
                     16 * world.contacts.others.size() + sizeof(CachedWall) * world.contacts.walls.size() +
                     sizeof(CollisionEvent) * world.log.current.events.size();
  for (const BodyArray* array : {&world.bodies.moving, &world.bodies.asleep, &world.bodies.fixed}) {
    for (const BodyTraits& body : array->traits) {
      size += body.details == kNothing ? 72 : 256;
      const TileGrid* grid = body.is(flag::kTerrain) ? world.terrain.tiles(body.handle) : nullptr;
      if (grid != nullptr) size += grid->tiles().size();
    }
  }
  return size;
}

void write_settings(const WorldData& world, ByteWriter& out) {
  const WorldConfig& config = world.config;
  out.put(config.gravity, config.up, static_cast<std::uint8_t>(config.bounds ? 1 : 0),
          config.bounds.value_or(Aabb{}), config.edges_x, config.edges_y);
  for (int layer = 0; layer < kLayerCount; ++layer) {
    out.put(world.rules.solid(layer), world.rules.report(layer), world.rules.stay(layer));
  }
}

void read_rules(ByteReader& in, RuleTable& rules) {
  for (int a = 0; a < kLayerCount; ++a) {
    const auto [solid, report, stay] = in.get<std::array<LayerBits, 3>>();
    for (int b = 0; b <= a; ++b)
      rules.set(a, b, {(solid & bit_of(b)) != 0, (report & bit_of(b)) != 0, (stay & bit_of(b)) != 0});
  }
}

/// Runs `read`, and says of any `Error` that it is about the snapshot.
template <class Read>
void read_checked(const Read& read) {
  try {
    read();
  } catch (const Error& error) {
    throw Error(std::string("the snapshot holds an impossible world: ") + error.what());
  }
}

}  // namespace

void reject_content(std::string_view fault) { throw Error(std::string(fault)); }

std::vector<std::byte> write_snapshot(const WorldData& world) {
  ByteWriter out(expected_size(world));
  out.put(SnapshotHeader{});
  write_settings(world, out);
  write_bodies(world, out);
  write_characters(world, out);
  write_contacts(world, out);
  write_extras(world, out);
  return seal_envelope(out, kWorldSnapshot, has_extras(world) ? kVersion : kPlainVersion);
}

SnapshotReader::SnapshotReader(std::span<const std::byte> snapshot)
    : in_(open_envelope(snapshot, kWorldSnapshot)),
      has_extras_(ByteReader(snapshot).get<SnapshotHeader>().version > kPlainVersion) {}

WorldConfig SnapshotReader::read_config(WorldConfig config) {
  read_checked([&] {
    config.gravity = in_.get<Vec2>();
    config.up = in_.get<Vec2>();
    const bool bounded = in_.get<std::uint8_t>() != 0;
    const auto bounds = in_.get<Aabb>();
    config.bounds = bounded ? std::optional(bounds) : std::nullopt;
    config.edges_x = in_.get<EdgeMode>();
    config.edges_y = in_.get<EdgeMode>();
    config.sleep = false;  // An extra section turns it on.
    check_config(config);
  });
  return config;
}

void SnapshotReader::read_contents(WorldData& world) {
  read_checked([&] {
    read_rules(in_, world.rules);
    read_bodies(in_, world);
    read_characters(in_, world);
    read_contacts(in_, world);
    if (has_extras_) read_extras(in_, world);
  });
  if (has_extras_ && starts_unknown_extra(in_))
    throw Error("the snapshot has a section from a newer Jostle, which this one cannot read");
  read_checked([&] {
    require(has_extras_ == has_extras(world), "its version calls for extra sections, and it has none");
    require(world.config.sleep || world.bodies.asleep.size() == 0, "a body sleeps in a world without sleep");
    require(in_.at_end(), "bytes are left over");
  });
}

}  // namespace jostle::detail
