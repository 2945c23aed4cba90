#pragma once

#include <jostle/formats/tiled.hpp>

#include <jostle/core/function_ref.hpp>
#include <jostle/core/limits.hpp>

#include <cstddef>
#include <set>
#include <string>
#include <vector>

namespace jostle::detail::tiled {

struct Tileset;

/// Takes the cause of a warning.
using Warn = FunctionRef<void(const std::string&)>;

/// What is left of a limit that all the files of a map share.
class Allowance {
 public:
  Allowance(std::size_t limit, const char* unit) : limit_(limit), left_(limit), unit_(unit) {}

  /// Throws `Error` if `amount` is more than is left. Call it before the memory is taken.
  void spend(std::size_t amount) {
    check(amount);
    left_ -= amount;
  }
  void check(std::size_t amount) const;

 private:
  std::size_t limit_;
  std::size_t left_;
  const char* unit_;
};

/// The limits and warnings of one reading.
struct Ledger {
  Allowance text{limits::kMaxTiledTextBytes, "bytes of text"};
  Allowance values{limits::kMaxTiledValues, "elements and values"};
  Allowance cells{limits::kMaxTiles, "cells over all layers"};
  Allowance result{limits::kMaxTiledResultBytes, "bytes of shapes, grids and properties"};

  std::string file;           ///< The one that is being read, as messages name it.
  std::string path_from_map;  ///< The way to it from the map's folder. Empty for the map itself.
  std::vector<std::string> warnings;
  std::set<const Tileset*> outdated;  ///< Those that were found to lack a tile. Each gets one warning.

  void warn(std::size_t line, const std::string& cause);
};

}  // namespace jostle::detail::tiled
