#include "world/narrow_phase/rigid_bodies.hpp"

#include "world/bodies/impulses.hpp"

#include <bit>

namespace jostle::detail {
namespace {

/// A thinner rigid body is given a skin, up to this share of its radius. It needs a width to turn in while it
/// touches.
constexpr double kLeastWidthInRadii = 0.02;
/// The kernels try every pair of parts, which is quicker than choosing pairs only if there are few.
constexpr std::uint32_t kMostPackedParts = 8;
/// A smaller band would cost more to hand to a thread than it saves.
constexpr std::size_t kLeastBodiesInBand = 512;
/// Each band reads all the pairs and all the old contacts to find its own, so more bands would gain little.
constexpr std::size_t kMostBands = 8;

void describe_shape(const SweptBodies& bodies, RigidBody& body) {
  const BodyStore& store = bodies.store();
  const BodyTraits& traits = bodies[body.slot];
  const double own_width = store.width(traits);
  body.origin = bodies.start(body.slot).position;
  body.angle = store.details(traits).geometry.angle;
  body.radius = traits.radius;
  const double least_width = traits.is(flag::kRigid) ? kLeastWidthInRadii * traits.radius : 0;
  body.width = std::max({own_width, least_width, 8 * coordinate_noise(body.origin)});
  body.skin = (body.width - own_width) / 2;
  body.surface = surface_of(store, traits);
}

/// Whether a body's arms start at a centre of mass away from its origin. One that cannot turn and has no
/// joint is measured from its origin. It has a `RigidState`, and so a known centre, only if it once needed
/// one, and a snapshot does not record that.
bool is_off_center(const RigidState& state) {
  return state.center != Vec2{} &&
         (state.rotates != 0 || state.angular_velocity != 0 || state.joint_count > 0);
}

void describe_motion(const SweptBodies& bodies, RigidBody& body) {
  const BodyTraits& traits = bodies[body.slot];
  body.rank = traits.rank;
  body.gain = bodies.gravity_gain(traits);
  body.velocity = bodies.start(body.slot).velocity - body.gain * kGravityInMean;
  body.inverse_mass = traits.is(flag::kUnpushed) ? 0 : traits.inverse_mass;
  body.swing.center = {};
  body.inverse_inertia = body.spin = body.spin_gain = 0;
  if (!traits.is(flag::kRigid) || !traits.is(flag::kHasRigidState)) return;
  const RigidState& state = bodies.store().rigid_state(traits);
  if (is_off_center(state)) body.swing.center = turned(state.center, body.turn);
  body.inverse_inertia = inverse_inertia(bodies.store(), traits);
  body.spin =
      state.angular_velocity / (traits.is(flag::kUnpushed) ? 1 : 1 + state.angular_damping * bodies.dt());
  body.spin_gain = within_limits(state.torque * body.inverse_inertia * bodies.dt());
}

void predict_swing(double dt, RigidBody& body) {
  body.swing.travel = (body.velocity + body.gain * kGainInFineMean) * dt;
  body.swing.turn = (body.spin + body.spin_gain * kGainInFineMean) * dt;
  body.distance = length(body.swing.travel);
}

bool needs_turn(const RigidState& state) { return state.joint_count > 0 || is_off_center(state); }

/// Finds `RigidBody::turn` for a few bodies at a time, as that is quicker than one by one.
class Turns {
 public:
  static constexpr std::size_t kBodies = 32;

  Turns(const BodyStore& store, std::span<const std::uint32_t> handles) {
    std::array<double, kBodies> angles;
    std::size_t count = 0;
    for (const std::uint32_t handle : handles) store.prefetch_details(store.traits(handle));
    for (std::size_t i = 0; i < handles.size(); ++i) {
      const BodyTraits& body = store.traits(handles[i]);
      store.prefetch_shape(body);
      places_[i] = needs_turn(store.rigid_state(body)) ? count++ : kBodies;
      if (places_[i] < kBodies) angles[places_[i]] = store.details(body).geometry.angle;
    }
    directions_of(std::span(angles).first(count), turns_);
  }
  [[nodiscard]] Vec2 operator[](std::size_t i) const { return turns_[places_[i]]; }

 private:
  std::array<std::size_t, kBodies> places_;
  std::array<Vec2, kBodies + 1> turns_{};
};

}  // namespace

void RigidBodies::gather(const SweptBodies& bodies, std::span<const std::uint32_t> rigid_slots,
                         std::span<const Passenger> passengers) {
  for (const std::uint32_t handle : handles_) entries_[handle] = {};
  handles_.clear();
  parts_.clear();
  passengers_ = passengers;
  if (!rigid_slots.empty()) list_handles(bodies, rigid_slots);
  const std::size_t count = handles_.size();
  first_guest_ = static_cast<std::uint32_t>(count) + 1;
  executor_ = bodies.context().executor;
  band_count_ = std::clamp(count / kLeastBodiesInBand, std::min<std::size_t>(count, 1),
                           std::min(bodies.context().worker_count, kMostBands));
  bodies_.resize_for_overwrite(first_guest_);
  packed_.resize_for_overwrite(first_guest_);
  const bool has_shapes = (bodies.census().flags & flag::kShaped) != 0;
  corners_.resize_for_overwrite(has_shapes ? first_guest_ * PackedBody::kMostCorners : 1);
  bodies_[kGround] = {.width = HUGE_VAL};
  packed_[kGround] = {};
  corners_[0] = {};  // All circles share this one.

  for_each_band([&](const RigidBand& band) { describe_band(bodies, band); });
  const bool has_compounds = (bodies.census().flags & flag::kCompound) != 0;
  for (std::uint32_t number = kGround + 1; has_compounds && number < first_guest_; ++number) {
    if (bodies[slots_[number]].is(flag::kCompound)) pack_at_end(bodies, number);
  }
  for (const Passenger& passenger : passengers) load_with(bodies, passenger);
}

RigidBand RigidBodies::band(std::size_t index) const {
  const auto first_of = [&](std::size_t band) {
    return static_cast<std::uint32_t>(std::uint64_t{first_guest_ - 1} * band / band_count_);
  };
  const Range places{first_of(index), first_of(index + 1)};
  return {
      index,
      {places.begin + 1, places.end + 1},
      {index == 0 ? 0 : handles_[places.begin], index + 1 == band_count_ ? kNothing : handles_[places.end]}};
}

/// It packs all but the compounds, for whose parts a band has no room.
void RigidBodies::describe_band(const SweptBodies& bodies, const RigidBand& band) {
  auto next_corner = static_cast<std::uint32_t>(band.numbers.begin * PackedBody::kMostCorners);
  for (std::uint32_t first = band.numbers.begin; first < band.numbers.end; first += Turns::kBodies) {
    const std::uint32_t count = std::min<std::uint32_t>(Turns::kBodies, band.numbers.end - first);
    const Turns turns(bodies.store(), std::span(handles_).subspan(first - 1, count));
    for (std::uint32_t number = first; number < first + count; ++number) {
      const std::uint32_t coming = slots_[std::min(number + Turns::kBodies, slots_.size() - 1)];
      prefetch(&bodies.start(coming));
      prefetch(&bodies[coming]);
      describe(bodies, number, turns[number - first]);
      if (!bodies[slots_[number]].is(flag::kCompound)) pack(bodies, number, next_corner);
    }
  }
}

void RigidBodies::list_handles(const SweptBodies& bodies, std::span<const std::uint32_t> slots) {
  constexpr std::uint32_t kBits = 64;
  const std::uint32_t handle_count = bodies.store().handle_count();
  while (entries_.size() < handle_count) entries_.push_back({});
  while (marks_.size() * kBits < handle_count) marks_.push_back(0);
  handles_.reserve(slots.size());
  for (const std::uint32_t slot : slots) {
    const std::uint32_t handle = bodies[slot].handle;
    marks_[handle / kBits] |= std::uint64_t{1} << (handle % kBits);
  }
  for (std::uint32_t word = 0; word < marks_.size(); ++word) {
    for (; marks_[word] != 0; marks_[word] &= marks_[word] - 1)
      handles_.push_back(word * kBits + static_cast<std::uint32_t>(std::countr_zero(marks_[word])));
  }
  slots_.assign(1, 0);
  for (const std::uint32_t handle : handles_) slots_.push_back(bodies.store().slot(handle));
}

/// With `pack`, it sets every field, so nothing need be cleared first.
void RigidBodies::describe(const SweptBodies& bodies, std::uint32_t number, Vec2 turn) {
  const std::uint32_t handle = handles_[number - 1];
  Entry& entry = entries_[handle];
  entry.number = number;
  RigidBody& body = bodies_[number];
  body.slot = bodies.store().slot(handle);
  body.turn = turn;
  describe_shape(bodies, body);
  describe_motion(bodies, body);
  predict_swing(bodies.dt(), body);
  const BodyTraits& traits = bodies[body.slot];
  const BodyDetails& details = bodies.store().details(traits);
  entry.joint_count =
      static_cast<std::uint8_t>(std::min(bodies.store().rigid_state(traits).joint_count, 255U));
  entry.layer = traits.layer;
  entry.obeys_layer =
      !traits.is(flag::kUnpushed) && !details.ignore && !details.one_way && passengers_.empty();
}

void RigidBodies::add_guest(const SweptBodies& bodies, std::uint32_t handle) {
  const BodyStore& store = bodies.store();
  handles_.push_back(handle);
  const std::uint32_t number = size();
  packed_.resize(number + 1);
  bodies_.resize(number + 1);
  describe(bodies, number,
           needs_turn(store.rigid_state(handle)) ? turn_of(store.details(handle).geometry.angle) : Vec2{});
  pack_at_end(bodies, number);
}

void RigidBodies::pack_at_end(const SweptBodies& bodies, std::uint32_t number) {
  auto next_corner = static_cast<std::uint32_t>(corners_.size());
  corners_.resize(next_corner + kMostPackedParts * PackedBody::kMostCorners);
  pack(bodies, number, next_corner);
  corners_.resize(next_corner);
}

void RigidBodies::pack(const SweptBodies& bodies, std::uint32_t number, std::uint32_t& next_corner) {
  RigidBody& body = bodies_[number];
  PackedBody& packed = packed_[number];
  const BodyTraits& traits = bodies[body.slot];
  const SurfaceMaterial& surface = body.surface;
  packed.origin = body.origin;
  packed.travel = FloatVec2::of(body.swing.travel);
  packed.center = FloatVec2::of(body.swing.center);
  packed.width = static_cast<float>(body.width);
  packed.friction_root = surface.friction_root;
  packed.id = bodies.store().id(traits.handle);
  packed.has_only_friction =
      surface.restitution == 0 && surface.rolling_resistance == 0 && surface.surface_speed == 0;
  packed.corner_count = 0;
  body.packed_parts = {};
  entries_[traits.handle].kind = pack_shape(bodies, body, packed, next_corner);
}

RigidBodies::Kind RigidBodies::pack_shape(const SweptBodies& bodies, RigidBody& body, PackedBody& packed,
                                          std::uint32_t& next_corner) {
  const BodyTraits& traits = bodies[body.slot];
  if (body.width < SmallPolygon::kLeastRadius) return Kind::kOther;
  if (traits.is(flag::kCompound))
    return pack_parts(bodies.parts(body.slot), packed, body, next_corner) ? Kind::kCompound : Kind::kOther;
  if (traits.is(flag::kShaped))
    return pack_hull(body, bodies.store().details(traits).geometry.parts.only().view(), packed, next_corner)
               ? Kind::kHull
               : Kind::kOther;
  packed.arc = static_cast<float>(body.swing.center == Vec2{} ? 0 : body.swing.arc_of(circle_hull(0)));
  packed.skin = static_cast<float>(body.radius + body.skin);
  packed.first_corner = 0;
  packed.corner_count = 1;
  return Kind::kCircle;
}

/// Returns whether the kernels take it.
bool RigidBodies::pack_hull(const RigidBody& body, const Hull& hull, PackedBody& packed,
                            std::uint32_t& next_corner) {
  const std::size_t count = hull.points.size();
  if (count > PackedBody::kMostCorners) return false;
  packed.arc = static_cast<float>(body.swing.arc_of(hull));
  packed.skin = static_cast<float>(hull.radius + body.skin);
  packed.first_corner = next_corner;
  packed.corner_count = static_cast<std::uint8_t>(count);
  next_corner += packed.corner_count;
  JOSTLE_ASSERT(next_corner <= corners_.size());
  PackedCorner* corners = &corners_[packed.first_corner];
  for (std::size_t i = 0; i < count; ++i) {
    corners[i].point = FloatVec2::of(hull.points[i]);
    corners[i].normal = FloatVec2::of(count > 1 ? hull.normals[i] : Vec2{});
  }
  return true;
}

bool RigidBodies::pack_parts(const Parts& parts, const PackedBody& whole, RigidBody& body,
                             std::uint32_t& next_corner) {
  if (parts.size() > kMostPackedParts) return false;
  const auto first = static_cast<std::uint32_t>(parts_.size());
  for (std::uint32_t part = 0; part < parts.size(); ++part) {
    parts_.append({&whole, 1});
    if (!pack_hull(body, parts[part], parts_.back(), next_corner)) return false;
  }
  body.packed_parts = {first, first + parts.size()};
  return true;
}

void RigidBodies::load_with(const SweptBodies& bodies, const Passenger& passenger) {
  const std::uint32_t number = entries_[passenger.floor].number;
  RigidBody& floor = bodies_[number];
  const Vec2 impulse = passenger.weight * bodies.dt();
  floor.gain = within_limits(floor.gain + impulse * floor.inverse_mass);
  floor.spin_gain = within_limits(floor.spin_gain + cross(passenger.foot - floor.swing.center, impulse) *
                                                        floor.inverse_inertia);
  predict_swing(bodies.dt(), floor);
  pack_at_end(bodies, number);
}

bool RigidBodies::rides(std::uint32_t handle, std::uint32_t floor) const {
  return std::any_of(std::ranges::lower_bound(passengers_, handle, {}, &Passenger::handle),
                     std::ranges::upper_bound(passengers_, handle, {}, &Passenger::handle),
                     [&](const Passenger& one) { return one.floor == floor; });
}

}  // namespace jostle::detail
