#include "world/terrain/terrain.hpp"

#include <cmath>
#include <limits>

namespace jostle::detail {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr Aabb kEverywhere{{-kInfinity, -kInfinity}, {kInfinity, kInfinity}};
/// Every moving body is tested against each changed area, so further ones are merged into the last.
constexpr std::size_t kMostChanges = 8;
/// A search takes solid tiles a run at a time, so a grid counts as things of a few tiles each.
constexpr double kTilesInTypicalRun = 4;

Aabb room_of(const WorldConfig& config) {
  Aabb room = kEverywhere;
  if (config.bounds && config.edges_x == EdgeMode::kSolid) {
    room.min.x = config.bounds->min.x;
    room.max.x = config.bounds->max.x;
  }
  if (config.bounds && config.edges_y == EdgeMode::kSolid) {
    room.min.y = config.bounds->min.y;
    room.max.y = config.bounds->max.y;
  }
  return room;
}

/// Whether a box reaches so far outside a wrapping world that only some searches take in that part of it.
bool is_stray(const Torus& torus, const Aabb& box) {
  constexpr double kSafeShare = 0.25;  // Of a period. Every search takes in half of one.
  const Vec2 period = torus.period();
  const Vec2 before = torus.domain().min - box.min;
  const Vec2 past = box.max - torus.domain().max;
  return (period.x > 0 && std::max(before.x, past.x) > kSafeShare * period.x) ||
         (period.y > 0 && std::max(before.y, past.y) > kSafeShare * period.y);
}

}  // namespace

Terrain::Terrain(BodyStore& bodies, const WorldConfig& config, const Torus& torus)
    : bodies_(bodies), torus_(torus), up_(config.up), room_(room_of(config)), index_(config.index) {
  changes_.reserve(kMostChanges);
  if (room_ == kEverywhere) return;
  edges_ = bodies.add({.type = PhysicsType::kStatic, .layer = kTerrainLayer}, flag::kTerrain);
  note_properties(bodies.traits(edges_));
}

void Terrain::reserve(std::size_t pieces) {
  pieces_.reserve_more(pieces);
  free_pieces_.reserve(pieces_.size() + pieces);
  piece_of_owner_.reserve(bodies_.handle_count());
  index_.reserve(pieces_.size() + pieces, pieces);
}

void Terrain::add_tiles(std::uint32_t owner, TileGrid grid) {
  reserve(1);
  file(*grids_.emplace(owner, GridEntry{std::move(grid)}).first);
}

void Terrain::file(Grids::value_type& grid) {
  const TileGrid& kept = grid.second.grid;
  has_restitution_ |= kept.materials.any_bounces();
  set_piece_of(grid.first,
               add_piece({.kind = Piece::Kind::kTiles, .owner = grid.first, .grid = &kept}, kept.bounds()));
}

void Terrain::add_outline(std::uint32_t owner, Outline outline) {
  OutlineEntry entry = entry_for(std::make_shared<const Outline>(std::move(outline)));
  reserve(entry.pieces.capacity());
  file(*outlines_.emplace(owner, std::move(entry)).first);
}

Terrain::OutlineEntry Terrain::entry_for(std::shared_ptr<const Outline> outline) {
  OutlineEntry entry{std::move(outline), {}};
  entry.pieces.reserve(entry.outline->segment_count() + 1);
  return entry;
}

void Terrain::file(Outlines::value_type& outline) {
  const std::uint32_t owner = outline.first;
  const Outline& kept = *outline.second.outline;
  std::vector<std::uint32_t>& pieces = outline.second.pieces;
  outlines_revision_ = new_revision();
  for (std::uint32_t first = 0; first < kept.segment_count();) {
    const std::uint32_t count = kept.run_from(first);
    Aabb box = kept.segment_bounds(first);
    for (std::uint32_t i = 1; i < count; ++i) box = merged(box, kept.segment_bounds(first + i));
    pieces.push_back(add_piece({.kind = Piece::Kind::kSegments,
                                .segment_count = static_cast<std::uint8_t>(count),
                                .owner = owner,
                                .segment = first,
                                .outline = &kept},
                               box));
    first += count;
  }
  if (!kept.closed()) return;
  pieces.push_back(
      add_piece({.kind = Piece::Kind::kEnclosure, .owner = owner, .outline = &kept}, kept.bounds()));
  ++enclosure_count_;
}

void Terrain::place_body(std::uint32_t owner, const Aabb& box) {
  remove(owner);
  bodies_revision_ = new_revision();
  set_piece_of(owner,
               add_piece({.owner = owner, .placing = static_cast<std::uint32_t>(bodies_revision_)}, box));
}

void Terrain::remove(std::uint32_t owner) {
  if (owner < piece_of_owner_.size() && piece_of_owner_[owner] != kNothing) {
    const std::uint32_t piece = std::exchange(piece_of_owner_[owner], kNothing);
    if (grids_.erase(owner) == 0) bodies_revision_ = new_revision();
    remove_piece(piece);
  } else if (const auto found = outlines_.find(owner); found != outlines_.end()) {
    for (const std::uint32_t own : found->second.pieces) remove_piece(own);
    if (found->second.outline->closed()) --enclosure_count_;
    outlines_.erase(found);
    outlines_revision_ = new_revision();
  }
}

void Terrain::set_tile(std::uint32_t owner, Cell cell, bool solid) {
  auto& [grid, revision] = grids_.at(owner);
  if (solid == grid.solid(cell)) return;
  if (solid) note_change(grid.box({cell.row, cell.column, cell.column}));
  journal_.note(grid.box({cell.row, cell.column, cell.column}));
  grid.set(cell, solid);
  revision = new_revision();
}

void Terrain::set_tile_material(std::uint32_t owner, Cell cell, const std::optional<Material>& material) {
  auto& [grid, revision] = grids_.at(owner);
  grid.set_material(cell, material);
  has_restitution_ |= material && material->restitution > 0;
  revision = new_revision();
}

void Terrain::restore_tile_materials(std::uint32_t owner, TileMaterials materials) {
  has_restitution_ |= materials.any_bounces();
  grids_.at(owner).grid.materials = std::move(materials);
}

Aabb Terrain::bounds_of(std::uint32_t owner) const {
  if (const Outline* line = outline(owner)) return line->bounds();
  const bool has_piece = owner < piece_of_owner_.size() && piece_of_owner_[owner] != kNothing;
  return has_piece ? pieces_[piece_of_owner_[owner]].box : kEverywhere;
}

std::optional<Aabb> Terrain::bounds() const {
  std::optional<Aabb> all;
  for (const Piece& piece : pieces_) {
    if (piece.owner != kNothing) all = all ? merged(*all, piece.box) : piece.box;
  }
  return all;
}

const TileGrid* Terrain::first_tiles() const {
  const auto first = std::ranges::min_element(grids_, {}, &Grids::value_type::first);
  return first == grids_.end() ? nullptr : &first->second.grid;
}

const TileGrid* Terrain::tiles(std::uint32_t owner) const {
  const auto found = grids_.find(owner);
  return found == grids_.end() ? nullptr : &found->second.grid;
}

const Outline* Terrain::outline(std::uint32_t owner) const {
  const auto found = outlines_.find(owner);
  return found == outlines_.end() ? nullptr : found->second.outline.get();
}

const Terrain::Piece* Terrain::body_piece(std::uint32_t owner) const {
  if (owner >= piece_of_owner_.size() || piece_of_owner_[owner] == kNothing) return nullptr;
  const Piece& piece = pieces_[piece_of_owner_[owner]];
  return piece.kind == Piece::Kind::kBody ? &piece : nullptr;
}

void Terrain::swap_pieces(Terrain& other) {
  index_.swap(other.index_);
  pieces_.swap(other.pieces_);
  free_pieces_.swap(other.free_pieces_);
  piece_of_owner_.swap(other.piece_of_owner_);
  std::swap(size_exponents_, other.size_exponents_);
  grids_.swap(other.grids_);
  outlines_.swap(other.outlines_);
  std::swap(outlines_revision_, other.outlines_revision_);
  std::swap(bodies_revision_, other.bodies_revision_);
  std::swap(enclosure_count_, other.enclosure_count_);
  std::swap(stray_count_, other.stray_count_);
  std::swap(journal_, other.journal_);
  std::swap(layers_revision_, other.layers_revision_);
}

double Terrain::typical_size() const {
  const auto count = static_cast<std::int64_t>(piece_count());
  return count == 0 ? kInfinity : std::ldexp(1, static_cast<int>(size_exponents_ / count));
}

void Terrain::note_change(const Aabb& box) {
  if (changes_.size() < kMostChanges) {
    changes_.push_back(torus_.wraps() ? kEverywhere : box);
  } else {
    changes_.back() = merged(changes_.back(), box);
  }
}

void Terrain::note_change_everywhere() { changes_.assign(1, kEverywhere); }

void Terrain::set_piece_of(std::uint32_t owner, std::uint32_t piece) {
  while (piece_of_owner_.size() <= owner) piece_of_owner_.push_back(kNothing);
  piece_of_owner_[owner] = piece;
}

std::uint32_t Terrain::add_piece(Piece piece, const Aabb& box) {
  const double size =
      magnitude(piece.grid != nullptr ? piece.grid->cell_size() * kTilesInTypicalRun : box.size());
  piece.size_exponent = static_cast<std::int16_t>(size > 0 ? std::ilogb(size) : 0);
  piece.box = box;
  size_exponents_ += piece.size_exponent;
  stray_count_ += is_stray(torus_, box) ? 1 : 0;
  if (free_pieces_.empty()) {
    free_pieces_.reserve(pieces_.size() + 1);
    free_pieces_.push_back(static_cast<std::uint32_t>(pieces_.size()));
    pieces_.push_back({});
  }
  const std::uint32_t number = free_pieces_.pop_back();
  pieces_[number] = piece;
  index_.set(number, box);
  note_properties(bodies_.traits(piece.owner));
  note_change(box);
  journal_.note(box);
  return number;
}

void Terrain::remove_piece(std::uint32_t number) {
  size_exponents_ -= pieces_[number].size_exponent;
  stray_count_ -= is_stray(torus_, pieces_[number].box) ? 1 : 0;
  journal_.note(pieces_[number].box);
  pieces_[number].owner = kNothing;
  index_.erase(number);
  free_pieces_.push_back(number);
}

}  // namespace jostle::detail
