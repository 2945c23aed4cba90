#pragma once

#include "world/joints/joint.hpp"
#include "world/snapshot/bytes.hpp"
#include "world/snapshot/world_data.hpp"

// The sections of a snapshot, as docs/snapshots.md lays them out. The readers fill a new world, and check all
// that a step relies on: a checksum only shows that the bytes are as someone wrote them.

namespace jostle::detail {

/// Whether an event or a character's hit could have these. A later event may repeat them.
[[nodiscard]] inline bool is_possible_contact(Vec2 normal, Vec2 point, double depth) {
  constexpr double kUnitSlack = 1e-4;  // A normal may have been a pair of floats.
  return std::abs(length_squared(normal) - 1) < kUnitSlack && std::isfinite(length_squared(point) + depth) &&
         depth >= 0;
}

void write_bodies(const WorldData& world, ByteWriter& out);
void read_bodies(ByteReader& in, WorldData& world);

void write_characters(const WorldData& world, ByteWriter& out);
void read_characters(ByteReader& in, WorldData& world);

void write_contacts(const WorldData& world, ByteWriter& out);
void read_contacts(ByteReader& in, WorldData& world);

/// Each extra section starts with one of these. They come in this order, and an empty one is left out.
enum class Extra : std::uint8_t {
  kShifts = 1,
  kSlides,
  kWeights,
  kBacklog,
  kRigidStates,
  kTileMaterials,
  kJoints,
  kRigidContacts,
  kParts,
  kSleep,
  kPiles
};
inline constexpr Extra kLastExtra = Extra::kPiles;

/// Takes the tag, if that section comes next.
[[nodiscard]] inline bool starts(ByteReader& in, Extra tag) {
  return in.peek<Extra>(0) == tag && in.get<Extra>() == tag;
}

[[nodiscard]] inline bool names_something(const BodyStore& bodies, std::uint32_t handle) {
  return handle < bodies.handle_count() && !bodies.is_vacant(handle);
}

/// Whether the solver can add up many such impulses without overflow.
[[nodiscard]] inline bool are_moderate(std::initializer_list<double> impulses) {
  return std::ranges::all_of(impulses, [](double impulse) { return std::abs(impulse) < kMostImpulse; });
}

// The extra sections of rigid bodies, of joints and of sleep.

[[nodiscard]] bool has_rigid_extras(const WorldData& world);
void write_rigid_extras(const WorldData& world, ByteWriter& out);
void read_rigid_extras(ByteReader& in, WorldData& world);
void write_joints(const JointStore& joints, ByteWriter& out);
void read_joints(ByteReader& in, WorldData& world);
void check_rigid_contacts(std::span<const CachedRigidContact> contacts, const BodyStore& bodies);
void write_sleep(const WorldData& world, ByteWriter& out);
void read_sleep(ByteReader& in, WorldData& world);

/// Whether the world holds anything that format 1 has no place for.
[[nodiscard]] bool has_extras(const WorldData& world);
void write_extras(const WorldData& world, ByteWriter& out);
void read_extras(ByteReader& in, WorldData& world);
/// Whether what follows is a section that a later release has added.
[[nodiscard]] bool starts_unknown_extra(const ByteReader& in);

}  // namespace jostle::detail
