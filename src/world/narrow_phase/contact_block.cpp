#include "world/narrow_phase/contact_block.hpp"

namespace jostle::detail {

void ContactBlock::find_exactly(std::uint32_t i) {
  const auto [a, b] = pairs.pair(i);
  const std::optional<ContactPoint> contact = first_contact(bodies_, a, b, pairs.impulses[i] > 0);
  result_.met &= ~(std::uint64_t{1} << i);
  if (!contact) return;
  result_.met |= std::uint64_t{1} << i;
  columns_.normal_x[i] = contact->normal.x;
  columns_.normal_y[i] = contact->normal.y;
  columns_.point_x[i] = contact->point.x;
  columns_.point_y[i] = contact->point.y;
  columns_.depth[i] = contact->depth;
  columns_.time[i] = contact->time;
  columns_.approach_speed[i] = contact->approach_speed;
  columns_.impulse[i] = pairs.impulses[i] * effective_mass(bodies_[a], bodies_[b]);
  parts_[i] = {static_cast<std::int16_t>(contact->part), static_cast<std::int16_t>(contact->other_part)};
}

}  // namespace jostle::detail
