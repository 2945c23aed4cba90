#pragma once

#include <jostle/formats/geojson.hpp>

#include "formats/geojson/rings.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace jostle::detail::geojson {

/// Which feature something came from.
struct Source {
  std::size_t number = 0;  ///< From 1.
  std::size_t offset = 0;  ///< In the text.

  /// "file:line: feature 7: ", the start of a message.
  [[nodiscard]] std::string label(const formats::TextFile& file) const;
};

/// What can be wrong with a feature without spoiling the file.
enum class Flaw : std::uint8_t {
  kNoGeometry,
  kNotAWall,
  kUnclosed,
  kFlat,
  kCrossing,
  kStrayHole,
  kBeyondRepair,
  kCount
};

/// Gathers flaws, so that each kind gets one warning however many features have it.
class Flaws {
 public:
  void note(Flaw flaw, const Source& source);
  [[nodiscard]] std::vector<std::string> warnings(const formats::TextFile& file) const;

 private:
  struct Tally {
    Source first;
    std::size_t last_number = 0;
    std::size_t features = 0;
  };
  std::array<Tally, static_cast<std::size_t>(Flaw::kCount)> tallies_;
};

/// A polygon with its outer ring first, or a line. None of its lists is empty.
struct Wall {
  std::vector<Ring> rings;
  bool is_line = false;
  Source source;
};

/// The chosen features of a file, in its own coordinates.
struct Walls {
  std::vector<Wall> all;
  Flaws flaws;
  std::size_t feature_count = 0;
  std::string system;                   ///< The name of the coordinate system, if the file gives one.
  std::optional<formats::Town> copied;  ///< The bounds and projection of a file that `to_geojson` wrote.
};

/// Throws `Error` for a bad file, or if it gives no wall.
[[nodiscard]] Walls read_walls(const formats::TextFile& file, const std::vector<std::string>& solid);

}  // namespace jostle::detail::geojson
