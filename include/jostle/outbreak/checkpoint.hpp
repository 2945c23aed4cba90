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

/// Saves the whole run so far as bytes, including its city. Every later release can load them. `attachment`
/// is data of your own, which `load_checkpoint` returns unchanged.
[[nodiscard]] std::vector<std::byte> save_checkpoint(const Simulation& simulation,
                                                     std::span<const std::byte> attachment = {});

/// Passes the bytes of `save_checkpoint` to `write` piece by piece, which takes less memory. Any exception
/// from `write` is passed on.
void stream_checkpoint(const Simulation& simulation, FunctionRef<void(std::span<const std::byte>)> write,
                       std::span<const std::byte> attachment = {});

/// Loads a simulation, which continues bit for bit as the saved one would. Throws `Error` if the bytes are
/// truncated, altered or from a newer release.
[[nodiscard]] Checkpoint load_checkpoint(std::span<const std::byte> bytes, const Execution& execution = {});

}  // namespace jostle::outbreak
