#include "formats/tiled/fault.hpp"
#include "formats/tiled/grids.hpp"
#include "formats/tiled/layers.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <utility>

namespace jostle::detail::tiled {
namespace {

/// The cells that can share a grid: they have the same open side and the same tile offset.
struct Lattice {
  TileGridDef model;
  std::vector<Patch> patches;
  std::size_t last_chunk = 0;  ///< The number of the chunk that the last patch belongs to, from 1.
};

/// What one id, with its flips, puts in each of its cells. It is worked out once for a layer.
struct Stamp {
  TiledRole role = TiledRole::kData;
  std::vector<Lattice*> lattices;  ///< It fills a cell of each.
  std::vector<Piece> pieces;       ///< Its other geometry, from the cell's anchor.
};

void translate(Def& def, Vec2 offset) {
  if (auto* body = std::get_if<BodyDef>(&def)) {
    body->position += offset;
  } else {
    for (Vec2& point : std::get<OutlineDef>(def).points) point += offset;
  }
}

class TileLayerReader {
 public:
  TileLayerReader(const Node& node, const Scope& scope, Draft& draft)
      : node_(node), scope_(scope), draft_(draft) {}

  void add_chunk(const Chunk& chunk) {
    ++chunk_number_;
    const auto columns = static_cast<std::size_t>(chunk.block.columns);
    Cell least{chunk.block.columns, chunk.block.rows};
    Cell most{-1, -1};
    for (int row = 0; row < chunk.block.rows && columns > 0; ++row) {
      for (int column = 0; column < chunk.block.columns; ++column) {
        const std::size_t index = static_cast<std::size_t>(row) * columns + static_cast<std::size_t>(column);
        if ((chunk.ids[index] & ~kFlipBits) == 0) continue;
        add_cell(chunk, index, {chunk.block.first.column + column, chunk.block.first.row + row});
        least = {std::min(least.column, column), std::min(least.row, row)};
        most = {std::max(most.column, column), row};
      }
    }
    if (most.row < 0) return;
    const Block used{{chunk.block.first.column + least.column, chunk.block.first.row + least.row},
                     most.column - least.column + 1,
                     most.row - least.row + 1};
    draft_.cover(translated(draft_.projection.bounds(used), scope_.offset));
  }

  void add_grids() {
    for (auto& [key, lattice] : lattices_) {
      for (TileGridDef& grid :
           join_patches(std::move(lattice.patches), lattice.model, draft_.ledger.result)) {
        draft_.add_part({std::move(grid), TiledRole::kSolid, scope_.index}, 0);
      }
    }
  }

 private:
  void add_cell(const Chunk& chunk, std::size_t index, Cell cell) {
    const std::uint32_t id = chunk.ids[index];
    const Stamp& stamp = stamp_of(id, cell);
    tally(draft_.map.layers[scope_.index], stamp.role, 1);
    for (Lattice* lattice : stamp.lattices) {
      if (std::exchange(lattice->last_chunk, chunk_number_) != chunk_number_) {
        draft_.ledger.result.spend(sizeof(Patch) + chunk.ids.size());
        lattice->patches.push_back({chunk.block, std::vector<std::uint8_t>(chunk.ids.size())});
      }
      lattice->patches.back().solid[index] = 1;
    }
    for (const Piece& piece : stamp.pieces) {
      formats::TiledPart part{piece.def, piece.role, scope_.index, id & ~kFlipBits};
      translate(part.definition, draft_.projection.anchor(cell) + scope_.offset);
      draft_.add_part(std::move(part), 0);
    }
  }

  const Stamp& stamp_of(std::uint32_t id, Cell cell) {
    auto& [recent_id, recent] = recent_[id % recent_.size()];
    if (recent_id == id) return *recent;
    auto found = stamps_.find(id);
    if (found == stamps_.end()) {
      const std::string label =
          "cell (" + std::to_string(cell.column) + ", " + std::to_string(cell.row) + ')';
      found = stamps_.emplace(id, within(node_.line, label, [&] { return make_stamp(id); })).first;
    }
    recent_id = id;
    recent = &found->second;
    return *recent;
  }

  Stamp make_stamp(std::uint32_t id) {
    draft_.ledger.result.spend(2 * sizeof(Stamp));
    const auto warn = [&](const std::string& cause) {
      draft_.ledger.warn(node_.line,
                         scope_.label() + ": tile id " + std::to_string(id & ~kFlipBits) + ": " + cause);
    };
    const TileUse use = draft_.tilesets.find(id, node_.line, draft_.ledger);
    const Orientation orientation = draft_.projection.orientation();
    const Vec2 size = use.tileset->fits_cell ? draft_.map.cell_size : use.tile->size;
    const Affine picture =
        translation({0, -size.y}) * picture_placement(use, size, orientation == Orientation::kHexagonal);
    // Only on an orthogonal map is a picture's rectangle a good guess at what the tile stands on.
    const PlacedFigure whole = orientation == Orientation::kOrthogonal
                                   ? PlacedFigure{{.size = use.tile->size}, picture}
                                   : PlacedFigure{{FigureKind::kPolygon, {}, draft_.projection.footprint()}};
    std::vector<Piece> pieces =
        PieceMaker{scope_.rule, draft_.ledger.result, warn}.from_tile(*use.tile, picture, whole);
    Stamp stamp{role_of(pieces)};
    for (Piece& piece : pieces) {
      Lattice* lattice = orientation == Orientation::kOrthogonal ? lattice_of(piece) : nullptr;
      if (lattice == nullptr) {
        stamp.pieces.push_back(std::move(piece));
      } else if (std::find(stamp.lattices.begin(), stamp.lattices.end(), lattice) == stamp.lattices.end()) {
        stamp.lattices.push_back(lattice);
      }
    }
    return stamp;
  }

  /// Null unless the piece is a solid box of a cell's size. Sensors stay apart, so that each names its tile.
  Lattice* lattice_of(const Piece& piece) {
    constexpr double kRounding = 1e-9;
    const Vec2 cell = draft_.map.cell_size;
    const auto* body = std::get_if<BodyDef>(&piece.def);
    const Box* box = body != nullptr && piece.role == TiledRole::kSolid ? body->shape.as<Box>() : nullptr;
    if (box == nullptr || length(Vec2{box->width, box->height} - cell) > kRounding) return nullptr;
    Vec2 shift = body->position + Vec2{-cell.x, cell.y} / 2;
    if (length(shift) <= kRounding) shift = {};
    Lattice& lattice = lattices_[{body->one_way, shift.x, shift.y}];
    lattice.model.cell_size = cell;
    lattice.model.origin = scope_.offset + shift;
    lattice.model.one_way = body->one_way;
    return &lattice;
  }

  const Node& node_;
  const Scope& scope_;
  Draft& draft_;
  std::size_t chunk_number_ = 0;
  std::map<std::uint32_t, Stamp> stamps_;
  std::array<std::pair<std::uint32_t, const Stamp*>, 509>
      recent_{};  // Spares most cells a search of the stamps.
  std::map<std::tuple<std::optional<Side>, double, double>, Lattice> lattices_;
};

}  // namespace

void read_tile_layer(const Node& node, const Scope& scope, Draft& draft) {
  TileLayerReader reader(node, scope, draft);
  const auto warn = [&](const std::string& cause) {
    draft.ledger.warn(node.line, scope.label() + ": " + cause);
  };
  for_each_chunk(node, draft.map, draft.ledger.cells, warn,
                 [&](const Chunk& chunk) { reader.add_chunk(chunk); });
  reader.add_grids();
  draft.map.tile_count += draft.map.layers[scope.index].count;
}

}  // namespace jostle::detail::tiled
