#pragma once

#include <jostle/geometry/side.hpp>

#include "formats/tiled/ledger.hpp"
#include "formats/tiled/properties.hpp"

#include <optional>
#include <string_view>

// The rules for what is solid.

namespace jostle::detail::tiled {

using formats::TiledRole;

/// What the properties of one thing say about collision. Each member is empty where they are silent.
struct Marks {
  std::optional<bool> solid;
  std::optional<bool> sensor;
  std::optional<bool> one_way;
  Side open_side = Side::kTop;

  /// These marks, with the gaps filled from `outer`.
  [[nodiscard]] Marks over(const Marks& outer) const;
};

/// Warns about a value that it does not understand.
[[nodiscard]] Marks read_marks(const PropertySet& properties, std::size_t line, Ledger& ledger);

/// Whether a layer is called something like "Collision" or "Outer walls".
[[nodiscard]] bool is_named_for_walls(std::string_view name);

/// What a layer and its groups say about everything in it.
struct LayerRule {
  Marks marks;
  bool named_for_walls = false;
  std::optional<bool> chosen;  ///< Whether it is among the caller's solid layers, if the caller named any.
};

struct Role {
  TiledRole kind = TiledRole::kData;
  std::optional<Side> one_way;
};

/// `tile` has the marks of a collision shape, its tile and its tileset.
[[nodiscard]] Role decide_role(const LayerRule& layer, const Marks& object, const Marks& tile,
                               bool is_collision_shape);

}  // namespace jostle::detail::tiled
