#pragma once

#include "formats/tiled/chunks.hpp"

#include <cstdint>
#include <vector>

namespace jostle::detail::tiled {

/// The solid cells of one chunk.
struct Patch {
  Block block;
  std::vector<std::uint8_t> solid;
};

/// Joins patches that lie near each other, so that memory follows the chunks and not the space between them.
/// Each grid is a copy of `model`, whose origin is that of cell (0, 0).
[[nodiscard]] std::vector<TileGridDef> join_patches(std::vector<Patch> patches, const TileGridDef& model,
                                                    Allowance& result);

}  // namespace jostle::detail::tiled
