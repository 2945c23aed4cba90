#include "world/broad_phase/pair_sieve.hpp"

namespace jostle::detail {
namespace {

/// A body is long if its radius is this many times its own width, and that of the index's finest cells.
constexpr double kLongShare = 8;

/// A dynamic body is never long, as a contact may turn it or bend its path within the step. Nor is a capsule
/// of no length, however far it lies from its origin.
bool is_long(const BodyStore& bodies, const BodyTraits& body, double typical_size) {
  return body.radius > kLongShare * typical_size && body.is(flag::kKinematic) && body.is(flag::kShaped) &&
         !body.is(flag::kCompound | flag::kFollower | flag::kBullet | flag::kRemoved) &&
         body.radius > kLongShare * bodies.width(body) && !bodies.parts(body)[0].normals.empty();
}

PairSieve::Spine spine_for(const BodyStore& bodies, const BodyTraits& body, const Motion& motion,
                           double typical_size, double dt) {
  const Hull hull = bodies.parts(body)[0];
  const Vec2 across = *std::ranges::min_element(
      hull.normals, {}, [&](Vec2 normal) { return extent(hull, normal) + extent(hull, -normal); });
  const Vec2 along = perpendicular(across);
  const Vec2 middle = across * ((extent(hull, across) - extent(hull, -across)) / 2);
  const RigidState& state = bodies.rigid_state(body);
  const double travel = (length(motion.velocity) + 2 * std::abs(state.angular_velocity) * body.radius) * dt +
                        swing_of_origin(state, dt);
  // It keeps the bodies that are about a cell away too, since the crowd may push those against it.
  const double radius = (extent(hull, across) + extent(hull, -across)) / 2 + travel + typical_size +
                        coordinate_noise(motion.position) + kNoiseShare * body.radius;
  return {motion.position + middle - along * extent(hull, -along),
          along * (extent(hull, along) + extent(hull, -along)), radius};
}

}  // namespace

void PairSieve::prepare(const BodyStore& bodies, const SweptBounds& bounds, const Partitioner& partitioner,
                        const BodyIndex& index, const RuleTable& rules, const StepContext& context) {
  spines_.clear();
  sifts_groups_ = partitioner.has_merged();
  if (index.partitions().empty()) return;
  const double typical_size = index.typical_size();
  const bool may_have_long = (bounds.census().flags & flag::kKinematic) != 0 &&
                             std::ranges::any_of(index.partitions(), [&](const Partition& partition) {
                               return partition.grid.levels().back().max_radius > kLongShare * typical_size;
                             });
  if (!sifts_groups_ && !may_have_long) return;

  const std::uint32_t count = index.partitions().back().slots.end;
  discs_ = bounds.discs();
  for (unsigned group = 0; group < kGroupCount; ++group) partners_[group] = partners_of(rules, group);
  old_slots_.resize_for_overwrite(count);
  groups_.resize_for_overwrite(count);
  is_long_.assign(count, 0);
  partitioner.find_old_slots(index, {0, count}, old_slots_.data());
  for (std::uint32_t slot = 0; slot < count; ++slot) {
    const BodyTraits& body = bodies.moving.traits[old_slots_[slot]];
    groups_[slot] = static_cast<std::uint8_t>(group_of(body));
    if (!is_long(bodies, body, typical_size)) continue;
    spines_.push_back(
        spine_for(bodies, body, bodies.moving.motions[old_slots_[slot]], typical_size, context.dt));
    spines_.back().label = slot;
    is_long_[slot] = 1;
  }
}

const PairSieve::Spine* PairSieve::spine_of(std::uint32_t slot) const {
  return !spines_.empty() && is_long_[slot] != 0
             ? &*std::ranges::lower_bound(spines_, slot, {}, &Spine::label)
             : nullptr;
}

bool PairSieve::has_spines_in(Range slots) const {
  const Spine* first = std::ranges::lower_bound(spines_, slots.begin, {}, &Spine::label);
  return first != spines_.end() && first->label < slots.end;
}

bool PairSieve::may_touch(std::uint32_t slot, std::uint32_t other, Vec2 shift) const {
  const Spine* spine = spine_of(slot);
  if (spine == nullptr) return true;
  const std::uint32_t own = old_slots_[slot];
  const Vec2 center = discs_.centers[old_slots_[other]] + shift;
  const double radius = discs_.radii[old_slots_[other]];
  // A search along the spine may find what lies just outside the disc, which the quadtree would not.
  return spine->touches(center, radius) &&
         kTouchingDiscs.accepts(center - discs_.centers[own], radius, discs_.radii[own]);
}

}  // namespace jostle::detail
