#include <jostle/core/random.hpp>
#include <jostle/world/world.hpp>

#include "world/snapshot/sections.hpp"
#include "world/world_checks.hpp"

#include <algorithm>
#include <array>

namespace jostle {
namespace detail {
namespace {

constexpr std::array<char, 8> kMagic{'J', 'O', 'S', 'T', 'L', 'E', 'W', '\n'};
constexpr std::uint32_t kVersion = 1;

struct Header {
  std::array<char, 8> magic = kMagic;
  std::uint32_t version = kVersion;
  std::uint32_t reserved = 0;
  std::uint64_t content_size = 0;
  std::uint64_t checksum = 0;
};

/// Four running digests take the words in turn, so that their multiplications overlap.
std::uint64_t checksum_of(std::span<const std::byte> content) {
  using Block = std::array<std::uint64_t, 4>;
  Block digests{1, 2, 3, 4};
  for (std::size_t at = 0; at < content.size(); at += sizeof(Block)) {
    Block words{};
    if (content.size() - at >= sizeof(Block)) {
      std::memcpy(words.data(), &content[at], sizeof(Block));
    } else {
      std::memcpy(words.data(), &content[at], content.size() - at);
    }
    for (std::size_t i = 0; i < words.size(); ++i) digests[i] = mix_bits(digests[i] ^ words[i]);
  }
  std::uint64_t all = content.size();
  for (const std::uint64_t digest : digests) all = mix_bits(all ^ digest);
  return all;
}

std::span<const std::byte> checked_content(std::span<const std::byte> bytes) {
  const std::span start = bytes.first(std::min(bytes.size(), kMagic.size()));
  if (!std::equal(start.begin(), start.end(), std::as_bytes(std::span(kMagic)).begin())) {
    throw Error("the bytes are not a snapshot of a world");
  }
  if (bytes.size() < sizeof(Header))
    throw Error("the snapshot is cut off: it has only " + std::to_string(bytes.size()) + " bytes");
  const auto header = ByteReader(bytes).get<Header>();
  if (header.version > kVersion) {
    throw Error("the snapshot has format version " + std::to_string(header.version) +
                ", from a newer Jostle; this one reads up to " + std::to_string(kVersion));
  }
  const std::span content = bytes.subspan(sizeof(Header));
  if (content.size() != header.content_size) {
    throw Error(std::string("the snapshot is ") +
                (content.size() < header.content_size ? "cut off" : "too long") + ": it has " +
                std::to_string(content.size()) + " bytes of content, and should have " +
                std::to_string(header.content_size));
  }
  if (header.version == 0 || header.reserved != 0 || checksum_of(content) != header.checksum) {
    throw Error("the snapshot has been altered: it fails its checksum");
  }
  return content;
}

/// On the high side, since outgrowing it copies everything.
std::size_t expected_size(const WorldState& world) {
  std::size_t size = 65536 + 8 * std::size_t{world.bodies.handle_count()} + 16 * world.history.others.size() +
                     sizeof(WallPush) * world.history.walls.size() +
                     sizeof(CollisionEvent) * world.log.current.events.size();
  for (const BodyArray* array : {&world.bodies.moving, &world.bodies.fixed}) {
    for (const Traits& body : array->traits) {
      size += body.details == kNothing ? 72 : 256;
      const TileGrid* grid = body.is(flag::kTerrain) ? world.terrain.tiles(body.handle) : nullptr;
      if (grid != nullptr) size += grid->tiles().size();
    }
  }
  return size;
}

void write_settings(const WorldState& world, ByteWriter& out) {
  const WorldConfig& config = world.config;
  out.put(config.gravity, config.up, static_cast<std::uint8_t>(config.bounds ? 1 : 0),
          config.bounds.value_or(Aabb{}), config.edges_x, config.edges_y);
  for (int layer = 0; layer < kLayerCount; ++layer) {
    out.put(world.rules.solid(layer), world.rules.report(layer), world.rules.stay(layer));
  }
}

/// The index and the threads are the machine's business, and stay those of `config`.
std::unique_ptr<WorldState> read_settings(ByteReader& in, WorldConfig config,
                                          const std::shared_ptr<Executor>& executor) {
  config.gravity = in.get<Vec2>();
  config.up = in.get<Vec2>();
  const bool bounded = in.get<std::uint8_t>() != 0;
  const auto bounds = in.get<Aabb>();
  config.bounds = bounded ? std::optional(bounds) : std::nullopt;
  config.edges_x = in.get<EdgeMode>();
  config.edges_y = in.get<EdgeMode>();
  check_config(config);
  auto world = std::make_unique<WorldState>(config, executor);
  for (int a = 0; a < kLayerCount; ++a) {
    const auto [solid, report, stay] = in.get<std::array<LayerBits, 3>>();
    for (int b = 0; b <= a; ++b)
      world->rules.set(a, b, {(solid & bit_of(b)) != 0, (report & bit_of(b)) != 0, (stay & bit_of(b)) != 0});
  }
  return world;
}

std::unique_ptr<WorldState> read_world(std::span<const std::byte> content, const WorldState& old) {
  try {
    ByteReader in(content);
    std::unique_ptr<WorldState> world = read_settings(in, old.config, old.executor);
    read_bodies(in, *world);
    read_characters(in, *world);
    read_contacts(in, *world);
    require(in.at_end(), "bytes are left over");
    return world;
  } catch (const Error& error) {
    throw Error(std::string("the snapshot holds an impossible world: ") + error.what());
  }
}

}  // namespace

void reject_content(std::string_view fault) { throw Error(std::string(fault)); }

}  // namespace detail

std::vector<std::byte> World::snapshot() const {
  using namespace detail;
  const WorldState& world = *state_;
  ByteWriter out(expected_size(world));
  out.put(Header{});
  write_settings(world, out);
  write_bodies(world, out);
  write_characters(world, out);
  write_contacts(world, out);
  const std::span content = out.written().subspan(sizeof(Header));
  const Header header{.content_size = content.size(), .checksum = checksum_of(content)};
  std::memcpy(out.written().data(), &header, sizeof(Header));
  return out.take();
}

void World::restore(std::span<const std::byte> snapshot) {
  using namespace detail;
  check_free_to_be("restored");
  std::unique_ptr<WorldState> world = read_world(checked_content(snapshot), state());
  // A game that rolls back does so often, so the step's memory is kept. Only the workers refer to the old
  // world.
  world->step = std::move(state_->step);
  world->step.workers.clear();
  world->step.identities.clear();
  world->index.take_memory_of(state_->index);
  {
    const Recycling recycling;
    state_ = std::move(world);
  }
  state_->index.index_in_place(*state_->executor);
}

}  // namespace jostle
