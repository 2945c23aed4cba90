#pragma once

#include "world/narrow_phase/rigid_contact.hpp"

namespace jostle::detail {

/// A corner of a hull, with the normal of the edge that starts there.
struct alignas(16) PackedCorner {
  FloatVec2 point;
  FloatVec2 normal;
};

/// What the common pair needs of a `RigidBody`, or of one part of a compound, in one cache line.
struct alignas(64) PackedBody {
  /// The kernels take no hull with more corners.
  static constexpr std::size_t kMostCorners = 8;

  Vec2 origin;
  FloatVec2 travel;
  float arc = 0;
  float width = 0;
  FloatVec2 center;
  float skin = 0;  ///< The radius of its hull.
  float friction_root = 0;
  BodyId id;
  std::uint32_t first_corner = 0;
  std::uint8_t corner_count = 0;   ///< It is 0 for a compound, and for a hull that the kernels do not take.
  bool has_only_friction = false;  ///< Whether the rest of its material is 0.
};
static_assert(sizeof(PackedBody) == 64);

}  // namespace jostle::detail
