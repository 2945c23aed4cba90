#include <jostle/core/random.hpp>
#include <jostle/outbreak/checkpoint.hpp>

#include "outbreak/fixtures.hpp"

#include <cstring>

namespace jostle::outbreak {
namespace {

using Bytes = std::vector<std::byte>;

Scenario busy_scenario(std::size_t humans) {
  return {.humans = humans,
          .zombies = humans / 5,
          .width = 60,
          .height = 40,
          .kill_rate = 1,
          .incubation = 1,
          .drops = {{2, {30, 2}, 3}}};
}

// The checksum as the manual gives it, on a little-endian machine.
void seal(Bytes& bytes) {
  std::uint64_t digest = 1;
  for (std::size_t start = 32; start < bytes.size(); start += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes[start], std::min<std::size_t>(8, bytes.size() - start));
    digest = jostle::detail::mix_bits(digest ^ word);
  }
  std::memcpy(&bytes[24], &digest, 8);
}

TEST(Checkpoint, GoesOnBitForBitFromAnyStep) {
  const Scenario scenario = busy_scenario(300);
  const Simulation unbroken = after(90, Simulation(scenario));
  ASSERT_GT(unbroken.counts().destroyed * unbroken.counts().bitten, 0U);
  Simulation broken(scenario);
  while (broken.steps() < 90) {
    broken = load_checkpoint(save_checkpoint(broken)).simulation;
    broken.step();
  }
  expect_same_run(unbroken, broken);
  EXPECT_TRUE(save_checkpoint(unbroken) == save_checkpoint(broken));
}

TEST(Checkpoint, CarriesAnAttachment) {
  const Bytes attachment{std::byte{1}, std::byte{0}, std::byte{255}};
  EXPECT_TRUE(load_checkpoint(save_checkpoint(Simulation(field(9, 1, 1)), attachment)).attachment ==
              attachment);
}

TEST(Checkpoint, RefusesBytesThatAreCutOffAlteredOrNewer) {
  const Bytes sound = save_checkpoint(after(50, Simulation(busy_scenario(40))));
  for (std::size_t place = 0; place < sound.size(); place += place < 40 ? 1 : 97) {
    ASSERT_TRUE(fails_with("checkpoint", [&] { return load_checkpoint(std::span(sound).first(place)); }));
    Bytes altered = sound;
    altered[place] ^= std::byte{4};
    ASSERT_TRUE(fails_with("checkpoint", [&] { return load_checkpoint(altered); })) << place;
  }
  Bytes newer = sound;
  newer[8] = std::byte{3};
  EXPECT_TRUE(fails_with("has format 3", [&] { return load_checkpoint(newer); }));
}

TEST(Checkpoint, DamageUnderAGoodChecksumIsRefusedOrHarmless) {
  const Bytes sound = save_checkpoint(after(50, Simulation(busy_scenario(40))));
  Bytes resealed = sound;
  seal(resealed);
  ASSERT_TRUE(resealed == sound);
  Random random(1);
  int refused = 0;
  for (int trial = 0; trial < 300; ++trial) {
    Bytes bytes = sound;
    bytes[32 + random.below(static_cast<std::uint32_t>(bytes.size() - 32))] =
        static_cast<std::byte>(random.next());
    seal(bytes);
    try {
      after(55, load_checkpoint(bytes).simulation);
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace jostle::outbreak
