#include "formats/strings.hpp"
#include "formats/tiled/assets.hpp"
#include "formats/tiled/fault.hpp"
#include "formats/tiled/tileset.hpp"

#include <iterator>

namespace jostle::detail::tiled {

TilesetTable::TilesetTable(const Node& owner, Assets& assets) {
  std::vector<const Node*> nodes = owner.items("tileset", "tilesets");
  if (const Node* only = owner.part("tileset"); only != nullptr && nodes.empty()) nodes.push_back(only);
  for (const Node* node : nodes) {
    within(node->line, "tileset " + in_quotes(node->text("source", node->text("name"))), [&] {
      const auto first = static_cast<std::uint32_t>(node->whole("firstgid", 1, ~kFlipBits));
      const Tileset* tileset = &assets.tileset(*node);
      by_first_id_[first] = tileset;  // An empty tileset has the same first id as the next.
      first_ids_.try_emplace(tileset, first);
    });
  }
}

TileUse TilesetTable::find(std::uint32_t id, std::size_t line, Ledger& ledger) const {
  const std::uint32_t global = id & ~kFlipBits;
  const auto after = by_first_id_.upper_bound(global);
  if (after == by_first_id_.begin()) throw Error("tile id " + std::to_string(global) + " has no tileset");
  const auto [first, tileset] = *std::prev(after);
  const std::uint32_t local = global - first;
  const auto described = tileset->tiles.find(local);
  if (described != tileset->tiles.end()) return {tileset, &described->second, local, id & kFlipBits};
  if (local < tileset->plain_count) return {tileset, &tileset->plain, local, id & kFlipBits};
  if (ledger.outdated.insert(tileset).second) {
    ledger.warn(line, "tile id " + std::to_string(global) + " would be tile " + std::to_string(local) +
                          " of tileset " + in_quotes(tileset->name) +
                          ", which has no such tile; it and any like it are read as tiles with no shapes");
  }
  return {tileset, &tileset->stray, local, id & kFlipBits};
}

std::uint32_t TilesetTable::global_id(const TileUse& use) const {
  const auto found = first_ids_.find(use.tileset);
  return found != first_ids_.end() ? found->second + use.local_id : 0;
}

std::map<std::uint32_t, formats::TiledTile> TilesetTable::descriptions(Allowance& result) const {
  std::map<std::uint32_t, formats::TiledTile> all;
  for (auto entry = by_first_id_.begin(); entry != by_first_id_.end(); ++entry) {
    const std::uint32_t end = std::next(entry) != by_first_id_.end() ? std::next(entry)->first : kTurnHexagon;
    for (const auto& [local, tile] : entry->second->tiles) {
      if (local >= end - entry->first) break;
      result.spend(sizeof(formats::TiledTile) + tile.type.size());
      PropertySet copy;
      copy.inherit(tile.properties, result);
      formats::TiledTile description{tile.type, std::move(copy).flattened()};
      if (description.type.empty() && description.properties.values.empty()) continue;
      all[entry->first + local] = std::move(description);
    }
  }
  return all;
}

}  // namespace jostle::detail::tiled
