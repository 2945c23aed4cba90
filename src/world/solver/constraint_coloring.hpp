#pragma once

#include "world/solver/rigid_batch.hpp"

namespace jostle::detail {

/// Divides the rigid solver's constraints into batches, by greedy graph colouring.
///
/// Each constraint takes the first colour that neither of its bodies has yet, and each colour is cut into
/// batches. A constraint's colour depends only on those that it is connected to. So a pile moves in the same
/// way whatever else is in the world, awake or asleep.
class ConstraintColoring {
 public:
  /// Forgets the batches.
  void reset(std::size_t body_count);
  /// `a` and `b` are the numbers of the bodies, or `kNothing` for one that no constraint moves.
  void add(std::uint32_t constraint, std::uint32_t a, std::uint32_t b);
  /// Makes batches of what has been added since the last call. They come after the earlier batches.
  void finish_group();

  [[nodiscard]] std::size_t batch_count() const { return batches_.size(); }
  /// The constraints of a batch.
  [[nodiscard]] std::span<const std::uint32_t> batch(std::size_t index) const {
    return std::span(order_).subspan(batches_[index].first, batches_[index].count);
  }

 private:
  struct Used {
    std::uint32_t colors = 0;  ///< A bit for each of the first colours.
    std::uint32_t beyond = 0;  ///< How many of the colours after those it has taken or passed over.
  };
  struct Colored {
    std::uint32_t constraint = 0;
    std::uint32_t color = 0;
    std::array<std::uint32_t, 2> bodies{};
  };
  struct Batch {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  Buffer<Used> used_;  // By number.
  Buffer<Colored> group_;
  Buffer<std::uint32_t> sizes_;  // By colour.
  Buffer<std::uint32_t> order_;
  Buffer<Batch> batches_;
};

}  // namespace jostle::detail
