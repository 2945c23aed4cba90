#pragma once

#include <jostle/core/function_ref.hpp>
#include <jostle/outbreak/simulation.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace jostle::outbreak {

/// What `load_checkpoint` brings back.
struct Checkpoint {
  Simulation simulation;
  std::vector<std::byte> attachment{};
};

/// The whole run so far as bytes, its city included, which every later release can load. `attachment` is
/// yours, and comes back unchanged.
[[nodiscard]] std::vector<std::byte> save_checkpoint(const Simulation& simulation,
                                                     std::span<const std::byte> attachment = {});

/// Gives the same bytes to `write`, piece by piece, which takes less memory. Throws what `write` throws.
void stream_checkpoint(const Simulation& simulation, FunctionRef<void(std::span<const std::byte>)> write,
                       std::span<const std::byte> attachment = {});

/// A simulation that goes on bit for bit as the saved one would.
/// Throws `Error` if the bytes are cut off, altered or from a newer release.
[[nodiscard]] Checkpoint load_checkpoint(std::span<const std::byte> bytes, const Execution& execution = {});

}  // namespace jostle::outbreak
