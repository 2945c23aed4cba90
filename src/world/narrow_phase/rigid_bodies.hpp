#pragma once

#include "world/bodies/swept_bodies.hpp"
#include "world/broad_phase/candidate_pairs.hpp"
#include "world/narrow_phase/packed_body.hpp"
#include "world/narrow_phase/swing.hpp"
#include "world/terrain/surface.hpp"

namespace jostle::detail {

/// As `kGravityInMean`, for the fine substeps.
inline constexpr double kGainInFineMean = gravity_in_mean(kFineSubsteps);

/// A body as the rigid-body stages see it when the step starts.
struct RigidBody {
  std::uint32_t slot = kNothing;
  std::uint32_t rank = BodyTraits::kUnpushedRank;
  Vec2 origin;
  double angle = 0;
  Vec2 turn;            ///< The direction of that angle, if the body has a joint or turns off centre.
  Swing swing;          ///< Its motion if it touches nothing.
  double distance = 0;  ///< The length of that motion's travel.
  double radius = 0;    ///< Of the circle around its shape.
  double width = 0;     ///< With the skin.
  double skin = 0;      ///< What its hulls are thickened by, so that a contact can tell its two sides apart.
  SurfaceMaterial surface;
  Range packed_parts;  ///< It is empty unless it is a compound whose parts the kernels take.
  Vec2 velocity;       ///< Of the centre of mass, once it has been damped.
  double spin = 0;
  Vec2 gain;  ///< The velocity that gravity and forces add in the whole step.
  double spin_gain = 0;
  double inverse_mass = 0;
  double inverse_inertia = 0;

  [[nodiscard]] Hull with_skin(Hull part) const {
    part.radius += skin;
    return part;
  }
};

/// A character that stands on a rigid body. It is carried afterwards, so it must not hold that body back.
struct Passenger {
  std::uint32_t handle = 0;
  std::uint32_t floor = 0;
  Vec2 foot;    ///< From the floor's origin.
  Vec2 weight;  ///< The force that it puts on the floor.
};

/// A run of the rigid bodies, which one thread takes. No result depends on where the bands are cut.
struct RigidBand {
  std::size_t index = 0;
  Range numbers;
  Range handles;  ///< Those of its bodies lie within these. Together, the bands have every handle.
};

/// The bodies that the rigid-body stages work on, each known by its *number*. The first is the ground, which
/// stands for all static geometry. Then come the rigid bodies, in order of handle. Last come the *guests*:
/// the bodies of the crowd that a rigid body may touch or is joined to.
class RigidBodies {
 public:
  static constexpr std::uint32_t kGround = 0;

  /// What the kernels can make of a body. That of a pair is the later of its two.
  enum class Kind : std::uint8_t { kCircle, kHull, kCompound, kOther };

  /// What decides where a body's pairs go.
  struct Entry {
    std::uint32_t number = kNothing;
    Kind kind = Kind::kOther;
    std::uint8_t layer = 0;
    std::uint8_t joint_count = 0;  ///< Up to 255.
    bool obeys_layer =
        false;  ///< Whether it has a number, is dynamic, and meets what its layer and joints let it.
  };

  /// Takes the rigid bodies, and no guests yet. `passengers` are in order of handle.
  void gather(const SweptBodies& bodies, std::span<const std::uint32_t> rigid_slots,
              std::span<const Passenger> passengers);
  /// The number of a moving body. It becomes a guest if it has none yet.
  std::uint32_t admit(const SweptBodies& bodies, std::uint32_t handle) {
    if (entries_[handle].number == kNothing) add_guest(bodies, handle);
    return entries_[handle].number;
  }

  [[nodiscard]] std::size_t band_count() const { return band_count_; }
  [[nodiscard]] RigidBand band(std::size_t index) const;
  /// Calls `task(const RigidBand&)` for every band, in parallel.
  template <class Task>
  void for_each_band(const Task& task) const {
    parallel_for(*executor_, band_count_, [&](std::size_t index) { task(band(index)); });
  }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(bodies_.size()); }
  [[nodiscard]] std::uint32_t first_guest() const { return first_guest_; }
  [[nodiscard]] bool empty() const { return first_guest_ == kGround + 1; }
  [[nodiscard]] const RigidBody& operator[](std::uint32_t number) const { return bodies_[number]; }
  [[nodiscard]] const Entry& entry(std::uint32_t handle) const { return entries_[handle]; }
  [[nodiscard]] std::uint32_t slot_of(std::uint32_t number) const { return slots_[number]; }
  /// Numbers are not in the order of the slots, so a loop over them starts loading this slot's data.
  [[nodiscard]] std::uint32_t slot_ahead(std::uint32_t number) const {
    constexpr std::uint32_t kBodiesAhead = 16;
    return slots_[std::min(number + kBodiesAhead, first_guest_ - 1)];
  }
  /// By number.
  [[nodiscard]] std::span<const PackedBody> packed() const { return packed_; }
  /// The parts of a compound, or else the body itself.
  [[nodiscard]] std::span<const PackedBody> packed_parts(std::uint32_t number) const {
    const Range parts = bodies_[number].packed_parts;
    return parts.size() > 0 ? std::span(parts_).subspan(parts.begin, parts.size())
                            : packed().subspan(number, 1);
  }
  [[nodiscard]] std::span<const PackedCorner> corners() const { return corners_; }
  /// Whether one of two bodies, by their handles, is a passenger of the other.
  [[nodiscard]] bool either_rides(std::uint32_t a, std::uint32_t b) const {
    return !passengers_.empty() && (rides(a, b) || rides(b, a));
  }

 private:
  void list_handles(const SweptBodies& bodies, std::span<const std::uint32_t> slots);
  void describe_band(const SweptBodies& bodies, const RigidBand& band);
  void describe(const SweptBodies& bodies, std::uint32_t number, Vec2 turn);
  void add_guest(const SweptBodies& bodies, std::uint32_t handle);
  /// These put corners at `next_corner`, where there must be room, and advance it.
  void pack(const SweptBodies& bodies, std::uint32_t number, std::uint32_t& next_corner);
  Kind pack_shape(const SweptBodies& bodies, RigidBody& body, PackedBody& packed, std::uint32_t& next_corner);
  bool pack_hull(const RigidBody& body, const Hull& hull, PackedBody& packed, std::uint32_t& next_corner);
  bool pack_parts(const Parts& parts, const PackedBody& whole, RigidBody& body, std::uint32_t& next_corner);
  /// It makes room after all the other corners, so it is for one thread at a time.
  void pack_at_end(const SweptBodies& bodies, std::uint32_t number);
  void load_with(const SweptBodies& bodies, const Passenger& passenger);
  [[nodiscard]] bool rides(std::uint32_t handle, std::uint32_t floor) const;

  Buffer<RigidBody> bodies_;
  Buffer<PackedBody> packed_;
  Buffer<PackedBody> parts_;
  Buffer<PackedCorner> corners_;
  Buffer<Entry> entries_;          // By handle.
  Buffer<std::uint32_t> handles_;  // Of the bodies that have numbers, in that order.
  Buffer<std::uint32_t> slots_;    // By number, without the guests.
  Buffer<std::uint64_t> marks_;    // A bit for each handle. All are 0 between calls.
  std::span<const Passenger> passengers_;
  std::uint32_t first_guest_ = kGround + 1;
  Executor* executor_ = nullptr;
  std::size_t band_count_ = 0;
};

}  // namespace jostle::detail
