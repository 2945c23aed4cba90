#pragma once

#include <jostle/spatial/find_pairs.hpp>

#include "core/buffer.hpp"
#include "spatial/disc_index.hpp"
#include "spatial/torus.hpp"

#include <memory>

namespace jostle::detail {

/// One input of a pair search, checked and indexed. Boxes are indexed by the circles around them.
class PairSet {
 public:
  PairSet(Circles circles, const PairOptions& options, Executor& executor);
  PairSet(std::span<const Aabb> boxes, const PairOptions& options, Executor& executor);

  [[nodiscard]] const DiscIndex& index() const { return *index_; }
  /// In the order of the input, and inside the domain if it wraps.
  [[nodiscard]] Circles discs() const { return discs_; }
  [[nodiscard]] bool holds_boxes() const { return !boxes_.empty(); }
  /// The box that `discs()` has at `i`.
  [[nodiscard]] Aabb box(std::size_t i) const;

 private:
  void build(const PairOptions& options, Proximity proximity, Executor& executor);

  Circles discs_;
  std::span<const Aabb> boxes_;
  Buffer<Vec2> own_centers_;
  Buffer<double> own_radii_;
  std::unique_ptr<DiscIndex> index_;
};

/// Checks `options.within`.
[[nodiscard]] Proximity proximity_of(const PairOptions& options);
/// Checks `options.wrap`.
[[nodiscard]] Torus torus_of(const PairOptions& options);

}  // namespace jostle::detail
