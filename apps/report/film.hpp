#pragma once

#include <jostle/outbreak/simulation.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace jostle::cli {

/// Evenly spaced frames of a run of any length: whenever there are too many, every other one goes.
class Film {
 public:
  /// Goes on from the bytes of `saved`, if there are any. Throws `Error` if they are damaged.
  Film(const TileGridDef& city, std::span<const std::byte> saved);

  /// Takes a frame if one is due at the simulation's step.
  void record(const outbreak::Simulation& simulation);

  [[nodiscard]] std::span<const std::byte> saved() const { return saved_; }
  /// The bytes of a GIF of the frames, which ends with the simulation as it is now.
  [[nodiscard]] std::string to_gif(const outbreak::Simulation& simulation) const;

 private:
  struct Frame {
    std::uint64_t step = 0;
    std::span<const std::byte> dots;  // The pixels that show an agent.
  };

  [[nodiscard]] std::vector<Frame> frames() const;
  void rewrite(std::span<const Frame> frames);
  [[nodiscard]] std::vector<std::byte> shoot(const outbreak::Simulation& simulation) const;
  [[nodiscard]] double scale(const TileGridDef& city) const;
  [[nodiscard]] std::vector<std::uint8_t> backdrop(const outbreak::Simulation& simulation) const;

  std::size_t width_ = 0;
  std::size_t height_ = 0;
  std::uint64_t interval_ = 1;    // Steps.
  std::vector<std::byte> saved_;  // The frames are kept only in this form, which spares a checkpoint a copy.
};

}  // namespace jostle::cli
