#pragma once

#include <jostle/core/random.hpp>

#include <cstdint>

namespace jostle::outbreak {

enum class Purpose : std::uint8_t { kCity, kPlacement, kSteering, kFight, kPace, kImmunity, kRecovery };

/// The random numbers for one decision. They depend on what is decided, when and for whom, and never on the
/// order in which decisions are made.
[[nodiscard]] constexpr Random stream(std::uint64_t seed, Purpose purpose, std::uint64_t step = 0,
                                      std::uint64_t subject = 0) {
  return Random(Random(seed, (step << 8U) | static_cast<std::uint64_t>(purpose)).next(), subject);
}

}  // namespace jostle::outbreak
