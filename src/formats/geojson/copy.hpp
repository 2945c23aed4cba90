#pragma once

#include <jostle/formats/town.hpp>

#include "formats/geojson/json_items.hpp"

#include <string_view>

// A copy is a file that `to_geojson` wrote. Its coordinates are the town's own with y negated, so that other
// programs show north up too.

namespace jostle::detail::geojson {

/// Whether a file is a copy. That must be known before its features are read.
[[nodiscard]] bool is_copy(std::string_view text);

/// A town with the copy's bounds and projection. Throws `Error`, with the cause alone, if they are malformed.
[[nodiscard]] formats::Town frame_of_copy(const Json& document);

}  // namespace jostle::detail::geojson
