#pragma once

#include <jostle/spatial/find_pairs.hpp>

#include "core/parallel.hpp"
#include "spatial/cell_table.hpp"
#include "spatial/disc_index.hpp"
#include "spatial/pair_buffer.hpp"

#include <cstdint>
#include <span>

// The grid's vector loops. Pairs hold places in the whole grid, and their order is the same at any width.

namespace jostle::detail {

/// What a set of discs spans.
struct DiscSpread {
  Aabb centers;
  double min_radius = 0;
  double max_radius = 0;
  bool has_nan = false;
};

/// `discs` must not be empty.
[[nodiscard]] DiscSpread measure_discs(Circles discs);

void compute_keys(const CellLayout& layout, std::span<const Vec2> centers, std::uint32_t* keys);

/// Pairs the discs in `range` with later ones of the table, in ascending order of (a, b).
void pair_forward(const CellTable& table, Range range, Proximity proximity, PairBuffer& out);

/// The pairs that `pair_forward` leaves in a folded table: those whose keys run past the end.
void pair_across_fold(const CellTable& table, Proximity proximity, PairBuffer& out);

/// Pairs the discs in `range` of one table with all of another.
void pair_tables(const CellTable& from, Range range, const CellTable& to, Proximity proximity,
                 PairBuffer& out);

struct LabelledDisc {
  Vec2 center;
  double radius = 0;
  std::uint32_t label = 0;
};

void pair_disc(const LabelledDisc& disc, const CellTable& table, Proximity proximity, PairBuffer& out);

/// Pairs each path's label with the discs that it touches.
void pair_paths(std::span<const DiscPath> paths, const CellTable& table, PairBuffer& out);

}  // namespace jostle::detail
