#pragma once

#include "formats/tiled/ledger.hpp"
#include "formats/tiled/node.hpp"

#include <map>
#include <string>
#include <utility>
#include <vector>

namespace jostle::detail::tiled {

using formats::TiledProperties;

/// The custom properties of one thing, each with all that it holds, since one overrides another whole.
struct PropertySet {
  /// By their full names, such as `route.0`. A plain property has one, and an empty list none.
  using Values = std::vector<std::pair<std::string, TiledProperties::Value>>;
  std::map<std::string, Values> by_name;

  /// Adds the properties of `base` that these do not override.
  void inherit(const PropertySet& base, Allowance& result);
  [[nodiscard]] TiledProperties flattened() &&;
};

/// The properties of a map, layer, object, tileset or tile. The paths of files start from the map's folder.
[[nodiscard]] PropertySet read_properties(const Node& owner, Ledger& ledger);
/// The same for a list that stands alone. Before Tiled 1.2, JSON had their `types` apart; it may be null.
[[nodiscard]] PropertySet read_property_list(const Node& list, const Node* types, Ledger& ledger);

}  // namespace jostle::detail::tiled
