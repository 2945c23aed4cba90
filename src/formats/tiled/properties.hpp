#pragma once

#include "formats/tiled/ledger.hpp"
#include "formats/tiled/node.hpp"

namespace jostle::detail::tiled {

using formats::TiledProperties;

/// What `owner.part("properties")` holds.
[[nodiscard]] TiledProperties read_properties(const Node& owner, Allowance& result);
/// The same for a list of properties that stands alone.
[[nodiscard]] TiledProperties read_property_list(const Node& list, Allowance& result);

/// Adds the properties of `base` that `own` does not override.
void inherit(TiledProperties& own, const TiledProperties& base, Allowance& result);

}  // namespace jostle::detail::tiled
