#include "world/step/meetings.hpp"

namespace jostle::detail {

void Meetings::find_exactly(std::uint32_t i) {
  const auto [a, b] = pairs.pair(i);
  const std::optional<Meeting> meeting = find_meeting(world_, a, b, pairs.pushes[i] > 0);
  verdicts_.met &= ~(std::uint64_t{1} << i);
  if (!meeting) return;
  verdicts_.met |= std::uint64_t{1} << i;
  columns_.normal_x[i] = meeting->normal.x;
  columns_.normal_y[i] = meeting->normal.y;
  columns_.point_x[i] = meeting->point.x;
  columns_.point_y[i] = meeting->point.y;
  columns_.depth[i] = meeting->depth;
  columns_.time[i] = meeting->time;
  columns_.approach_speed[i] = meeting->approach_speed;
  columns_.impulse[i] = pairs.pushes[i] * pair_mass(bodies_.traits[a], bodies_.traits[b]);
}

}  // namespace jostle::detail
