#pragma once

#include "world/narrow_phase/packed_body.hpp"

namespace jostle::detail {

/// Contacts are kept up to this share of the width apart, however slow the bodies are. Box2D calls it the
/// speculative distance.
inline constexpr double kSpeculativeShare = 0.03;

/// Some pairs of packed bodies, and room for their manifolds.
struct PackedPairBlock {
  /// A multiple of every vector's width. A block stays in the processor's first cache.
  static constexpr std::size_t kSize = 64;

  enum class Outcome : std::uint8_t {
    kApart,
    kManifold,
    kUndecided,  ///< The pair is fast, or floats cannot describe it, so it needs a `PartCollider`.
  };

  void add(const PackedBody& one, const PackedBody& other) {
    a[count] = &one;
    b[count++] = &other;
  }

  std::size_t count;
  std::array<const PackedBody*, kSize> a;
  std::array<const PackedBody*, kSize> b;
  std::array<Outcome, kSize> outcomes;
  std::array<RigidManifold, kSize> manifolds;
};

/// These fill in a block's outcomes and manifolds. The first takes pairs of circles, and the second all
/// others.
void collide_packed_circles(PackedPairBlock& block);
void collide_packed_hulls(const PackedCorner* corners, PackedPairBlock& block);

}  // namespace jostle::detail
