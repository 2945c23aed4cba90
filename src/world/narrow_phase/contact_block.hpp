#pragma once

#include "world/narrow_phase/circle_kernels.hpp"
#include "world/narrow_phase/first_contact.hpp"

namespace jostle::detail {

/// Finds the first contacts of pairs of bodies that have moved, a block at a time. The kernel takes the pairs
/// that it can, and `first_contact` takes the rest.
class ContactBlock {
 public:
  explicit ContactBlock(const SweptBodies& bodies)  // NOLINT(*-member-init): `find` writes the columns
      : bodies_(bodies) {}

  PairBlock pairs;

  /// Call when `pairs` is filled.
  void find() {
    parts_.fill({});
    result_ =
        bodies_.torus().wraps() ? BlockResult{} : find_circle_contacts(bodies_.columns(), pairs, columns_);
    for_each_bit(~result_.handled & pairs.all(), [&](std::uint32_t i) { find_exactly(i); });
  }

  /// A bit for each pair that met.
  [[nodiscard]] std::uint64_t met() const { return result_.met & pairs.all(); }

  [[nodiscard]] ContactPoint operator[](std::uint32_t i) const {
    return {{columns_.normal_x[i], columns_.normal_y[i]},
            {columns_.point_x[i], columns_.point_y[i]},
            columns_.depth[i],
            columns_.time[i],
            columns_.approach_speed[i],
            columns_.impulse[i],
            parts_[i][0],
            parts_[i][1]};
  }

 private:
  void find_exactly(std::uint32_t i);

  const SweptBodies& bodies_;
  BlockResult result_;
  ContactColumns columns_;
  Column<std::array<std::int16_t, 2>> parts_;
};

}  // namespace jostle::detail
