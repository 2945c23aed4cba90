#include "world/terrain/saved_terrain.hpp"

#include <algorithm>

namespace jostle::detail {

bool SavedTerrain::Grid::is_laid_out_like(const TileGrid& grid) const {
  return grid.size() == Cell{layout.columns, layout.rows} && grid.cell_size() == layout.cell_size &&
         grid.bounds().min == layout.origin;
}

SavedTerrain::SavedTerrain(const Terrain& terrain, const SavedTerrain& earlier)
    : grids_(earlier.grids_),
      outlines_(earlier.outlines_),
      bodies_(earlier.bodies_),
      layers_revision_(terrain.layers_revision_),
      outlines_revision_(terrain.outlines_revision_),
      bodies_revision_(terrain.bodies_revision_),
      changes_(terrain.changes_.begin(), terrain.changes_.end()),
      layers_(terrain.layers_),
      has_restitution_(terrain.has_restitution_) {
  if (!are_unchanged(terrain, *grids_)) grids_ = std::make_shared<const Grids>(save_grids(terrain, *grids_));
  if (outlines_revision_ != earlier.outlines_revision_) {
    Outlines outlines;
    for (const auto& [owner, entry] : terrain.outlines_) outlines.emplace(owner, entry.outline);
    outlines_ = std::make_shared<const Outlines>(std::move(outlines));
  }
  if (bodies_revision_ != earlier.bodies_revision_)
    bodies_ = std::make_shared<const std::vector<StaticBody>>(list_bodies(terrain));
}

bool SavedTerrain::are_unchanged(const Terrain& terrain, const Grids& earlier) {
  return earlier.size() == terrain.grids_.size() &&
         std::ranges::all_of(terrain.grids_, [&](const auto& entry) {
           const auto found = earlier.find(entry.first);
           return found != earlier.end() && found->second->revision == entry.second.revision;
         });
}

SavedTerrain::Grids SavedTerrain::save_grids(const Terrain& terrain, const Grids& earlier) {
  Grids grids;
  const Grid none;
  for (const auto& [owner, entry] : terrain.grids_) {
    const auto found = earlier.find(owner);
    const Grid& before = found != earlier.end() ? *found->second : none;
    const TileGrid& grid = entry.grid;
    const TileGridDef layout{grid.size().column, grid.size().row, {}, grid.cell_size(), grid.bounds().min};
    if (before.revision == entry.revision) {
      grids[owner] = found->second;
      continue;
    }
    SharedPages<std::uint8_t> tiles(grid.tiles(), before.tiles);
    grids[owner] =
        std::make_shared<const Grid>(Grid{layout, std::move(tiles), grid.materials, entry.revision});
  }
  return grids;
}

std::vector<SavedTerrain::StaticBody> SavedTerrain::list_bodies(const Terrain& terrain) {
  std::vector<StaticBody> bodies;
  for (std::uint32_t owner = 0; owner < terrain.piece_of_owner_.size(); ++owner) {
    if (const Terrain::Piece* piece = terrain.body_piece(owner))
      bodies.push_back({owner, piece->placing, piece->box});
  }
  return bodies;
}

bool SavedTerrain::holds(const Terrain& terrain, const StaticBody& body) {
  const Terrain::Piece* piece = terrain.body_piece(body.owner);
  return piece != nullptr && piece->placing == body.placing && piece->box == body.box;
}

SavedTerrain::Patch SavedTerrain::prepare_rollback(Terrain& donor, std::uint32_t handle_count) const {
  Patch patch;
  std::size_t pieces = 0;
  for (const auto& [owner, saved] : *grids_) {
    const TileGrid* grid = donor.tiles(owner);
    if (grid != nullptr && saved->is_laid_out_like(*grid)) continue;
    patch.grids.emplace(owner, Terrain::GridEntry{TileGrid(saved->layout)});
    ++pieces;
  }
  if (outlines_revision_ != donor.outlines_revision_) {
    for (const auto& [owner, outline] : *outlines_) {
      if (donor.outline(owner) == outline.get()) continue;
      pieces += patch.outlines.emplace(owner, Terrain::entry_for(outline)).first->second.pieces.capacity();
    }
  }
  if (bodies_revision_ != donor.bodies_revision_) {
    pieces += static_cast<std::size_t>(
        std::ranges::count_if(*bodies_, [&](const StaticBody& body) { return !holds(donor, body); }));
  }
  donor.reserve(pieces);
  donor.piece_of_owner_.reserve(handle_count);
  if (!patch.grids.empty()) donor.grids_.reserve(donor.grids_.size() + patch.grids.size());
  if (!patch.outlines.empty()) donor.outlines_.reserve(donor.outlines_.size() + patch.outlines.size());
  return patch;
}

void SavedTerrain::finish_rollback(Terrain& terrain, Terrain& donor, Patch patch) const {
  terrain.swap_pieces(donor);
  remove_what_differs(terrain);
  add_what_is_missing(terrain, patch);
  if (std::exchange(terrain.layers_revision_, layers_revision_) != layers_revision_)
    terrain.journal_.note_everywhere();
  terrain.outlines_revision_ = outlines_revision_;
  terrain.bodies_revision_ = bodies_revision_;
  terrain.changes_.clear();
  terrain.changes_.append(changes_);
  terrain.layers_ = layers_;
  terrain.has_restitution_ = has_restitution_;
}

/// A handle may have gone from one kind of owner to another, so all removals come before any addition.
void SavedTerrain::remove_what_differs(Terrain& terrain) const {
  for (auto next = terrain.grids_.begin(); next != terrain.grids_.end();) {
    const auto& [owner, entry] = *next++;
    const auto saved = grids_->find(owner);
    if (saved == grids_->end() || !saved->second->is_laid_out_like(entry.grid)) terrain.remove(owner);
  }
  if (outlines_revision_ != terrain.outlines_revision_) {
    for (auto next = terrain.outlines_.begin(); next != terrain.outlines_.end();) {
      const auto& [owner, entry] = *next++;
      const auto saved = outlines_->find(owner);
      if (saved == outlines_->end() || saved->second != entry.outline) terrain.remove(owner);
    }
  }
  if (bodies_revision_ == terrain.bodies_revision_) return;
  auto saved = bodies_->begin();
  for (std::uint32_t owner = 0; owner < terrain.piece_of_owner_.size(); ++owner) {
    while (saved != bodies_->end() && saved->owner < owner) ++saved;
    const bool stays = saved != bodies_->end() && saved->owner == owner && holds(terrain, *saved);
    if (!stays && terrain.body_piece(owner) != nullptr) terrain.remove(owner);
  }
}

void SavedTerrain::add_what_is_missing(Terrain& terrain, Patch& patch) const {
  while (!patch.grids.empty())
    terrain.file(*terrain.grids_.insert(patch.grids.extract(patch.grids.begin())).position);
  while (!patch.outlines.empty())
    terrain.file(*terrain.outlines_.insert(patch.outlines.extract(patch.outlines.begin())).position);
  for (const auto& [owner, saved] : *grids_) {
    Terrain::GridEntry& entry = terrain.grids_.at(owner);
    if (std::exchange(entry.revision, saved->revision) == saved->revision) continue;
    const auto columns = static_cast<std::size_t>(entry.grid.size().column);
    saved->tiles.for_each_difference(entry.grid.tiles(), [&](std::size_t tile) {
      const auto column = static_cast<int>(tile % columns);
      terrain.journal_.note(entry.grid.box({static_cast<int>(tile / columns), column, column}));
    });
    saved->tiles.copy_to(entry.grid.writable_tiles());
    entry.grid.materials = saved->materials;
  }
  if (bodies_revision_ == terrain.bodies_revision_) return;
  for (const StaticBody& body : *bodies_) {
    if (holds(terrain, body)) continue;
    terrain.place_body(body.owner, body.box);
    terrain.pieces_[terrain.piece_of_owner_[body.owner]].placing = body.placing;
  }
}

}  // namespace jostle::detail
