#pragma once

#include <jostle/core/function_ref.hpp>

#include "formats/tiled/ledger.hpp"
#include "formats/tiled/node.hpp"

#include <cstdint>
#include <vector>

namespace jostle::detail::tiled {

/// A rectangle of cells.
struct Block {
  Cell first;
  int columns = 0;
  int rows = 0;

  [[nodiscard]] std::size_t area() const {
    return static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows);
  }
};

/// A chunk of an infinite map's layer, or the whole of a finite one's.
struct Chunk {
  Block block;
  std::vector<std::uint32_t> ids;  ///< Row after row, with their flip bits.
};

/// Throws `Fault` if one layer may not have so many cells.
void check_area(const Node& owner, const Block& block);

/// Decodes a tile layer, one chunk at a time. Throws if one has more cells than it declares, or
/// fewer where Tiled would refuse that too.
void for_each_chunk(const Node& layer, const formats::TiledMap& map, Allowance& cells, Warn warn,
                    FunctionRef<void(const Chunk&)> visit);

}  // namespace jostle::detail::tiled
