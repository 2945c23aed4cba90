#pragma once

#include "world/step/meeting_kernels.hpp"
#include "world/step/trajectory.hpp"

namespace jostle::detail {

/// Finds the meetings of pairs of bodies that have moved, a block at a time.
class Meetings {
 public:
  explicit Meetings(WorldState& world)  // NOLINT(*-member-init): `find` writes the columns
      : world_(world), bodies_(columns_of(world)) {}

  PairBlock pairs;

  /// Call when `pairs` is filled.
  void find() {
    verdicts_ = world_.torus.wraps() ? Verdicts{} : find_circle_meetings(bodies_, pairs, columns_);
    for_each_bit(~verdicts_.served & pairs.all(), [&](std::uint32_t i) { find_exactly(i); });
  }

  /// A bit for each pair that met.
  [[nodiscard]] std::uint64_t met() const { return verdicts_.met & pairs.all(); }

  [[nodiscard]] Meeting operator[](std::uint32_t i) const {
    return {{columns_.normal_x[i], columns_.normal_y[i]},
            {columns_.point_x[i], columns_.point_y[i]},
            columns_.depth[i],
            columns_.time[i],
            columns_.approach_speed[i],
            columns_.impulse[i]};
  }

 private:
  void find_exactly(std::uint32_t i);

  const WorldState& world_;
  BodyColumns bodies_;
  Verdicts verdicts_;
  MeetingColumns columns_;
};

}  // namespace jostle::detail
