#include "fuzz/targets/world.hpp"

#include "fuzz/targets/caller.hpp"

#include <jostle/core/random.hpp>

#include <cstring>

namespace jostle::fuzz {
namespace {

// Where a snapshot's header has its fields.
constexpr std::size_t kReservedAt = 12;
constexpr std::size_t kSizeAt = 16;
constexpr std::size_t kHeaderSize = 32;

/// As docs/snapshots.md describes it.
std::uint64_t checksum_of(Bytes content) {
  std::vector<std::uint64_t> words((content.size() + 31) / 32 * 4);
  if (!content.empty()) std::memcpy(words.data(), content.data(), content.size());
  std::array<std::uint64_t, 4> digests{1, 2, 3, 4};
  for (std::size_t i = 0; i < words.size(); ++i) digests[i % 4] = detail::mix_bits(digests[i % 4] ^ words[i]);
  std::uint64_t all = content.size();
  for (const std::uint64_t digest : digests) all = detail::mix_bits(all ^ digest);
  return all;
}

World world_of(Choices& choices, Calls calls) {
  WorldConfig config = choices.config();
  config.sleep = calls == Calls::kRigidToo && choices.flag();
  if (!accepts([&] { World{config}; })) config = {.threads = 1};
  if (is_tracing()) trace("World world(" + spelled(config) + ");");
  return World(config);
}

void move_characters(Twins& twins) {
  for (const BodyId id : twins.world().bodies()) {
    if (twins.world().type(id) != PhysicsType::kKinematic) continue;
    if (is_tracing()) trace("world.move_and_slide(" + spelled(id) + ", {0.5, 0.25});");
    twins.write([&](World& world, Answers& answers) { answers.add(world.move_and_slide(id, {0.5, 0.25})); });
    return;
  }
}

void try_calls(Bytes input, Calls calls) {
  Choices choices(input);
  Twins twins(world_of(choices, calls));
  Caller(twins, choices, calls).run();
  twins.step(kDt);
  twins.remake_twin();
  twins.step(kDt);
}

}  // namespace

void repair_snapshot(std::span<std::byte> snapshot) {
  if (snapshot.size() < kHeaderSize || snapshot[kReservedAt] != std::byte{0}) return;
  const Bytes content = snapshot.subspan(kHeaderSize);
  const std::array<std::uint64_t, 2> fields{content.size(), checksum_of(content)};
  std::memcpy(&snapshot[kSizeAt], fields.data(), sizeof(fields));
}

void exercise(World world, Vec2 near, Bytes calls) {
  Twins twins(std::move(world));
  twins.remake_twin();
  const auto look_around = [&](const World& any, Answers& answers) {
    answers.add(any.query_box(expanded({near, near}, 2)));
    answers.add(any.raycast_all(near - Vec2{3, 4}, near + Vec2{3, 4}));
    answers.add(any.nearest(near, {.count = 2}));
  };
  trace("// Queries.");
  twins.read(look_around);
  twins.step(kDt);
  move_characters(twins);
  Choices choices(calls);
  Caller(twins, choices).run();
  twins.step(kDt);
  twins.remake_twin();
}

std::vector<std::byte> snapshot_after(Bytes calls, bool rigid_too) {
  const Calls kinds = rigid_too ? Calls::kRigidToo : Calls::kOfTheCrowd;
  Choices choices(calls);
  Twins twins(world_of(choices, kinds));
  Caller(twins, choices, kinds).run();
  return twins.world().snapshot();
}

void try_world(Bytes input) { try_calls(input, Calls::kOfTheCrowd); }

void try_rigid(Bytes input) { try_calls(input, Calls::kRigidToo); }

void try_snapshot(Bytes input) {
  std::vector<std::byte> snapshot(input.begin(), input.end());
  repair_snapshot(snapshot);
  World world({.threads = 1});
  world.set_gravity({1, 2});
  const std::uint64_t before = world.hash();
  if (!accepts([&] { world.restore(snapshot); })) {
    expect(world.hash() == before, "a refused snapshot changes nothing");
    return;
  }
  const Vec2 near = world.size() > 0 ? world.position(world.bodies().front()) : Vec2{};
  // The repair has made the input's size and checksum spare, so they choose a few more calls.
  exercise(std::move(world), near, input.subspan(kSizeAt, kHeaderSize - kSizeAt));
}

}  // namespace jostle::fuzz
